"""A special card's name is a wrong word in place of the due one, and no foul anywhere else."""

import pytest

from engine.events import Din, Senses, SetCards, Word
from engine.tacocat import EDITIONS, Edition
from tests.engine.tacocat.table import PLAYERS, Table

BOTH_KINDS_OF_LOG = pytest.mark.parametrize("senses", [(), (Senses(0, gestures=()),)])
RACE_LOST = [("takes_pile", "Cleo", 2, "last_slap")]


def race(table):
    return table.slaps(*PLAYERS, after=1.3).end()


@BOTH_KINDS_OF_LOG
@pytest.mark.parametrize("lag", [-0.15, 0.05, 0.25])
@pytest.mark.parametrize("card", ["gorilla", "goat", "cat"])
def test_the_name_in_place_of_the_due_word_is_a_foul(card, lag, senses):
    table = Table(lag=lag, gestures=False).send(*senses).chant(1).turn("Ben", card, "gorilla")
    assert race(table) == [("takes_pile", "Ben", 2, "wrong_word")]


@pytest.mark.parametrize("name", ["sea lion", "sea_lion", "Sea Lion!"])
def test_every_spelling_counts(name):
    table = Table().chant(1).turn("Ben", "sea_lion", name)
    assert table.end() == [("takes_pile", "Ben", 2, "wrong_word")]


def test_an_empty_hand_may_not_say_it_either():
    table = Table().send(SetCards(0, "Ben", 0)).chant(1).say("narwhal")
    assert table.end() == [("takes_pile", "Ben", 1, "wrong_word")]


@BOTH_KINDS_OF_LOG
@pytest.mark.parametrize("shout", [-0.2, 0.0, 0.2, 0.5, 1.0, 1.25])
def test_the_name_beside_the_due_word_is_no_foul(shout, senses):
    table = Table(gestures=False).send(*senses).chant(1)
    table.send(*[Word(2 + shout, "gorilla")] * (shout <= 0)).turn("Ben", "gorilla", "cat")
    assert race(table.send(*[Word(2 + shout, "gorilla")] * (shout > 0))) == RACE_LOST


@pytest.mark.parametrize("has_din", [False, True])
@pytest.mark.parametrize("shout", [0.35, 0.5, 0.8, 1.1])
def test_a_shout_is_never_called_for_a_due_word_that_was_lost(shout, has_din):
    table = Table().send(Senses(0, gestures=())).chant(1).turn("Ben", "gorilla", None)
    calls = race(table.send(*[Din(2.0)] * has_din, Word(2 + shout, "gorilla")))
    assert ("takes_pile", "Ben", 2, "wrong_word") not in calls
    assert calls == RACE_LOST or shout < 0.6


def test_a_shout_at_a_card_that_was_not_seen_is_not_the_next_players_word():
    table = Table().send(Senses(0, gestures=())).chant(1).say("cat").send(Word(3.0, "gorilla"))
    assert race(table) == RACE_LOST


@BOTH_KINDS_OF_LOG
@pytest.mark.parametrize("before", [0.3, 1.0, 2.0])
def test_the_name_between_piles_is_talk(before, senses):
    table = Table().send(*senses).match().slaps(*PLAYERS).say("gorilla", after=2)
    table.turn("Cleo", "goat", "taco", after=before).chant(2, seat=0, due=1)
    assert table.end() == RACE_LOST


def test_the_name_in_a_pause_is_talk():
    table = Table().send(Senses(0)).chant(2).say("gorilla").wait(2)
    assert table.chant(3, seat=2, due=2).end() == []


def test_by_ear_it_may_be_a_shout():
    table = Table().send(Senses(0, picture=False)).say("taco").say("cat").say("gorilla")
    assert table.end(after=4) == []


def test_by_ear_it_may_have_drowned_words():
    table = Table().send(Senses(0, picture=False)).say("taco").say("cat").say("gorilla")
    assert table.say("pizza", after=2).end() == []


def test_an_edition_tells_the_names_as_they_are_spoken():
    assert {"gorilla", "sea lion"} < set(EDITIONS["german"].special_names)
    own = Edition("zoo", ("panda", "bear"), ("bamboo", "bear"))
    assert "panda" not in own.special_names and not own.names_a_special("panda")
