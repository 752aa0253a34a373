"""The rules allow for a chant that is hard to hear, and for voices that are new to them."""

import pytest

from engine.events import Audition, Din, Senses, SetCards, SetPlayers
from tests.engine.tacocat.table import CHANT, PLAYERS, Table

MEDIA, BLIND = Senses(0.0), Senses(0.0, picture=False)
STRICT = {"no_word": "call", "missed_turn": "call"}


def test_a_silent_flip_is_a_foul():
    table = Table(calls=STRICT).send(MEDIA).chant(1).turn("Ben", "pizza", None)
    assert table.end(after=3) == [("takes_pile", "Ben", 2, "no_word")]


@pytest.mark.parametrize("lag", [-0.5, 0.2, 1.5])
def test_a_flip_in_a_din_is_not(lag):
    table = Table(calls=STRICT).send(MEDIA).chant(1)
    table.send(*[Din(table.t + 1 + lag)] * (lag < 0)).turn("Ben", "pizza", None)
    assert table.send(*[Din(table.t + lag)] * (lag > 0)).end(after=3) == []


def test_a_din_of_an_earlier_turn_excuses_nothing():
    table = Table(calls=STRICT).send(MEDIA, Din(0.5)).chant(1).turn("Ben", "pizza", None)
    assert table.end(after=3) == [("takes_pile", "Ben", 2, "no_word")]


@pytest.mark.parametrize(
    ("cards", "has_din", "is_foul"), [(0, False, True), (0, True, False), (5, True, True)]
)
def test_a_din_may_hide_the_turn_of_an_empty_hand_but_no_flip(cards, has_din, is_foul):
    table = Table(calls=STRICT).send(MEDIA, SetCards(0.0, "Ben", cards)).chant(1)
    calls = table.send(*[Din(table.t + 1)] * has_din).end(after=7)
    assert calls == [("takes_pile", "Ben", 1, "missed_turn")] * is_foul


def test_a_faint_guess_at_a_word_that_is_not_due_is_passed_over():
    table = Table().send(MEDIA).chant(2).say("pizza", after=0.4, confidence=0.3)
    assert table.chant(3, seat=2, due=2).end() == []


def test_a_doubtful_wrong_word_is_still_suggested():
    table = Table().send(MEDIA).chant(2).turn("Cleo", "cat", None)
    assert table.say("pizza", after=0, confidence=0.6).end() == [
        ("suggestion", "Cleo", "wrong_word")
    ]


@pytest.mark.parametrize(("has_din", "fouls"), [(True, 0), (False, 1)])
def test_by_ear_a_din_may_hold_two_lost_words(has_din, fouls):
    table = Table().send(BLIND).say("taco").say("cat")
    assert len(table.send(*[Din(table.t + 1)] * has_din).say("pizza", after=3).end()) == fouls


def test_by_ear_a_wrong_word_after_a_pause_or_a_guess_is_only_suggested():
    table = Table().send(BLIND).say("taco").say("cat")
    assert table.say("pizza", after=4).end() == [("suggestion", "Cleo", "wrong_word")]
    table = Table().send(BLIND).say("taco").say("cat", confidence=0.55)
    assert table.say("pizza").end() == [("suggestion", "Cleo", "wrong_word")]


def test_by_ear_a_guess_gives_way_to_the_same_word_said_clearly():
    table = Table().send(BLIND).say("taco").say("cat", after=0.5, confidence=0.55)
    assert (table.say("cat", after=0.5).say("goat").end(), table.state.pile) == ([], 3)


def test_by_ear_an_echo_of_a_word_is_no_turn():
    table = Table().send(BLIND).say("taco").say("cat").say("cat", after=0.3).say("goat")
    assert (table.end(), table.state.pile) == ([], 3)


@pytest.mark.parametrize(("has_din", "call"), [(True, "suggestion"), (False, "takes_pile")])
def test_a_word_that_is_one_ahead_after_a_drowned_one_is_only_suggested(has_din, call):
    table = Table().send(MEDIA).chant(1).turn("Ben", "pizza", None)
    table.send(*[Din(table.t + 0.1)] * has_din).turn("Cleo", "taco", "cheese", after=1.5)
    assert table.end() == [(call, "Cleo", *[3] * (not has_din), "wrong_word")]


def wrong_word_after(turns, heard=()):
    table = Table(deal=9).send(MEDIA, Audition(0.0, heard)).chant(turns)
    table.turn(PLAYERS[turns % 3], CHANT[(turns + 1) % 5], CHANT[(turns + 2) % 5])
    return table.end()[0][0]


@pytest.mark.parametrize(
    ("turns", "call"), [(1, "suggestion"), (5, "suggestion"), (6, "takes_pile")]
)
def test_a_wrong_word_is_called_once_its_speaker_has_been_heard_right_twice(turns, call):
    assert wrong_word_after(turns) == call


def test_those_heard_in_the_practice_round_are_called_from_the_start():
    assert wrong_word_after(1, heard=("Ben",)) == "takes_pile"
    assert wrong_word_after(2, heard=("Ben",)) == "suggestion"


def test_every_word_must_have_been_heard_right_too():
    table = Table(players=("Ana", "Ben")).send(MEDIA, Audition(0.0))
    assert table.chant(4).wait(0.9).state.not_yet_heard == ("Ana", "Ben")
    assert table.chant(1, due=4).wait(0.9).state.not_yet_heard == ()


def test_a_newcomer_has_to_be_heard_first():
    table = Table().send(MEDIA, Audition(0.0, PLAYERS))
    table.send(SetPlayers(0.0, (*PLAYERS, "Dan"), (5, 5, 5, 5)))
    assert table.state.not_yet_heard == ("Dan",)


def test_an_audition_holds_back_silence_but_no_foul_of_the_hand():
    table = Table(calls=STRICT).send(MEDIA, Audition(0.0)).chant(1).turn("Ben", "pizza", None)
    assert table.end(after=3) == [("suggestion", "Ben", "no_word")]
    table = Table().send(MEDIA, Audition(0.0)).chant(2).slaps("Cleo")
    assert table.end() == [("takes_pile", "Cleo", 2, "false_slap")]
