"""Starts the system's own Chromium or Firefox, with a fake camera and microphone."""

import os
import re
import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.pulse_audio import pulse_audio

_CHROMIUM = (
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
)
_FIREFOX = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    # Playwright switches off most of Firefox's own requests, and these stop the rest.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # Each page has a profile of its own, so these processes would be started for nothing.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
}
_LOST_SOCKET = re.compile(r"(Firefox can.t establish a|The) connection to (the server at )?wss?://")


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"install {names[0]}")


@contextmanager
def chromium(playwright, *arguments):
    program = _program("chromium", "chromium-browser")
    options = {"executable_path": program, "args": [*_CHROMIUM, *arguments]}
    with closing(playwright.chromium.launch(**options)) as browser:
        yield browser


@contextmanager
def firefox(playwright, preferences=None):
    """This channel speaks WebDriver BiDi, so it needs no build of Playwright's own."""
    options = {
        "channel": "moz-firefox",
        "executable_path": _program("firefox-esr", "firefox"),
        "firefox_user_prefs": _FIREFOX | (preferences or {}),
    }
    with (
        pulse_audio() as sound,  # With no loudspeaker, Firefox never starts an AudioContext.
        tempfile.TemporaryDirectory() as downloads,
    ):
        options |= {"env": os.environ | sound, "downloads_path": downloads}
        with closing(playwright.firefox.launch(**options)) as browser:
            browser.downloads = Path(downloads)
            yield browser


def script_errors(page):
    """Returns a list that fills with them. Firefox reports a lost WebSocket in the same way."""
    errors = []
    page.on("pageerror", lambda error: _LOST_SOCKET.match(error.message) or errors.append(error))
    return errors


BROWSERS = {"chromium": chromium, "firefox": firefox}
