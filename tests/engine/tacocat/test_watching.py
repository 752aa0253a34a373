"""Only a player whose gesture could not have been missed can lose for the lack of it."""

import pytest

from engine.codec import to_json
from engine.errors import EventError, SetupError
from engine.events import Senses, Watching
from engine.slapping.checks import SLAP_EVENTS, check_event
from engine.tacocat import EDITIONS, Edition, Setup
from tests.engine.tacocat.table import PLAYERS, Table


def gorilla(*watched, card="gorilla"):
    table = Table().send(Senses(0, gestures=())).match(card)
    return table.do(Watching, watched, after=0.001) if watched else table


def test_with_nobody_watched_the_last_hand_loses():
    assert gorilla().slaps(*PLAYERS, after=0.8).calls == [("takes_pile", "Cleo", 2, "last_slap")]


def test_a_watched_player_who_makes_no_gesture_loses_when_time_is_up():
    table = gorilla("Ana", "Ben").gestures("chest_beat", "Ben").slaps(*PLAYERS)
    assert table.calls == []
    assert table.end(3) == [("takes_pile", "Ana", 2, "no_gesture")]


def test_a_later_doubt_makes_an_earlier_slap_count():
    table = gorilla("Ana", "Ben").gestures("chest_beat", "Ben").slaps(*PLAYERS)
    assert table.do(Watching, ("Ben",)).calls == [("takes_pile", "Cleo", 2, "last_slap")]


def test_it_ends_with_its_race():
    table = gorilla("Ana").gestures("chest_beat", "Ana").slaps(*PLAYERS)
    table.wait(3).turn("Cleo", "narwhal", "taco").slaps("Ana", "Cleo", "Ben", after=0.8)
    assert table.calls[1:] == [("takes_pile", "Ben", 1, "last_slap")]


def test_it_asks_for_no_gesture_on_a_match():
    assert gorilla("Ana", card="cat").slaps(*PLAYERS).calls[0][1] == "Cleo"


def test_it_is_logged_and_checked():
    event = Watching(1.0, ("Ana", "Zed"))
    assert SLAP_EVENTS.read(to_json(event)) == event
    with pytest.raises(EventError, match="Zed"):
        check_event(Setup(PLAYERS), event)


@pytest.mark.parametrize(("name", "label"), [("Sea Lion", "sea_lion"), ("KÄSE", "cheese")])
def test_a_card_is_known_by_what_is_printed_on_it(name, label):
    assert EDITIONS["german"].label_of(name) == label


def test_a_card_of_the_chant_cannot_be_special_too():
    with pytest.raises(SetupError, match="panda"):
        Edition("zoo", ("panda", "lion"), ("panda", "lion"))
