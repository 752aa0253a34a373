import math

import pytest

from tests.vision.table.moves import move, seats
from vision.table.slaps.flinches import FlinchSorter
from vision.table.spotting.moves import Kind


@pytest.mark.parametrize(
    ("weight", "other", "players"),
    [
        (0.9, None, ["Ben"]),
        (0.2, None, []),
        (0.9, (Kind.SLAP, 1.2, 118), []),
        (0.9, (Kind.FLIP, 1.1, 125), []),
        (0.9, (Kind.FLIP, 0.9, 0), ["Ben"]),
    ],
)
def test_a_flinch_is_its_seats_unless_that_arm_slaps_or_flips(weight, other, players):
    sorter = FlinchSorter(seats(Ana=0, Ben=120, Cleo=240))
    sorter.add(move(Kind.FLINCH, 1.0, 120, weight))
    if other:
        sorter.explain(move(*other))
    earliest, flinches = sorter.earliest, sorter.due(math.inf)
    assert [flinch.player for flinch in flinches] == players
    assert all(earliest <= flinch.t < 0.9 for flinch in flinches)


@pytest.mark.parametrize(
    ("weight", "degrees", "denied"), [(0.9, 125, True), (0.6, 125, False), (0.9, 0, False)]
)
def test_a_sure_flinch_is_no_flip(weight, degrees, denied):
    sorter = FlinchSorter(seats(Ana=0, Ben=120))
    sorter.add(move(Kind.FLINCH, 1.0, 120, weight))
    sorter.due(math.inf)
    assert sorter.rules_out(move(Kind.FLIP, 0.95, degrees)) is denied
