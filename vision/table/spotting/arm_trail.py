"""This module follows a flipping arm back to where it set off, by what moved in the picture."""

from collections import deque
from dataclasses import replace

import numpy as np

from vision.frame import Image
from vision.numerics import chance
from vision.table.spotting import thresholds as tuned
from vision.table.spotting.moves import Move, round_bell
from vision.table.spotting.polar import ANGLES, RADII_SPANS, unroll
from vision.table.spotting.tones import BLACK_LEVELS

_KEPT_S = 5.0  # A flip may be reported this late.


class ArmTrail:
    def __init__(self) -> None:
        self._overviews: deque[tuple[float, Image]] = deque()

    def add(self, t: float, overview: Image) -> None:
        self._overviews.append((t, overview))
        while t - self._overviews[0][0] > _KEPT_S:
            self._overviews.popleft()

    def followed(self, flip: Move) -> Move:
        """Returns the flip, with the chance that a right arm made it.

        A hand fetches its card from in front of the body, and its arm then reaches from the
        shoulder. So the movement swings round the pile, one way for each arm.
        """
        fetch = self._angle_from(flip, *tuned.FETCH_S, tuned.FETCH_FROM_SPANS)
        reach = self._angle_from(flip, *tuned.REACH_S, tuned.REACH_FROM_SPANS)
        if fetch is None or reach is None:
            return flip
        right = float(chance(np.array((fetch - reach) / tuned.SWING_RAD_AN_E)))
        return replace(flip, right=0.5 + tuned.SWING_TRUST * (right - 0.5))

    def guessed(self, flip: Move) -> Move | None:
        """Returns a flip that the network did not see, from wherever anything moved then."""
        moved = self._movement(
            flip.t + tuned.FETCH_S[1], flip.t + tuned.REACH_S[1], tuned.REACH_FROM_SPANS
        )
        if moved.sum() < tuned.LEAST_MOVEMENT:
            return None
        chances = moved / moved.sum() + tuned.UNSEEN_ARM_ODDS / len(moved)
        blob = chances ** (1 / tuned.SHARPENING)
        return replace(flip, by_direction=blob / blob.sum())

    def _angle_from(self, flip: Move, start: float, end: float, spans: float) -> float | None:
        """Returns how far clockwise of the flip's direction the movement near that was."""
        aside = np.angle(np.exp(1j * (ANGLES - flip.direction)))
        moved = self._movement(flip.t + start, flip.t + end, spans)
        moved = moved * round_bell(aside, tuned.TRAIL_RAD)
        return float(moved @ aside / moved.sum()) if moved.sum() > tuned.LEAST_MOVEMENT else None

    def _movement(self, start: float, end: float, spans: float) -> Image:
        """Returns how much moved in each direction, beyond so many spans from the pile."""
        pictures = [unroll(each) for t, each in self._overviews if start <= t <= end]
        if len(pictures) < 2:
            return np.zeros_like(ANGLES)
        tones = np.log(np.array(pictures)[:, :, spans < RADII_SPANS] + np.float32(BLACK_LEVELS))
        changes = np.abs(np.diff(tones, axis=0)).max(axis=3) - tuned.NOISE_RATIO
        return np.asarray(changes.clip(0, tuned.FULL_RATIO).sum(axis=(0, 2)))
