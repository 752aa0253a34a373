import pytest

from engine.codec import to_json
from engine.errors import EventError
from engine.events import Flip, GivePile, SetPlayers, Slap, Undo, Word
from engine.slapping.checks import SLAP_EVENTS, check_event
from engine.tacocat import Setup, start, step
from tests.engine.tacocat.table import Table

SETUP = Setup(("Ana", "Ben", "Cleo"), deal=20)


def after(*events):
    state, made = start(SETUP), []
    for event in events:
        state, rulings = step(state, event)
        made += rulings
    return state, made


def pile_to(player):
    return [Flip(1, "Ana", "cat"), Word(1, "taco"), GivePile(2, player)]


def test_a_newcomer_races_and_a_leaver_is_not_awaited():
    change = SetPlayers(3, ("Dan", "Ana", "Eva", "Cleo"), (5, 19, 5, 21))
    slaps = [Slap(5.3 + 0.1 * n, name) for n, name in enumerate(("Ana", "Eva", "Cleo", "Dan"))]
    state, made = after(*pile_to("Cleo"), change, Flip(5, "Cleo", "taco"), Word(5, "taco"), *slaps)
    assert (made[-1].player, made[-1].reason) == ("Dan", "last_slap")
    assert state.cards == {"Dan": 6, "Ana": 19, "Eva": 5, "Cleo": 20}


def test_when_the_one_to_start_leaves_the_next_starts_and_the_past_stands():
    state, _ = after(*pile_to("Ben"), SetPlayers(3, ("Ana", "Cleo"), (19, 20)), Undo(4))
    assert (state.on_turn, state.cards, state.pile) == ("Cleo", {"Ana": 19, "Cleo": 20}, 0)


def test_it_survives_the_log():
    change = SetPlayers(3, ("Ana", "Ben"), (1, 2), ((0, 0.5), (1, 0.5)), (0.4, 0.4, 0.6, 0.6))
    assert SLAP_EVENTS.read(to_json(change)) == change


@pytest.mark.parametrize(
    "fields",
    [
        {"players": ["Ana"], "cards": [1]},
        {"players": ["Ana", "Ana"]},
        {"cards": [1]},
        {"cards": [1, 99]},
        {"cards": [1, 0.5]},
        {"seats": [[0, 0]]},
        {"seats": [[0, 0], [2, 0]]},
        {"pile": [0.6, 0.4, 0.4, 0.6]},
    ],
)
def test_a_change_that_does_not_fit_is_refused(fields):
    line = {"type": "set_players", "t": 1, "players": ["Ana", "Ben"], "cards": [1, 2]} | fields
    with pytest.raises(EventError):
        check_event(SETUP, SLAP_EVENTS.read(line))


def test_a_word_that_comes_after_its_player_has_left_keeps_the_new_counts():
    table = Table().chant(2).turn("Cleo", "taco", None)
    table.do(SetPlayers, ("Ana", "Ben"), (6, 6), after=0.1).say("goat", after=0.1).wait(1)
    assert table.counts == (6, 6, 3)
