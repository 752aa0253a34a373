"""Some native libraries cannot open a path with an accent on Windows, so they get another."""

import ctypes
import sys
from pathlib import Path

_LONGEST_PATH = 32_768


def plain_path(path: Path) -> str | None:
    """Returns the path or Windows' short name for it, or None if the disk keeps no short names."""
    if sys.platform == "win32" and not str(path).isascii():
        short = ctypes.create_unicode_buffer(_LONGEST_PATH)
        ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short))
        return short.value if short.value and short.value.isascii() else None
    return str(path)
