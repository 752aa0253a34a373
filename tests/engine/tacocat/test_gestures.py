"""With no camera on the players, a slap is ignored only if it can have followed no gesture."""

import pytest

from engine.events import Gesture, Senses, SetCards, Slap
from tests.engine.tacocat.table import Table

ANA_LAST, BEN_SKIPS = ("takes_pile", "Ana", 2, "last_slap"), ("takes_pile", "Ben", 2, "no_gesture")


def race(*bens_moves, card="gorilla", cards=5, **house):
    """Ben's moves are timed from the card. Cleo and Ana slap 1.5 and 1.6 s after it."""
    table = Table(**house).send(Senses(0, gestures=()), SetCards(0, "Ben", cards)).match(card)
    moves = [kind(table.t + t, "Ben", **fields) for kind, t, fields in bens_moves]
    moves += [Slap(table.t + 1.5, "Cleo", 0.01), Slap(table.t + 1.6, "Ana", 0.01)]
    table.send(*sorted(moves, key=lambda move: move.t)).end(4)
    return table


def slap(t, **fields):
    return Slap, t, fields


@pytest.mark.parametrize(
    ("moves", "because"),
    [
        ([slap(0.3)], "too_soon"),
        ([slap(0.5, error=0.01)], "too_soon"),
        ([slap(0.3), slap(0.6)], "too_soon"),
        ([slap(1.1, stayed=True)], "hand_stayed"),
        ([slap(1.1, stayed=True), slap(1.35)], "hand_stayed"),
    ],
)
def test_a_slap_with_no_time_or_no_movement_for_a_gesture_loses(moves, because):
    table = race(*moves)
    assert table.calls == [BEN_SKIPS]
    assert table.rulings[0].because == because


@pytest.mark.parametrize(
    "moves",
    [
        [slap(0.55)],
        [slap(0.47, error=0.1)],
        [slap(0.3), slap(1.2)],
        [slap(0.6, stayed=True), slap(1.3)],
        [(Gesture, 0.8, {"gesture": "chest_beat"}), slap(1.1, stayed=True)],
        [slap(0.3, confidence=0.3), slap(0.7)],
    ],
)
def test_any_doubt_or_a_second_try_favours_the_player(moves):
    table = race(*moves)
    assert table.calls == [ANA_LAST]
    assert table.rulings[0].because is None


def test_a_second_try_is_timed_as_itself():
    assert race(slap(0.3), slap(1.9)).calls == [("takes_pile", "Ben", 2, "last_slap")]


def test_a_hasty_hand_that_may_be_a_neighbours_is_left_to_the_table():
    assert race(slap(0.3, confidence=0.6)).calls == [("unsure", ("Ana", "Ben"), "weak_evidence")]


def test_a_hasty_slap_wins_nothing():
    assert race(slap(0.3), cards=1).calls == [BEN_SKIPS]
    assert race(slap(0.9), cards=1).calls == [("wins", "Ben")]


@pytest.mark.parametrize("house", [{"card": "cat"}, {"gestures": False}, {"gesture_seconds": 0.2}])
def test_a_quick_slap_counts_where_no_such_gesture_is_asked_for(house):
    assert race(slap(0.3), **house).calls == [ANA_LAST]
