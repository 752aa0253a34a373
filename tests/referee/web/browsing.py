"""These fixtures and helpers drive the pages in a real browser.

It is Chromium, or Firefox with REFEREE_BROWSER=firefox.
"""

import os
import re
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from referee.web.sockets import Sockets, serving
from tests.referee.live.running import PATIENCE_S, until
from tests.referee.web.browsers import BROWSERS, script_errors

LAPTOP, PHONE = {"width": 1366, "height": 680}, {"width": 360, "height": 700}
MARKUP = "<img src=x id=evil>"
_HERE = re.compile(r"data:|(blob:)?https?://127\.0\.0\.\d+:")
expect.set_options(timeout=1000 * PATIENCE_S)


# A test or a module with this mark runs once in each.
in_both_browsers = pytest.mark.parametrize("browser", BROWSERS, indirect=True, scope="module")


@pytest.fixture(scope="module")
def playwright():
    """It cannot last longer, since no other event loop can run in its thread."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright, request):
    name = getattr(request, "param", os.environ.get("REFEREE_BROWSER", "chromium"))
    with BROWSERS[name](playwright) as browser:
        yield browser


@pytest.fixture
def page(browser):
    with opened(browser) as page:
        yield page


@contextmanager
def opened(browser, **options):
    """The page fails the test for an error in a script, or a request to any other computer."""
    usual = {"viewport": LAPTOP, "locale": "en-GB", "ignore_https_errors": True}
    with closing(browser.new_page(**usual | options)) as page:
        troubles = script_errors(page)
        page.set_default_timeout(1000 * PATIENCE_S)
        page.on("request", lambda sent: _HERE.match(sent.url) or troubles.append(sent.url))
        yield page
    assert not troubles, troubles


@contextmanager
def shown(page, make_site):
    with closing(Sockets(0, None)) as sockets, serving(site := make_site(sockets.guard), sockets):
        page.goto(sockets.address)
        yield site


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def saved_by(page, name):
    """Presses the button, and returns the bytes of the file that the browser saves."""
    browser = page.context.browser
    if browser.browser_type.name == "chromium":
        with page.expect_download() as download:
            press(page, name)
        return download.value.path().read_bytes()
    before = set(browser.downloads.iterdir())  # Firefox tells Playwright of no such download.
    press(page, name)

    def whole():
        new = set(browser.downloads.iterdir()) - before
        return next((file.read_bytes() for file in new if file.suffix != ".part"), None)

    return until(whole)


def drag(handle, picture, x, y):
    """Drags to these shares of the picture. In Firefox, `drag_to` would scroll on the way."""
    handle.hover(force=True)
    mouse, box = handle.page.mouse, picture.bounding_box()
    mouse.down()
    mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
    mouse.up()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
