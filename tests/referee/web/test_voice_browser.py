"""The page speaks through a stand-in for the browser's speechSynthesis."""

import json
from contextlib import closing, contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect

from bench.games.own_voice.speaking import phrases
from engine.tacocat import FOULS
from referee.live import announcer
from referee.web.sockets import Sockets, serving
from tests.referee.live.running import until
from tests.referee.web.browsing import in_both_browsers, opened, press, shown
from tests.referee.web.pairing import LAN, on_linux, paired
from tests.referee.web.sites import site_of

REMOTE = {"name": "Cloud", "lang": "en-GB", "localService": False, "default": True}
ENGLISH = {"name": "Local", "lang": "en-US", "localService": True}
LISBON = {"name": "Lisbon", "lang": "pt-PT", "localService": True}
RIO = {"name": "Rio", "lang": "pt_BR", "localService": True}
# `mood` says what the engine does with an utterance, and `finish` ends the latest.
STAND_IN = """
  Object.assign(window, { spoken: [], cancelled: 0, mood: "speaks", voices: %s });
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
    getVoices: () => voices,
    cancel: () => cancelled++,
    speak(utterance) {
      spoken.push([utterance.text, utterance.voice.name]);
      window.finish = () => utterance.onend();
      if (mood !== "hangs") setTimeout(mood === "speaks" ? utterance.onstart : utterance.onerror);
    },
  }) });
"""


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy computer must not let an offer go stale, or pass for a hung voice."""
    for name in ("_STALE_S", "_SOUNDS_WITHIN_S", "_START_S", "_LONGEST_S"):
        monkeypatch.setattr(announcer, name, 600.0)


@contextmanager
def playing(page, room, *voices):
    page.add_init_script(STAND_IN % json.dumps(voices))
    with room.open(), shown(page, partial(site_of, room.session)):
        room.start()
        page.locator("h1").first.click()  # A browser speaks only once it has been touched.
        yield room.session.announcer


def spoken(page, count):
    until(lambda: page.evaluate("spoken.length") >= count)
    return page.evaluate("spoken")


@in_both_browsers
def test_calls_are_said_by_a_local_voice_of_the_pages_language(page, room):
    with playing(page, room, REMOTE, LISBON, ENGLISH, RIO) as voice:
        until(lambda: voice.has_voice)
        room.race()
        ((text, name),) = spoken(page, 1)
        assert (text[:3], name) == ("Ana", "Local")
        assert len(room.of("speech")) == 1

        room.act("settings", language="pt")
        room.act("undo")
        assert spoken(page, 2)[1] == ["Anulado.", "Rio"]
        assert page.evaluate("cancelled") == 1
        page.evaluate("finish()")
        until(lambda: len(room.of("speech")) == 4)
        assert room.cues == ["go"]


def test_with_only_a_remote_voice_there_are_tones_and_the_settings_say_so(page, room):
    with playing(page, room, REMOTE, RIO) as voice:
        room.race()
        until(lambda: room.cues == ["go", "pile"] and voice.offered)
        press(page, "Settings")
        expect(page.get_by_text("no English voice")).to_be_visible()
        assert page.evaluate("spoken") == room.of("speech") == []


@pytest.mark.parametrize("mood", ["refuses", "hangs"])
def test_a_voice_that_fails_leaves_the_tone_and_the_game_listens_again(page, room, mood):
    with playing(page, room, ENGLISH) as voice:
        until(lambda: voice.has_voice)
        page.evaluate(f"mood = '{mood}'")
        room.race()
        until(lambda: room.cues == ["go", "pile"] and len(room.of("speech")) == 2)
        assert not voice.has_voice

        page.evaluate("mood = 'speaks'")
        press(page, "Settings")
        press(page, "Try the sound")
        assert spoken(page, 2)[1][0] == "This is the referee."
        until(lambda: voice.has_voice and room.cues[-1] == "buzzer")


def test_of_two_tabs_one_speaks_and_a_reload_says_nothing_old(page, browser, room):
    with playing(page, room, ENGLISH), opened(browser) as other:
        other.add_init_script(STAND_IN % json.dumps([ENGLISH]))
        room.race()
        spoken(page, 1)
        other.goto(page.url)
        page.reload()
        until(lambda: len(room.of("speech")) == 2)
        for tab in (page, other):
            expect(tab.get_by_text("slapped last")).to_be_visible()
        room.act("undo")
        heard = until(lambda: [s for tab in (page, other) for s in tab.evaluate("spoken")])
        room.act("pause")
        for tab in (page, other):
            expect(tab.get_by_text("Nothing counts")).to_be_visible()
        assert heard == page.evaluate("spoken") + other.evaluate("spoken")
        assert heard == [["Taken back.", "Local"]]


@on_linux
def test_a_phone_is_offered_no_sentence_and_cannot_deafen_the_game(room):
    with (
        room.open(),
        closing(Sockets(0, LAN)) as sockets,
        serving(site_of(room.session, sockets.guard), sockets),
    ):
        phone = paired(sockets.guard.invitation)
        room.start()
        room.race()
        offer = until(lambda: room.session.announcer.offered)
        assert "speech" not in phone.view()
        asked = phone.ask("/api/voice", {"step": "begin", "id": offer}, {"Origin": phone.origin})
        assert (asked.status, room.of("speech")) == (403, [])
        assert "speaks" in asked.text


def test_every_foul_has_its_sentence_and_its_question():
    needed = {f"say.{kind}.{foul}" for kind in ("takes", "ask") for foul in FOULS}
    assert needed <= phrases("en").keys() == phrases("pt").keys() == phrases("vi").keys()
