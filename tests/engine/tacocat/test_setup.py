import pytest

from engine.errors import EventError
from engine.events import Flip, Gesture, Senses, SetCards, Slap
from engine.slapping.checks import check_event
from engine.tacocat import EDITIONS, Edition, HouseRules, Setup, SetupError, edition_for, start
from tests.engine.tacocat.table import PLAYERS, Table


def test_cards_that_do_not_divide_stay_out():
    state = start(Setup(PLAYERS))
    assert (state.cards, state.pile) == (dict.fromkeys(PLAYERS, 21), 0)
    assert (state.on_turn, state.due_word) == ("Ana", "taco")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Setup(("Ana",)), "2 to 8"),
        (lambda: Setup(tuple("ABCDEFGHI")), "2 to 8"),
        (lambda: Setup(("Ana", "Ana")), 'named "Ana"'),
        (lambda: Setup(("Ana", " ")), "no name"),
        (lambda: Setup(PLAYERS, 22), "1 to 21"),
        (lambda: Setup(PLAYERS, 0), "1 to 21"),
        (lambda: Setup(PLAYERS, True), "whole number"),
        (lambda: HouseRules(calls={"flnch": "call"}), 'Did you mean "flinch"'),
        (lambda: HouseRules(calls={"flinch": "yes"}), '"suggest"'),
        (lambda: HouseRules(slap_seconds=0), "above 0"),
        (lambda: HouseRules(strict_gestures="yes"), "true or false"),
        (lambda: Edition("x", ("a", "a"), ("a", "b")), "all different"),
        (lambda: Edition("x", ("a", "b"), ("a",)), "one card label"),
        (lambda: Edition("x", ("A", "b"), ("a", "b")), "lower case"),
    ],
)
def test_refuses_a_game_that_cannot_be_played(make, cause):
    with pytest.raises(SetupError, match=cause):
        make()


def test_calls_are_merged_over_the_defaults():
    calls = HouseRules(calls={"flinch": "call"}).calls
    assert (calls["flinch"], calls["peek"], calls["wrong_word"]) == ("call", "suggest", "call")


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (Slap(1, "Anna"), 'Did you mean "Ana"'),
        (Senses(0, gestures=("Zed",)), 'player "Zed"'),
        (Gesture(1, "Ana", "wave"), 'gesture "wave"'),
        (Flip(1, "Ana", "gaot"), 'Did you mean "goat"'),
        (SetCards(1, "Ana", 65), "0 to 64"),
    ],
)
def test_check_event_names_what_the_game_lacks(event, cause):
    with pytest.raises(EventError, match=cause):
        check_event(Setup(PLAYERS), event)


def test_each_language_has_its_edition():
    assert edition_for("en") is EDITIONS["classic"]
    assert edition_for("pt-BR").chant[1] == "gato"
    assert edition_for("fr") is None


@pytest.mark.parametrize(
    ("edition", "words", "card"),
    [
        ("portuguese", ("taco", "gato"), "cat"),
        ("portuguese", ("taco", "gato"), "gato"),
        ("german", ("Taco", "Katze"), "cat"),
        ("christmas", ("santa", "cookie"), "cookie"),
    ],
)
def test_other_editions_match_their_own_words(edition, words, card):
    table = Table(edition=edition).turn("Ana", None, words[0]).turn("Ben", card, words[1])
    assert table.slaps("Ana", "Ben").end(after=3) == [("takes_pile", "Cleo", 2, "last_slap")]
