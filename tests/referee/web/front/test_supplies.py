"""The page is up before any model is here, and shows their coming."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from models import WHISPER_BASE, HubSource, Model, ModelFile
from models.derived import derived
from referee.games.tacocat.web import page as tacocat_page
from tests.referee.live.running import until
from tests.referee.web.browsing import press
from tests.referee.web.front.door import TEAMS

WEIGHTS = bytes(4_000_000)
FILE = ModelFile("weights", len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest())
MODEL = Model(WHISPER_BASE.name, "hears", "MIT", HubSource("toys/ear", "1"), (FILE,))


class Hub(BaseHTTPRequestHandler):
    """It sends half of the file, and the rest once it `may_end`."""

    def do_GET(self):
        self.server.asked += 1
        if self.server.is_down:
            self.send_error(503)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(WEIGHTS)))
        self.end_headers()
        self.wfile.write(WEIGHTS[:2_100_000])
        self.server.may_end.wait()
        self.wfile.write(WEIGHTS[2_100_000:])


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """The cache is empty, and Taco Cat needs one small model."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.asked, hub.is_down, hub.may_end = 0, False, threading.Event()
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "120")
        monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(tacocat_page.TacoCatPage, "models_of", staticmethod(lambda _: [MODEL]))
        yield hub
        hub.may_end.set()
        hub.shutdown()


def test_nothing_is_fetched_for_what_needs_no_model(hub, door, tmp_path):
    door.act("settings", listen=False)
    door.go_to("taboo")
    door.act("table", teams=TEAMS)
    assert door.act("start")["models"] is None
    assert not (tmp_path / "cache").exists()


def test_a_failure_is_tried_again_and_the_progress_and_the_building_are_shown(hub, door, page):
    hub.is_down = True
    page.goto(door.url)
    press(page, "Taco Cat")
    expect(page.locator(".models")).to_contain_text("I could not download")
    expect(page.get_by_role("button", name="Start the game")).to_be_disabled()
    assert hub.asked == 1
    assert door.ask("start")[1]["code"] == "model"

    hub.is_down = False
    press(page, "Try again")
    expect(page.locator(".models")).to_contain_text("to hear words")
    expect(page.locator(".models")).to_contain_text("2 of 4 MB")
    page.get_by_label("Player 1").fill("Ana")
    until(lambda: door.view()["table"]["names"][0] == "Ana")
    hub.may_end.set()
    expect(page.get_by_role("button", name="Start the game")).to_be_enabled()
    expect(page.locator(".models")).to_be_hidden()

    def build(folder):
        expect(page.locator(".models")).to_contain_text("getting my eyes and ears ready")
        return b"built"

    assert derived(MODEL, "ear", build) == b"built"


def test_the_demo_begins_by_itself_when_its_models_have_come(hub, door):
    view = door.act("demo")
    assert view["awaits_models"] and view["game"] is None
    hub.may_end.set()
    until(lambda: door.view()["game"])


def test_a_script_that_plays_is_ended_by_a_model_that_cannot_be_had(hub, taboo, referee):
    hub.is_down = True
    run = referee("play", "tacocat", "--no-browser", "--port", 0)
    assert run.status == 1 and "Cannot fetch the model whisper-base" in run.err
