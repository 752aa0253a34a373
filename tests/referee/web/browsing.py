"""These fixtures and helpers drive the pages in real Chromium."""

import shutil
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from referee.web.sockets import Sockets, serving
from tests.referee.live.running import PATIENCE_S

LAPTOP, PHONE = {"width": 1366, "height": 680}, {"width": 360, "height": 700}
MARKUP = "<img src=x id=evil>"
expect.set_options(timeout=1000 * PATIENCE_S)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("install chromium")
    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def page(browser):
    """It fails the test for an error in a script, or a request to any other computer."""
    page, troubles = browser.new_page(viewport=LAPTOP, locale="en-GB"), []
    page.set_default_timeout(1000 * PATIENCE_S)
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda sent: "://127.0.0.1:" in sent.url or troubles.append(sent.url))
    yield page
    page.close()
    assert troubles == []


@contextmanager
def shown(page, make_site):
    with closing(Sockets(0, None)) as sockets, serving(site := make_site(sockets.guard), sockets):
        page.goto(sockets.address)
        yield site


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def answering(page, is_sure):
    """Answers the next question, and returns a list that then holds it."""
    asked = []

    def answer(question):
        asked.append(question.message)
        question.accept() if is_sure else question.dismiss()

    page.once("dialog", answer)
    return asked


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
