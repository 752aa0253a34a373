"""This module cuts examples for the waiting-hand networks, and works out their losses."""

import functools
import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from simulator.common.arrays import Floats, Pixels
from training.table_clips.augmentation import augmented
from training.table_clips.clip import SPAN_M
from training.waiting.clips import WaitingClip, load_waiting_clip
from training.waiting.networks import WaitingHandChecker, WaitingHandFinder
from vision.waiting.approach import (
    CHECKER_STEP_S,
    FINDER_MOMENTS_S,
    LENGTH_PX,
    MAP_SPAN_PX,
    WAITS_BEFORE_S,
    WIDTH_PX,
    Approach,
    table_map,
    tones_of,
)

BATCH = 32
_LEAST_CELLS = 3.0  # Less of a hand than this is neither there nor not there.
_SETS_OFF_S = 0.12  # A gesture shows this long after it begins.
_TIME_SLIP_S, _DIRECTION_SLIP_RAD, _CENTRE_SLIP_SPANS = 0.025, 0.1, 0.25
_HALF_RATE_SHARE, _CROPPED_SHARE = 0.1, 0.4
_FALSE_YES_WEIGHT = 3.0  # It costs a pile, where a false no costs nothing.
_IGNORED = -1.0


class WaitingLibrary:
    """Each set of clip files has its share of draws. The clips stay in memory as small maps."""

    def __init__(self, clip_sets: Sequence[tuple[Sequence[Path], float]]) -> None:
        self._clip_sets, shares = zip(*clip_sets, strict=True)
        self._shares, self._load = np.array(shares) / sum(shares), functools.cache(_with_maps)

    def draw(self, rng: np.random.Generator) -> "_SlapView":
        clip_set = self._clip_sets[rng.choice(len(self._clip_sets), p=self._shares)]
        return _SlapView(*self._load(clip_set[rng.integers(len(clip_set))]), rng)


def _with_maps(path: Path) -> tuple[WaitingClip, list[Pixels]]:
    clip = load_waiting_clip(path)
    span_px = float(clip.px_per_m) * SPAN_M[1]
    return clip, [table_map(clip.picture(frame), span_px) for frame in range(len(clip.times))]


class _SlapView:
    """One slap, as a camera with another marking, frame rate and picture's edge would show it."""

    def __init__(self, clip: WaitingClip, maps: list[Pixels], rng: np.random.Generator) -> None:
        slap, zoom = rng.integers(len(clip.slaps)), MAP_SPAN_PX / (clip.px_per_m * SPAN_M[1])
        t, direction, self.gesture_from = clip.slaps[slap].tolist()
        self.t, self.times = t + rng.normal(0, _TIME_SLIP_S), clip.times
        step = 2 if rng.random() < _HALF_RATE_SHARE and np.diff(clip.times)[0] < 0.036 else 1
        self._frames = np.arange(rng.integers(step), len(maps), step)
        pile, size = clip.pile * zoom, np.array(maps[0].shape[1::-1])
        kept = rng.uniform(0.65, 1, (2, 2)) if rng.random() < _CROPPED_SHARE else np.ones((2, 2))
        first = np.round(pile * (1 - kept[0])).astype(int)
        last = np.round(pile + (size - pile) * kept[1]).astype(int)
        self._maps, self._window = maps, np.s_[first[1] : last[1], first[0] : last[0]]
        self._approach = Approach(
            pile - first - 0.5 + rng.normal(0, _CENTRE_SLIP_SPANS * MAP_SPAN_PX, 2),
            MAP_SPAN_PX * rng.triangular(0.7, 1, 1.6),
            direction + rng.normal(0, _DIRECTION_SLIP_RAD),
        )
        self._hands = self._approach.places_of(clip.hands[slap] * zoom - first - 0.5)
        self._way, self._rng = rng.choice([-1, 1]), rng
        self.shown = self._approach.shown_by(maps[0][self._window])[:, :: self._way].copy()

    def frame_at(self, t: float) -> int:
        return int(self._frames[np.abs(self.times[self._frames] - t).argmin()])

    def tones(self, frames: Sequence[int]) -> Floats:
        strips = np.stack([self._approach.of(self._maps[each][self._window]) for each in frames])
        strips = np.ascontiguousarray(strips[:, :, :: self._way])
        if self._rng.random() < 0.15:  # Skin may be lighter or darker than any table.
            strips = 255 - strips
        return tones_of(augmented(strips, np.array(frames), self._rng), self.shown)

    def outline(self, frame: int) -> Floats:
        """Returns the part of the hand that is in the picture, at half the size."""
        drawn = np.zeros((LENGTH_PX, WIDTH_PX), np.uint8)
        corners = self._hands[frame][[0, 1, 3, 2]].clip(-500, 500).round().astype(np.int32)
        cv2.polylines(cv2.fillConvexPoly(drawn, corners, (1,)), [corners], True, (1,), 2)
        halved = (WIDTH_PX // 2, LENGTH_PX // 2)
        seen = drawn[:, :: self._way] * self.shown
        return np.asarray(cv2.resize(seen, halved, interpolation=cv2.INTER_AREA)[None], np.float32)

    def waits_at(self, frame: int) -> float:
        """Returns 1 if the hand shows and has begun no gesture, 0 if not, or else _IGNORED."""
        t, cells = self.times[frame], self.outline(frame).sum()
        if t > self.gesture_from + _SETS_OFF_S or cells == 0:
            return 0.0
        return 1.0 if t <= self.gesture_from and cells >= _LEAST_CELLS else _IGNORED


def finder_round(
    finder: WaitingHandFinder, library: WaitingLibrary, rng: np.random.Generator
) -> list[Tensor]:
    examples = []
    for view in (library.draw(rng) for _ in range(BATCH)):
        frames = [view.frame_at(view.t + moment) for moment in FINDER_MOMENTS_S]
        waits, outline = view.waits_at(frames[0]), view.outline(frames[0])
        examples.append((view.tones(frames), view.shown[None], outline, np.float32(waits)))
    tones, shown, outlines, answers = map(_batch, zip(*examples, strict=True))
    outline_logits, logits = finder(tones, shown)
    outline_loss = binary_cross_entropy_with_logits(outline_logits, outlines)
    return [torch.stack([30 * outline_loss, _loss(logits, answers)])]


def checker_round(
    checker: WaitingHandChecker, library: WaitingLibrary, rng: np.random.Generator
) -> list[Tensor]:
    examples: list[tuple[Floats, Floats, Floats, np.float32]] = []
    while len(examples) < 2 * BATCH:
        view = library.draw(rng)
        found, outlined = _finding(view, rng)
        if (outline := view.outline(outlined)).sum() < _LEAST_CELLS:
            continue
        earliest = view.times[0] + CHECKER_STEP_S
        for t in rng.uniform(earliest, max(view.t - 0.8 * WAITS_BEFORE_S, earliest), 2):
            frames = [found, view.frame_at(t), view.frame_at(t - CHECKER_STEP_S)]
            waits = view.waits_at(frames[1]) if view.waits_at(found) == 1 else 0.0
            examples.append((view.tones(frames), view.shown[None], outline, np.float32(waits)))
    *inputs, answers = map(_batch, zip(*examples, strict=True))
    return [_loss(checker(*inputs), answers)[None]]


def _finding(view: _SlapView, rng: np.random.Generator) -> tuple[int, int]:
    """Returns the frame in which the finder is taken to find the hand, and that of its outline.

    It may be wrong: the hand may be in mid-gesture, or out of the picture. No script puts a hand
    down again after its gesture, so the hand before its gesture stands for one that does.
    """
    found = view.frame_at(view.t - WAITS_BEFORE_S)
    if view.gesture_from < math.inf and rng.random() < 0.7:
        found = view.frame_at(rng.uniform(view.times[0], max(view.gesture_from, view.times[0])))
    is_out_of_sight = view.outline(found).sum() == 0 and rng.random() < 0.5
    return found, view.frame_at(view.t - rng.uniform(0.07, 0.17)) if is_out_of_sight else found


def _batch(arrays: Sequence[Floats]) -> Tensor:
    return torch.from_numpy(np.stack(arrays))


def _loss(logits: Tensor, answers: Tensor) -> Tensor:
    weights = (answers == 1) + _FALSE_YES_WEIGHT * (answers == 0)
    return binary_cross_entropy_with_logits(logits, answers.clamp(min=0), weights)
