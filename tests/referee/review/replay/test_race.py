"""The replay says who was last, and why."""

import re

import pytest

from engine.events import End, Gesture, Slap
from referee.games.registry import GAMES
from referee.review.calls import read_calls
from referee.review.replay.race import COLOURS, INKS, race_of
from tests.referee.live.running import DEMO, ROOT
from tests.referee.review.replay.logged_games import LoggedTable


@pytest.fixture
def table(tmp_path):
    return LoggedTable(tmp_path)


def last_race(table):
    return race_of(table.read().races[-1])


def test_a_clear_loss_gives_the_gap_and_the_error(table):
    race = last_race(table.match().slaps("Cleo", "Ana", "Ben", gap=0.08, error=0.012))
    assert [hand.player for hand in race.hands] == ["Cleo", "Ana", "Ben"]
    assert (race.last, race.moment) == ("Ben", pytest.approx(table.t))
    assert race.why.sentence == (
        "Ben's hand landed last, 80 ms after Ana's, "
        "which is more than the 24 ms that the timing may be off."
    )


def test_a_close_one_names_nobody(table):
    race = last_race(table.match().slaps("Cleo").slaps("Ben", "Ana", gap=0.015))
    assert (race.last, race.tied) == (None, ("Ana", "Ben"))
    assert race.why.sentence == (
        "Too close to call: Ana and Ben landed within 15 ms, and the timing may be off by 20 ms."
    )


def test_an_order_that_is_surer_than_the_times_does_not_claim_a_gap_beyond_the_error(table):
    table.match().slaps("Cleo", "Ana").send(Slap(table.t + 0.015, "Ben", 0.01, after=("Ana",)))
    race = last_race(table)
    assert (race.last, race.why.code) == ("Ben", "last_by_order")


def test_a_second_hand_is_not_shown(table):
    race = last_race(table.match().slaps("Cleo", "Ana", "Cleo", "Ben"))
    assert [hand.player for hand in race.hands] == ["Cleo", "Ana", "Ben"]
    assert race.why.values["gap"] == 200


def test_a_hand_that_never_came_is_last(table):
    race = last_race(table.match().slaps("Cleo", "Ana").wait(4))
    assert (race.last, race.missing, race.why.code) == ("Ben", ("Ben",), "never_slapped")


def test_a_slap_counts_only_after_the_gesture(table):
    table.match("gorilla").gestures("chest_beat", "Ana", "Cleo").slaps("Ben", "Ana", "Cleo")
    table.do(Gesture, "Ben", "chest_beat").slaps("Ben")
    race = last_race(table)
    assert [hand.counts for hand in race.hands if hand.player == "Ben"] == [False, True]
    assert race.why.values["gap"] == 700

    table.turn("Ben", "gorilla", "taco", after=3).gestures("chest_beat", "Ana", "Ben")
    race = last_race(table.slaps("Cleo", "Ana", "Ben").wait(4))
    assert (race.last, race.deciding.counts) == ("Cleo", False)
    assert "(chest beat) was not seen" in race.why.sentence


def test_a_race_with_no_ruling_is_still_timed(table):
    race = last_race(table.match().slaps("Cleo", "Ana").do(End))
    assert "did not rule" in race.why.sentence
    assert "Ana's, 100 ms after Cleo's" in race.why.sentence


def test_a_win_is_shown_at_the_first_hand():
    calls = read_calls(GAMES, DEMO, pytest.fail)
    race = race_of(calls.race(3), calls.game.table.cameras)
    assert (race.winner, race.last, race.moment) == ("Ana", None, race.hands[0].t)
    # Ben came after the call.
    assert [hand.player for hand in race.hands] == ["Ana", "Cleo", "Ben"]


def test_the_colours_are_the_pages_own():
    style = (ROOT / "referee" / "web" / "static" / "style.css").read_text()
    assert tuple(re.findall(r"--own: (#\w+)", style)) == COLOURS
    assert tuple(re.findall(r"--own-ink: (#\w+)", style)) == INKS
