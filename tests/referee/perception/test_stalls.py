"""The rules are told of a hole in the picture that is too short to blind the referee."""

from pathlib import Path

import numpy as np
import pytest

from engine.events import Stall
from referee.games.registry import GAMES
from referee.games.slapping.perceiver import SlapPerceiver
from vision.frame import Frame

TABLE = Path(__file__).parents[3] / "recordings" / "demo" / "table.toml"


class SeesNothing:
    settled = 0.0

    def process(self, frame):
        return []

    def finish(self):
        return []


@pytest.mark.parametrize(
    ("times", "stalls"),
    [([0.5, 0.6, 0.7], []), ([0, 0.1, 0.45, 0.5], [Stall(0.1, 0.45)]), ([0, 0.1, 3, 3.1], [])],
    ids=["a slow camera", "a short hole", "a lost picture"],
)
def test_only_a_short_hole_is_a_stall(times, stalls):
    perceiver = SlapPerceiver(GAMES.read(TABLE, pytest.fail).table, SeesNothing(), None)
    reports = [perceiver.take(Frame(t, np.zeros((2, 2, 3), np.uint8))) for t in times]
    assert [e for report in reports for e in report.events if isinstance(e, Stall)] == stalls
