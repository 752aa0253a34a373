"""These tests use Taboo's page in real Chromium."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import signal

from audio.samples import SAMPLE_RATE, as_wav, from_wav
from referee.devices.feed import DeviceChoice
from referee.games.taboo.live import enrolment
from referee.live import session
from tests.offline.watch import Watch
from tests.referee.devices.test_sound import pulse
from tests.referee.games.taboo.test_live_game import rulings
from tests.referee.live.running import judged, logged, playing, until
from tests.referee.live.taboo_toys import DECK, TEAMS
from tests.referee.web.browsing import MARKUP, PHONE, fits, press, shown
from tests.referee.web.questions import reply
from tests.referee.web.sites import site_of

__all__ = ["pulse"]


@pytest.fixture
def toy_page(page, taboo):
    with taboo.open(), shown(page, lambda guard: site_of(taboo.session, guard)):
        yield page


def type_names(page, *names):
    for place, name in enumerate(names):
        page.locator("input.name").nth(place).fill(name)


def upload(page, name, data):
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def expect_score(page, *score):
    expect(page.locator(".tile output")).to_have_text([str(points) for points in score])


def spoken(text, voice, is_far, path):
    subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
    sound = from_wav(path.read_bytes())
    if is_far:
        t = np.arange(SAMPLE_RATE // 3) / SAMPLE_RATE
        echo = 0.025 * np.random.default_rng(0).normal(size=len(t)) * np.exp(-t / 0.05)
        sound = 0.15 * signal.oaconvolve(sound, np.r_[1, echo])
    return np.pad(sound, (0, SAMPLE_RATE // 5))


def test_a_whole_game_is_played_offline_through_the_microphone(page, pulse, tmp_path, data_folder):
    if not shutil.which("flite"):
        pytest.skip("install flite")

    def say(*lines):
        sound = np.concatenate([spoken(*line, tmp_path / "line.wav") for line in lines])
        (tmp_path / "talk.wav").write_bytes(as_wav(sound))
        subprocess.run(["paplay", "-d", "mic", tmp_path / "talk.wav"], env=os.environ | pulse)

    watch = Watch(tmp_path)
    with playing(game="taboo", env=pulse | watch.env) as game:
        game.act("table", turn_seconds=7)
        page.goto(game.url)
        type_names(page, "Ana", "Ben", "Cleo", "Dan")
        press(page, "Our own file")
        upload(page, "one.csv", b"guitar,music,strings,band\n")
        expect(page.locator(".samples")).to_contain_text("guitar")
        press(page, "Start the game")

        press(page, "Start the turn")
        expect(page.locator(".target")).to_have_text("guitar")
        say(("you hold it in your hands to make music", "rms", False))
        until(lambda: game.of("buzz") or game.of("time_up"))
        expect(page.locator(".played")).to_contain_text("“music” was on the card")
        expect_score(page, 0, 1)

        press(page, "Start the turn")
        expect(page.locator(".whose")).to_have_text("Cleo speaks")
        say(("you play it at a party", "rms", False), ("a guitar", "slt", True))
        expect(page.locator(".recap")).to_contain_text("Cleo's cards")
        expect_score(page, 0, 2)

        for outcome in ("Pass", "Got it"):
            press(page, "Start the turn")
            press(page, outcome)
        expect(page.locator(".winner")).to_have_text("Team Blue wins!")
        expect_score(page, 0, 4)
        press(page, "Rematch")
        expect_score(page, 0, 0)
    watch.assert_only_loopback()
    first = min((data_folder / "recordings").iterdir())
    assert rulings(judged(first / "events.jsonl")) == rulings(logged(first))
    assert judged(first)[-1]["score"] == {"Red": 0, "Blue": 4}


def test_a_table_is_set_up_with_its_own_deck_and_a_voice(toy_page, taboo, monkeypatch):
    monkeypatch.setattr(enrolment, "TAKE_SECONDS", 0.4)
    monkeypatch.setattr(enrolment, "_LEAST_TALK_S", 0.2)
    page, taboo.is_talking = toy_page, True
    press(page, "Start the game")
    expect(page.locator("#toast")).to_contain_text("at least two players")
    press(page, "Add a player")
    expect(page.locator("input.name")).to_have_count(5)
    type_names(page, MARKUP, "Ben", "Eva", "Cleo", "Dan")
    press(page, "Our own file")
    upload(page, "empty.json", b"[]")
    expect(page.get_by_text("empty.json: there is no card")).to_be_visible()
    upload(page, "ours.csv", DECK)
    expect(page.get_by_text("ours: 4 cards")).to_be_visible()
    page.get_by_label("A turn lasts").select_option("90")
    page.get_by_text("What gets a buzz").click()
    page.get_by_label("Miming", exact=True).select_option("off")
    press(page, "Record voices")
    page.locator("dialog").get_by_role("button", name="Record").nth(1).click()
    until(lambda: taboo.view()["voices"]["known"])
    expect(page.get_by_text("Ben ✓")).to_be_visible()
    press(page, "Close")
    press(page, "Start the game")
    expect(page.locator(".headline")).to_have_text(f"{MARKUP} speaks for Red")
    table = taboo.tables[0]
    assert (table.setup.house.turn_seconds, table.setup.house.calls["gesture"]) == (90, "off")
    assert (table.voices / "Ben" / "1.wav").is_file()
    assert page.locator("#evil").count() == 0


def test_the_keys_and_buttons_answer_the_calls(toy_page, taboo):
    page = toy_page
    taboo.start()
    press(page, "Ben")
    expect(page.locator(".headline")).to_contain_text("Ben")
    page.keyboard.press("s")
    expect(page.locator(".face")).to_be_visible()
    at_first = page.locator(".timer output").text_content()
    expect(page.locator(".timer output")).not_to_have_text(at_first)

    taboo.say(word := taboo.card()["forbidden"][0], None)
    expect(page.locator(".why")).to_have_text(f"“{word}” is on the card")
    press(page, "Hear it")
    expect(page.get_by_text("The timer waits until you decide.")).to_be_visible()
    assert (len(taboo.clips), taboo.of("resume")) == (1, [])
    page.keyboard.press("Enter")
    expect_score(page, 0, 1)
    press(page, "Undo")
    expect_score(page, 0, 0)
    expect(page.locator(".guessed")).to_be_enabled()
    page.keyboard.press("g")
    expect_score(page, 1, 0)
    page.keyboard.press("p")
    expect(page.locator(".face")).to_be_hidden()
    press(page, "Play on")

    page.get_by_label("What this screen shows").select_option("scoreboard")
    expect(page.locator(".headline")).to_have_text("Team Red, guess!")
    assert taboo.card()["target"] not in page.content()
    taboo.run_out()
    press(page, "One point more for Blue")
    expect_score(page, 1, 1)


def test_a_tap_just_after_a_new_card_does_not_hit_it(toy_page, taboo):
    taboo.start()
    taboo.act("start_turn")
    expect(toy_page.locator(".face")).to_be_visible()
    toy_page.evaluate("""() => {
      const tap = () => document.querySelector(".pass").click();
      new MutationObserver(tap).observe(document.querySelector(".stage"), { childList: true });
    }""")
    taboo.say(taboo.card()["target"], "other")
    expect(toy_page.locator("#toast")).to_contain_text("did not count")
    assert taboo.score() == [1, 0]


def test_a_challenge_shows_on_every_screen_and_any_of_them_settles_it(toy_page, browser, taboo):
    taboo.start()
    taboo.act("start_turn")
    with browser.new_page(viewport=PHONE, locale="en-GB") as scoreboard:
        scoreboard.goto(toy_page.url)
        expect(scoreboard.locator(".round.holder")).to_be_visible()
        scoreboard.get_by_label("What this screen shows").select_option("scoreboard")
        expect(scoreboard.locator(".round.scoreboard")).to_be_visible()
        taboo.say(target := taboo.card()["target"], "other")
        press(scoreboard, "Challenge")
        expect(toy_page.locator(".card-was")).to_have_text(f"The card: {target}")
        expect(scoreboard.locator(".challenged .what")).to_have_text("Guessed! A point for Red")
        assert target not in scoreboard.content()
        assert taboo.of("dealt")[-1]["target"] not in toy_page.content()
        press(toy_page, "See it again")
        expect(toy_page.locator("dialog.replay")).to_be_visible()
        press(scoreboard, "Take it back")
        expect(toy_page.locator("dialog.replay")).to_have_count(0)
        expect(toy_page.locator(".target")).to_have_text(target)
        expect_score(scoreboard, 0, 0)
    assert [len(taboo.of(kind)) for kind in ("pause", "resume")] == [1, 1]


def test_the_page_says_why_it_asks_and_takes_a_late_buzz(toy_page, taboo):
    page = toy_page
    taboo.start(buzzer_seconds=60)
    taboo.act("start_turn")
    taboo.say(taboo.card()["target"], None)
    expect(page.locator(".holder .remark")).to_contain_text("Keep the microphone by the speaker")
    page.evaluate("""() => {
      const tap = () => document.querySelector(".buzz_in").click();
      const observer = new MutationObserver(() => (observer.disconnect(), tap()));
      observer.observe(document.querySelector(".stage"), { childList: true });
    }""")
    press(page, "The team got it")
    expect(page.locator(".remark")).to_contain_text("its guess does not count")
    expect_score(page, 0, 1)
    taboo.wait(taboo.view()["seconds_left"] + 1)
    expect(page.locator(".stage")).to_have_text("Time is up!")
    press(page, "Buzz")
    expect_score(page, 0, 2)
    taboo.wait(60)
    expect(page.locator(".help")).to_contain_text("A second microphone")


def test_a_second_microphone_is_offered_remembered_and_missed(toy_page, taboo, monkeypatch):
    page, second = toy_page, toy_page.get_by_label("The speaker's microphone")
    expect(page.locator("meter:visible")).to_have_count(1)
    expect(second).to_be_hidden()
    found = [DeviceChoice(name, name) for name in ("laptop", "headset")]
    monkeypatch.setattr(session, "list_microphones", lambda: found)
    press(page, "Look again")
    second.select_option("headset")
    expect(page.get_by_label("Sound level at the speaker")).not_to_have_js_property("value", 0)
    assert taboo.session.user_data.settings().speaker_microphone == "headset"
    taboo.start()
    assert taboo.tables[0].microphones == ("room", "speaker")
    taboo.faults["headset"] = "lost"
    expect(page.locator(".notice")).to_contain_text("with the other microphone")


@pytest.mark.parametrize("language", ["pt", "vi"])
def test_long_names_and_a_long_card_fit_a_phone(toy_page, taboo, language):
    toy_page.set_viewport_size(PHONE)
    toy_page.get_by_label("Language", exact=True).select_option(language)
    until(lambda: taboo.view()["table"]["teams"][0]["name"] != "Red")
    assert fits(toy_page)
    sides = ("ab", "cd")
    teams = [{"name": "M" * 22 + own, "players": ["W" * 23 + n for n in own]} for own in sides]
    taboo.start(
        f"{'Pneumo' * 6},{','.join('pear' + 's' * n for n in range(9))}".encode(), teams=teams
    )
    steps = {
        ".next": lambda: None,
        ".face": lambda: taboo.act("start_turn"),
        ".verdict": lambda: taboo.act("buzz_in"),
        ".challenged": lambda: taboo.act("challenge"),
        ".round": lambda: taboo.act("settle"),
        ".played": taboo.run_out,
        ".end": lambda: taboo.act("end"),
    }
    for part, step in steps.items():
        step()
        expect(toy_page.locator(part)).to_be_visible()
        assert fits(toy_page), part


def test_voices_are_deleted_only_after_a_question(toy_page, taboo):
    page, enrolment = toy_page, taboo.session.enrolment
    for player in ("Ana", "Eve"):
        (enrolment.folder / player).mkdir(parents=True)
        (enrolment.folder / player / "1.wav").write_bytes(b"voice")
    taboo.act("table", teams=TEAMS)
    taboo.act("forget_voice", player="Ben")
    press(page, "New group")
    asked = reply(page, False)
    press(page, "Record voices")
    page.locator("dialog .entry", has_text="Eve").wait_for()
    page.locator("dialog .entry", has_text="Eve").get_by_role("button").click()
    also_asked = reply(page, True)
    until(lambda: not (enrolment.folder / "Eve").exists())
    assert ["voice" in question for question in (asked, also_asked)] == [True, True]
    assert taboo.view()["voices"]["known"] == ["Ana"]
