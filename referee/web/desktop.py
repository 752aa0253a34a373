"""Finds out whether there is a screen to show the page on."""

import os
import sys


def has_desktop() -> bool:
    """Without a desktop, `webbrowser` would start a text browser in our own terminal."""
    has_display = bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
    return has_display or sys.platform in ("darwin", "win32")
