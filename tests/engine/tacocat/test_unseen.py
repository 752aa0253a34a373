"""The rules allow for hands that the camera cannot see, or is not sure of."""

import pytest

from engine.errors import EventError
from engine.events import Confirm, Gather, GivePile, Senses, SetCards, Slap
from engine.slapping.checks import check_event
from engine.tacocat import Setup
from tests.engine.tacocat.table import PLAYERS, Table


def without(*unseen, watched=(), empty=()):
    senses = Senses(0, gestures=watched, unseen=unseen)
    return Table().send(senses, *(SetCards(0, player, 1) for player in empty))


def test_an_unseen_player_may_have_been_last_and_the_table_is_asked_at_once():
    table = without("Cleo").match().slaps("Ben", "Ana")
    assert table.calls == [("unsure", ("Ana", "Cleo"), "unseen")]
    assert table.do(GivePile, "Ana").counts == (6, 4, 5, 0)


def test_a_hand_that_stays_up_may_not_be_the_only_one():
    assert without("Cleo").match().slaps("Ben").end(4) == [("unsure", ("Ana", "Cleo"), "unseen")]


@pytest.mark.parametrize("card", ["cat", "gorilla"])
def test_with_no_seats_at_all_every_race_goes_to_the_table(card):
    assert without(*PLAYERS).match(card).end(4) == [("unsure", PLAYERS, "unseen")]


def test_an_unseen_player_may_have_beaten_a_winner():
    table = without("Cleo", empty=["Ana"]).match().slaps("Ana", "Ben")
    assert table.calls == [("unsure", ("Ana", "Cleo"), "unseen")]
    assert table.do(Confirm).state.winner == "Ana"


def test_an_unseen_player_with_no_cards_may_have_won():
    table = without("Ana", empty=["Ana"]).match().slaps("Cleo", "Ben")
    assert table.calls == [("unsure", ("Ana", "Ben"), "unseen")]
    assert table.do(Confirm).state.winner == "Ana"


def test_a_slap_that_is_reported_after_all_counts():
    table = without("Cleo").match().slaps("Cleo", "Ben", "Ana")
    assert table.calls == [("takes_pile", "Ana", 2, "last_slap")]


@pytest.mark.parametrize(
    ("watched", "beating", "call"),
    [
        (PLAYERS, ("Ben", "Cleo"), ("takes_pile", "Ana", 2, "no_gesture")),
        (PLAYERS, ("Ana", "Ben"), ("takes_pile", "Cleo", 2, "no_gesture")),
        (("Ana", "Ben"), ("Ben",), ("unsure", ("Ana", "Cleo"), "unseen")),
    ],
)
def test_a_missing_gesture_loses_only_if_the_unseen_players_is_watched(watched, beating, call):
    table = without("Cleo", watched=watched).match("gorilla").gestures("chest_beat", *beating)
    assert table.slaps("Ana", "Ben").end(4) == [call]


def test_an_unseen_player_concedes_nothing():
    assert without("Cleo").match().slaps("Ben").do(Gather).end() == []
    table = without("Cleo").match().slaps("Ben").chant(1, seat=2)
    assert table.end() == [("takes_pile", "Cleo", 2, "table")]


def test_one_hand_on_an_unread_card_is_no_race():
    table = without("Ben", "Cleo").match(None).slaps("Ana")
    assert table.end(3) == [("suggestion", "Ana", "false_slap")]


def test_an_unseen_players_flip_may_be_taken_for_a_neighbours():
    table = without("Ben").chant(1).turn("Cleo", "goat", "cat")
    assert table.end() == [("suggestion", "Cleo", "out_of_turn")]


def test_an_unseen_player_must_be_a_player():
    with pytest.raises(EventError, match='Did you mean "Cleo"'):
        check_event(Setup(PLAYERS), Senses(0, unseen=("Clea",)))


@pytest.mark.parametrize(
    ("confidence", "call"),
    [
        (0.79, ("unsure", ("Ben", "Cleo"), "weak_evidence")),
        (0.8, ("takes_pile", "Cleo", 2, "last_slap")),
    ],
)
def test_a_weak_last_slap_is_left_to_the_table(confidence, call):
    table = Table().match().slaps("Ana", "Ben").do(Slap, "Cleo", 0.01, confidence)
    assert table.calls == [call]


def test_a_weak_first_slap_does_not_unsettle_the_last():
    table = Table().match().do(Slap, "Ana", 0.01, 0.5).slaps("Ben", "Cleo")
    assert table.calls == [("takes_pile", "Cleo", 2, "last_slap")]


@pytest.mark.parametrize("lost", ["picture", "sound"])
def test_no_clock_runs_out_on_what_a_lost_sense_missed(lost):
    table = Table().send(Senses(0)).chant(1).turn("Ben", "goat", None).do(Senses, **{lost: False})
    assert table.do(Senses, after=1.2).end(after=9) == []


def test_the_restart_shows_who_lost_a_race_that_the_camera_dropped():
    table = Table().send(Senses(0)).match().slaps("Ana").do(Senses, picture=False)
    table.do(Senses, after=6).chant(2, seat=1)
    assert table.end() == [("takes_pile", "Ben", 2, "table")]
