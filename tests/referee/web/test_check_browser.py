"""These tests check a table, and overrule the referee, in real Chromium."""

import json
import tomllib

from playwright.sync_api import expect

from bench.games.table_check import following
from engine.events import Flip, Slap, Word
from referee.games.tacocat.check import cues, thresholds
from referee.live.options import read_options
from simulator.filming.film import film
from simulator.optics.camera import choose_camera
from tests.referee.live.toys import Room, plugged_in
from tests.referee.web.browsing import PHONE, fits, press, shown
from tests.referee.web.sites import site_of

PLAYERS = ("Ana", "Ben", "Cleo")
TWO_ROUNDS = (cues.Round("Ana", 0.7, 2.7, 3.3), cues.Round("Ben", 5.0, 7.0, 7.6))


def test_a_filmed_check_finds_two_swapped_seats_and_passes_once_they_are_mended(
    page, referee, monkeypatch, tmp_path, data_folder
):
    monkeypatch.setattr(thresholds, "RUN_OUT_S", 0.0)
    film(following(2, PLAYERS, TWO_ROUNDS), tmp_path, camera=choose_camera(2, (640, 360), 15))
    (camera,) = tomllib.loads((tmp_path / "table.toml").read_text())["camera"]
    ana, ben, cleo = camera["seats"].values()
    monkeypatch.setattr(cues, "plan", lambda _: TWO_ROUNDS)
    room, files = plugged_in(Room(), monkeypatch), read_options(["game.mkv"], [], None, None)
    with (
        room.open(cameras=files.cameras, microphones=files.microphones),
        shown(page, lambda guard: site_of(room.session, guard)),
    ):
        room.act("table", names=list(PLAYERS), seats=[ben, ana, cleo], pile=camera["pile"])
        page.locator("section", has_text="Check my table").get_by_role("button").click()
        press(page, "Begin the check")
        expect(page.locator(".cue.flip .mover")).to_have_text("Ben")
        room.session.checks.running._thread.join()
        kept = room.view()["check"]["kept_as"]
        expect(page.locator(".total")).to_have_text("I got 0 of 4 right.")
        expect(page.locator("dialog .problem").first).to_contain_text("Their seats are swapped.")
        page.set_viewport_size(PHONE)
        assert fits(page)
        press(page, "Swap their seats")
        expect(page.get_by_role("button", name="Begin the check")).to_be_visible()
        assert json.dumps(room.view()["table"]["seats"]) == json.dumps([ana, ben, cleo])
    mended = referee(
        "judge", data_folder / "recordings" / kept, "--table", data_folder / "table.toml"
    )
    assert "Ana slapped last" in mended.out and "I got 4 of 4 right." in mended.out


def test_the_page_says_that_races_are_overruled_until_its_suggestions_are_right(
    page, room, referee
):
    def race():
        game = room.session.game
        with game.at_present() as state:
            t, name = state.t + 5, state.on_turn
            hands = [Slap(t + 0.4, "Ben"), Slap(t + 0.6, "Ana")]
            for event in (Flip(t, name, "taco"), Word(t + 0.1, "taco"), *hands):
                game._publish(game.umpire.take_event(event))
            game._publish(game.umpire.run_to(t + 1.5))
        expect(page.locator(".call .text")).to_contain_text("Ana")

    with room.open(is_deaf=True), shown(page, lambda guard: site_of(room.session, guard)):
        room.start()
        for _ in range(3):
            race()
            room.act("give_pile", player="Ben")
        expect(page.locator(".notice")).to_contain_text("It was always between Ana and Ben")
        press(page, "Check my table")
        expect(page.locator("dialog")).to_contain_text("The game is paused for half a minute")
        press(page, "Close")
        for _ in range(3):
            race()
            expect(page.locator(".headline")).to_have_text("Perhaps Ana?")
            press(page, "Yes, they take the pile")
            expect(page.locator(".headline")).to_have_text("Ana")
        expect(page.locator(".notice")).to_have_count(0)
        assert [line["about"] for line in room.of("distrust") + room.of("trust")] == ["race"] * 2
        log = room.session.game.recorder.folder / "events.jsonl"
    again = referee("judge", log).out
    assert "You keep overruling me on races" in again and "I call races again." in again
    assert again.count("Ana seems to have lost") == 3
