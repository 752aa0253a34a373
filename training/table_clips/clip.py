"""A training clip holds overviews of a table, and the moves that are made in them."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from vision.table.spotting.moves import Kind

# How large people mark the pile, as the least, usual and most metres in a span.
SPAN_M = (0.048, 0.072, 0.145)
CENTRE_SLIP_M = 0.011
COVERED_AFTER_S = 0.07
# Palms this far apart lie one on the other, and side by side.
_STACKED_M, _BESIDE_M = 0.06, 0.11
_JPEG = (
    *(cv2.IMWRITE_JPEG_QUALITY, 94),
    *(cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444),
)


@dataclass(frozen=True)
class MoveLabel:
    """At `t` a hand lands or stops short, a card comes to rest, or the pile is halfway home.

    `direction` is from the pile to the player's shoulder. A slap stays down `until`, and is
    `covered` by another hand, from 0 to 1, COVERED_AFTER_S after it lands. `t` is by the clock of
    the pile's row; a rolling shutter reads each span further along the arm `skew` seconds later.
    `side` is 1 for a right arm, -1 for a left one, and 0 for a puppet's.
    """

    kind: Kind
    t: float
    direction: float
    until: float = 0.0
    covered: float = 0.0
    skew: float = 0.0
    side: float = 0.0


@dataclass(frozen=True)
class TrainingClip:
    jpegs: list[Pixels]
    times: Floats
    marks: tuple[MoveLabel, ...]

    def picture(self, frame: int) -> Pixels:
        picture = cv2.imdecode(self.jpegs[frame], cv2.IMREAD_COLOR)
        assert picture is not None
        return picture

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".part")
        with partial.open("wb") as file:
            np.savez(
                file,
                jpegs=np.concatenate(self.jpegs),
                ends=np.cumsum([len(jpeg) for jpeg in self.jpegs]),
                times=self.times,
                marks=np.array([astuple(mark) for mark in self.marks]),
            )
        partial.replace(path)


def make_clip(
    pictures: Iterable[Pixels], times: Iterable[float], marks: Iterable[MoveLabel]
) -> TrainingClip:
    jpegs: list[Pixels] = [cv2.imencode(".jpg", picture, _JPEG)[1] for picture in pictures]
    return TrainingClip(jpegs, np.array(list(times)), tuple(marks))


def load_clip(path: Path) -> TrainingClip:
    with np.load(path) as saved:
        marks = tuple(MoveLabel(Kind(int(kind)), *rest) for kind, *rest in saved["marks"].tolist())
        return TrainingClip(np.split(saved["jpegs"], saved["ends"][:-1]), saved["times"], marks)


class ClipLibrary:
    """A library holds sets of clip files, each with its share of draws. Clips stay in memory."""

    def __init__(self, clip_sets: Sequence[tuple[Sequence[Path], float]]) -> None:
        self._clip_sets, shares = zip(*clip_sets, strict=True)
        self._shares = np.array(shares) / sum(shares)
        self._load = functools.cache(load_clip)

    def draw(self, rng: np.random.Generator) -> TrainingClip:
        clip_set = self._clip_sets[rng.choice(len(self._clip_sets), p=self._shares)]
        return self._load(clip_set[rng.integers(len(clip_set))])


def coverage(apart_m: Iterable[float]) -> float:
    """Returns how much of a palm is covered, from 0 to 1, by higher ones at these distances."""
    return float(np.interp(min(apart_m, default=_BESIDE_M), (_STACKED_M, _BESIDE_M), (1, 0)))
