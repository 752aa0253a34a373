from dataclasses import replace

import numpy as np
import pytest

from engine.events import Covered
from engine.slapping.thresholds import STRONG_CONFIDENCE
from tests.vision.table.moves import move, seats
from vision.cards.printed import Reading
from vision.table.flips.pile_history import PileHistory, PileView
from vision.table.flips.reader import FlipReader
from vision.table.spotting.flippers import Flippers
from vision.table.spotting.moves import Kind

FLIP, SLAP, GATHER = Kind.FLIP, Kind.SLAP, Kind.GATHER
NETWORK_LAG_S = 0.45


class Reader:
    def __init__(self, new=None, on_top=None):
        self.new_card = lambda *_: new and Reading(new, 1.0)
        self.uncovered_card = lambda *_: on_top and Reading(on_top, 1.0)


def watch(reader, moves, look_at=lambda t: 0):
    """Returns each flip and when it came. `look_at` gives the seed of the pile's picture."""

    def look(t):
        return PileView(
            t, np.random.default_rng(look_at(t)).integers(0, 256, (64, 64, 3), np.uint8)
        )

    history, waiting, reports = PileHistory(look(0.0)), list(moves), []
    flips = FlipReader(reader, history, Flippers(seats(Ana=0, Ben=180)))
    take = {FLIP: flips.add, SLAP: flips.slapped, GATHER: flips.gathered}
    for now in np.arange(1, 180) / 30:
        history.add(look(now))
        while waiting and waiting[0].t <= now - NETWORK_LAG_S:
            reports += [(flip, now) for flip in take[waiting[0].kind](waiting.pop(0)) or ()]
        reports += [(flip, now) for flip in flips.due(now - NETWORK_LAG_S)]
    return reports


def times(reports):
    return [flip.t for flip, _ in reports]


def test_a_card_under_a_race_is_announced_once_and_named_later():
    history, reader = PileHistory(PileView(0.0, np.zeros((64, 64, 3), np.uint8))), Reader()
    flips = FlipReader(reader, history, Flippers(seats(Ana=0, Ben=180)))
    flips.add(move(FLIP, 1.0, 180))
    assert flips.under_the_race() == []
    flips.raced(1.1)
    assert [flips.under_the_race() for _ in range(2)] == [[Covered(1.0, "Ben")], []]
    history.add(PileView(2.0, np.zeros((64, 64, 3), np.uint8)))
    reader.new_card = lambda *_: Reading("goat", 1.0)
    assert [(flip.card, flip.counted) for flip in flips.due(2.0)] == [("goat", True)]


def test_a_card_that_is_read_is_reported_at_once():
    ((flip, now),) = watch(Reader("goat"), [move(FLIP, 1.0, 180)])
    assert (flip.t, flip.player, flip.card, flip.confidence) == (1.0, "Ben", "goat", 1.0)
    assert now < 1.1 + NETWORK_LAG_S


@pytest.mark.parametrize(
    ("look_at", "expected"),
    [
        (lambda t: int(t > 1), [1.0]),
        (lambda t: 0, []),
        (lambda t: int(0.9 < t < 1.4), []),
        (lambda t: round(30 * t), []),
    ],
    ids=["new card", "nothing", "passing hand", "busy hand"],
)
def test_a_faint_unread_flip_counts_only_if_the_pile_changed_for_good(look_at, expected):
    assert times(watch(Reader(), [move(FLIP, 1.0, 0, 0.3)], look_at)) == expected


@pytest.mark.parametrize(
    ("look_at", "expected"),
    [(lambda t: round(30 * min(t, 1.7)), [1.7]), (lambda t: int(t > 1.6), [1.0, 1.7])],
    ids=["slid into place", "two cards"],
)
def test_one_hand_makes_two_flips_only_with_a_still_moment_between(look_at, expected):
    assert times(watch(Reader(), [move(FLIP, 1.0, 0), move(FLIP, 1.7, 0)], look_at)) == expected


@pytest.mark.parametrize("reader", [Reader(), Reader("cat")])
def test_the_hand_that_gathers_a_slapped_pile_makes_no_flip(reader):
    moves = [move(FLIP, 1.0, 0), move(SLAP, 1.3, 180), move(FLIP, 3.0, 180), move(GATHER, 3.6, 180)]
    assert times(watch(reader, moves)) == [1.0]


def test_a_slap_that_looks_a_little_like_a_flip_holds_nothing_up():
    history = PileHistory(PileView(0.0, np.zeros((64, 64, 3), np.uint8)))
    flips = FlipReader(Reader(), history, Flippers(seats(Ana=0, Ben=180)))
    flips.slapped(move(SLAP, 1.0, 0))
    flips.add(move(FLIP, 1.2, 0, 0.2))
    assert flips.due(1.3) == []
    assert flips.earliest > 1.3


@pytest.mark.parametrize(("name", "expected"), [("goat", [0.9]), ("cat", []), (None, [])])
def test_a_slap_with_no_flip_before_it_has_the_pile_read(name, expected):
    assert times(watch(Reader(name, on_top="goat"), [move(SLAP, 1.0, 0)])) == expected


def test_a_card_from_nowhere_is_nobodys():
    ((flip, _),) = watch(Reader("goat"), [replace(move(FLIP, 1.0, 180), aim=0.1)])
    assert flip.player is None


def test_a_card_square_on_its_twin_is_named_but_too_weakly_for_a_foul():
    ((flip, _),) = watch(Reader(on_top="cat"), [move(FLIP, 1.0, 0)])
    assert flip.card == "cat"
    assert flip.confidence < STRONG_CONFIDENCE
