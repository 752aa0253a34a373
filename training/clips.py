"""A training clip: unrolled pictures of a table, and the moves that are made in them."""

from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from simulator.arrays import Floats, Pixels
from vision.moves import Kind

# How large people mark the pile, as the least, usual and most metres in a span.
SPAN_M = (0.048, 0.072, 0.145)
CENTRE_SLIP_M = 0.011


@dataclass(frozen=True)
class Mark:
    """A hand lands, a card comes to rest, or the pile is halfway home, at `t`.

    `direction` is from the pile to the player's shoulder. A slap stays down `until`.
    """

    kind: Kind
    t: float
    direction: float
    until: float = 0.0


@dataclass(frozen=True)
class Clip:
    pictures: Pixels
    times: Floats
    marks: tuple[Mark, ...]

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".part")
        with partial.open("wb") as file:
            marks = np.array([astuple(mark) for mark in self.marks])
            np.savez(file, pictures=self.pictures, times=self.times, marks=marks)
        partial.replace(path)


def load_clip(path: Path) -> Clip:
    with np.load(path) as saved:
        marks = tuple(Mark(Kind(int(kind)), *rest) for kind, *rest in saved["marks"].tolist())
        return Clip(saved["pictures"], saved["times"], marks)
