from dataclasses import replace

import numpy as np
import pytest

from engine.events import Covered
from engine.slapping.thresholds import STRONG_CONFIDENCE
from tests.vision.table.moves import move, seats
from vision.cards.printed import Reading
from vision.table.flips.pile_history import PileHistory, PileView
from vision.table.flips.reader import FlipReader
from vision.table.pile.sighting import Sighting, Top
from vision.table.spotting.flippers import Flippers
from vision.table.spotting.moves import Kind

FLIP, SLAP, GATHER = Kind.FLIP, Kind.SLAP, Kind.GATHER
NETWORK_LAG_S = 0.45
BLANK = np.zeros((64, 64, 3), np.uint8)


class Reader:
    """It reads `new` print anywhere, and the `outlined` names one after another."""

    def __init__(self, new=None, on_top=None, outlined=()):
        names = iter(outlined)
        self.new_card = lambda *_: new and Reading(new, 1.0)
        self.uncovered_card = lambda *_: on_top and Reading(on_top, 1.0)
        self.outlined_card = lambda *_: (name := next(names, None)) and Reading(name, 1.0)


def start(reader):
    history = PileHistory(PileView(0.0, BLANK))
    return FlipReader(reader, history, Flippers(seats(Ana=0, Ben=180))), history


def watch(reader, moves, shown=()):
    """Returns each flip and when it came. `shown` has each sighting's time, top and plainness."""
    (flips, history), moves, shown = start(reader), list(moves), list(shown)
    take = {FLIP: flips.add, SLAP: flips.slapped, GATHER: flips.gathered}
    reports, since = [], 0.0
    for now in np.arange(1, 210) / 30:
        settled = min(flips.earliest, now - NETWORK_LAG_S - 0.15)
        history.add(PileView(now, BLANK))
        if shown and shown[0][0] <= now:
            _, top, is_plain = shown.pop(0)
            flips.sighted(Sighting(top, now, since, np.zeros((4, 2)), is_plain))
            since = now
        found = []
        while moves and moves[0].t <= now - NETWORK_LAG_S:
            found += take[moves[0].kind](moves.pop(0)) or ()
        found += flips.due(now - NETWORK_LAG_S)
        assert all(flip.t >= settled for flip in found)
        reports += [(flip, now) for flip in found]
    return reports


def new(t, is_plain=True):
    return t, Top.NEW, is_plain


def old(t):
    return t, Top.OLD, False


def times(reports):
    return [round(flip.t, 1) for flip, _ in reports]


def firmness(reports):
    return [flip.confidence >= STRONG_CONFIDENCE for flip, _ in reports]


def test_a_card_under_a_race_is_announced_once_and_named_later():
    flips, history = start(reader := Reader())
    flips.add(move(FLIP, 1.0, 180))
    assert flips.under_the_race() == []
    flips.raced(1.1)
    assert [flips.under_the_race() for _ in range(2)] == [[Covered(1.0, "Ben")], []]
    history.add(PileView(2.0, BLANK))
    reader.new_card = lambda *_: Reading("goat", 1.0)
    assert [(flip.card, flip.counted) for flip in flips.due(2.0)] == [("goat", True)]


@pytest.mark.parametrize("name", ["goat", None])
def test_a_new_face_is_reported_as_soon_as_its_move(name):
    reports = watch(Reader(outlined=[name]), [move(FLIP, 1.0, 180)], [new(1.2)])
    ((flip, now),) = reports
    assert (flip.t, flip.player, flip.card, *firmness(reports)) == (1.0, "Ben", name, True)
    assert now < 1.1 + NETWORK_LAG_S


@pytest.mark.parametrize("shown", [[old(1.3)], [old(1.9)], []], ids=["soon", "late", "a cup"])
def test_a_move_that_brings_no_new_face_is_no_flip(shown):
    assert watch(Reader(), [move(FLIP, 1.0, 0)], shown) == []


def test_a_name_that_a_push_has_moved_is_no_flip():
    moves = [move(FLIP, 1.0, 0), move(FLIP, 3.0, 180)]
    assert times(watch(Reader("cat", "cat", ["cat"]), moves, [new(1.2), old(4.3)])) == [1.0]


def test_a_faint_move_dates_a_face_that_is_seen_late():
    assert times(watch(Reader(), [move(FLIP, 1.0, 0, 0.1)], [new(1.7)])) == [1.0]


def test_a_new_face_is_a_flip_without_any_move():
    reports = watch(Reader(), [], [new(1.2), new(2.2)])
    assert (times(reports), firmness(reports)) == ([1.0, 2.0], [True, True])


@pytest.mark.parametrize(("later", "expected"), [([old(1.6)], [1.0]), ([], [])])
def test_a_face_with_a_hand_on_it_and_no_move_must_be_seen_again(later, expected):
    assert times(watch(Reader(), [], [new(1.2, is_plain=False), *later])) == expected


@pytest.mark.parametrize(
    ("shown", "expected"),
    [([new(1.9)], [1.7]), ([new(1.1, False), old(1.9)], [1.0]), ([new(1.2), new(1.9)], [1.0, 1.7])],
    ids=["slid under the hand", "slid in sight", "two cards"],
)
def test_one_hand_makes_as_many_flips_as_faces(shown, expected):
    assert times(watch(Reader(), [move(FLIP, 1.0, 0), move(FLIP, 1.7, 0)], shown)) == expected


@pytest.mark.parametrize(("name", "is_firm"), [("goat", True), (None, False)])
def test_a_card_that_the_next_one_hid_is_firm_only_by_its_name(name, is_firm):
    moves = [move(FLIP, 1.0, 0), move(FLIP, 1.5, 180)]
    reports = watch(Reader(name, outlined=["cat"]), moves, [new(1.7)])
    assert (times(reports), firmness(reports)) == ([1.0, 1.5], [is_firm, True])


@pytest.mark.parametrize(("is_plain", "weight", "expected"), [
    (True, 0.9, [True]), (True, 0.2, [True]), (False, 0.9, [False]), (False, 0.2, [])
])  # fmt: skip
def test_a_twin_is_firm_only_where_the_old_card_plainly_stayed(is_plain, weight, expected):
    moves, shown = [move(FLIP, 1.0, 0, weight)], [(1.2, Top.TWIN, is_plain)]
    assert firmness(watch(Reader(on_top="cat"), moves, shown)) == expected


def test_a_new_pile_may_begin_with_the_face_that_ended_the_last():
    moves = [move(FLIP, 1.0, 0), move(GATHER, 2.5, 0), move(FLIP, 4.0, 0)]
    reports = watch(Reader(outlined=["cat", "cat"]), moves, [new(1.2), old(4.2)])
    assert (times(reports), firmness(reports)) == ([1.0, 4.0], [True, True])


@pytest.mark.parametrize(("after", "expected"), [("goat", [1.0]), ("cat", [1.0, 3.0])])
def test_the_face_that_shows_after_a_race_counts_only_if_it_is_another(after, expected):
    moves = [move(FLIP, 1.0, 0), move(SLAP, 1.3, 180)]
    assert times(watch(Reader("goat", outlined=[after]), moves, [new(3.2)])) == expected


@pytest.mark.parametrize(("name", "expected"), [("cat", [True, False]), (None, [True])])
def test_a_face_that_shows_as_the_hands_lift_needs_a_name_and_is_in_doubt(name, expected):
    moves, shown = [move(FLIP, 1.0, 0), move(SLAP, 1.4, 180)], [new(1.2), new(3.0)]
    assert firmness(watch(Reader(outlined=["goat", name]), moves, shown)) == expected


@pytest.mark.parametrize(("name", "expected"), [("goat", [1.0]), (None, [])])
def test_a_card_beside_the_pile_needs_its_name(name, expected):
    shown = [(1.2, Top.BESIDE, False)]
    assert times(watch(Reader(outlined=[name]), [move(FLIP, 1.0, 0)], shown)) == expected


@pytest.mark.parametrize("reader", [Reader(), Reader("cat")])
def test_the_hand_that_gathers_a_slapped_pile_makes_no_flip(reader):
    moves = [move(FLIP, 1.0, 0), move(SLAP, 1.3, 180), move(FLIP, 3.0, 180), move(GATHER, 3.6, 180)]
    assert times(watch(reader, moves)) == [1.0]


@pytest.mark.parametrize(("top", "expected"), [(Top.OLD, True), (Top.GONE, False)])
def test_a_pile_that_still_lies_there_was_not_gathered(top, expected):
    flips, _ = start(Reader())
    flips.sighted(Sighting(top, 1.5, 0.0))
    assert flips.rules_out(move(GATHER, 1.0, 0)) is expected


def test_a_slap_that_looks_a_little_like_a_flip_holds_nothing_up():
    flips, _ = start(Reader())
    flips.slapped(move(SLAP, 1.0, 0))
    flips.add(move(FLIP, 1.2, 0, 0.2))
    assert flips.due(1.3) == []
    assert flips.earliest > 1.3


@pytest.mark.parametrize(("name", "expected"), [("goat", [0.9]), ("cat", []), (None, [])])
def test_a_slap_with_no_flip_before_it_has_the_pile_read(name, expected):
    assert times(watch(Reader(name, on_top="goat"), [move(SLAP, 1.0, 0)])) == expected


def test_an_arm_keeps_its_player_when_the_pile_has_moved():
    table = seats(Ana=0, Ben=45, Cleo=180)
    flippers = Flippers(table)
    table.learn("Ana", move(SLAP, 0.5, 0))
    table.turn_to({"Ana": np.radians(45), "Ben": np.radians(90), "Cleo": np.radians(170)})
    assert flippers.name(move(FLIP, 1.0, 45)) == table.likeliest(move(SLAP, 2.0, 45))[0] == "Ana"


def test_a_card_from_nowhere_is_nobodys():
    ((flip, _),) = watch(Reader(), [replace(move(FLIP, 1.0, 180), aim=0.1)], [new(1.2)])
    assert flip.player is None
