"""This module follows a slap back to its card, and says whether its hand stayed on the table."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from models.runtime.onnx import open_session
from vision.frame import Frame, Image
from vision.numerics import chance
from vision.table.view.layout import PilePlace
from vision.waiting import thresholds as tuned
from vision.waiting.approach import (
    CHECKER_STEP_S,
    FINDER_MOMENTS_S,
    MAP_SPAN_PX,
    WAITS_BEFORE_S,
    Approach,
    table_map,
    tones_of,
)

FINDER_FILE, CHECKER_FILE = (Path(__file__).with_name(f"{n}.onnx") for n in ("finder", "checker"))

_session = cache(open_session)


class WaitingHands:
    """It serves one special card, which came to rest at `t` and asks for this `gesture`."""

    def __init__(self, t: float, gesture: str, pile: PilePlace) -> None:
        self._since, self._pile = t, pile
        self._shortest_s, self._still_px = tuned.GESTURE_LIMITS.get(gesture, (0.0, 0.0))
        self._maps: dict[float, Image] = {}

    def has_stayed(self, landed: float, direction: float, frames: Sequence[Frame]) -> bool:
        """Was the hand never out of sight, or busy, for long enough to make the gesture?"""
        if not self._shortest_s or not frames or landed < self._since:
            return False
        seen = self._seen_waiting(landed, direction, frames)
        if not seen or seen[-1] < landed - tuned.LAST_SEEN_S:
            return False
        return bool(np.diff([self._since, *seen]).max() < self._shortest_s)

    def _seen_waiting(
        self, landed: float, direction: float, frames: Sequence[Frame]
    ) -> list[float]:
        """Returns the times at which the hand that landed was seen to wait, the earliest first."""
        times = np.array([frame.t for frame in frames])

        def nearest(moments: Image) -> list[Frame]:
            return [frames[np.abs(times - moment).argmin()] for moment in moments]

        moments = np.add(landed, FINDER_MOMENTS_S)
        setting_off = nearest(moments)
        if np.abs(moments - [each.t for each in setting_off]).max() > tuned.LONGEST_FRAME_S / 2:
            return []
        first = self._map_of(setting_off[0])
        x, y = np.multiply(self._pile.middle, first.shape[1::-1]) - 0.5
        approach = Approach((x, y), MAP_SPAN_PX, direction)
        shown = approach.shown_by(first)

        def tones(chosen: Sequence[Frame]) -> Image:
            return tones_of(np.array([approach.of(self._map_of(each)) for each in chosen]), shown)

        inputs = {"tones": tones(setting_off)[None], "shown": shown[None, None]}
        outline, is_there = map(chance, _session(FINDER_FILE).run(None, inputs))
        if is_there.item() < tuned.FOUND_CHANCE or outline.max() < tuned.OUTLINE_CHANCE:
            return []
        waiting, *_, halfway, _, _ = inputs["tones"].swapaxes(0, 1)
        if _moved_px(halfway, waiting, outline[0, 0]).item() < tuned.SET_OFF_PX:
            return []
        back = np.arange(landed - WAITS_BEFORE_S, self._since - 3 * CHECKER_STEP_S, -CHECKER_STEP_S)
        looks = nearest(back[::-1])
        pairs = [pair for pair in zip(looks[1:], looks, strict=False) if pair[0] is not pair[1]]
        if not pairs:
            return []
        inputs = {
            "tones": np.array([tones([setting_off[0], *pair]) for pair in pairs]),
            "shown": np.tile(shown, (len(pairs), 1, 1, 1)),
            "outline": np.tile(outline.astype(np.float32), (len(pairs), 1, 1, 1)),
        }
        (logits,) = _session(CHECKER_FILE).run(None, inputs)
        moved = _moved_px(inputs["tones"][:, 1], inputs["tones"][:, 2], outline[0, 0])
        waits = (chance(logits) >= tuned.WAITING_CHANCE) & (moved < self._still_px)
        # One look alone may be a mistake, or fall between a hand's going up and its coming down.
        waits &= np.append(True, waits[:-1])
        return [now.t for (now, _), each in zip(pairs, waits, strict=True) if each]

    def _map_of(self, frame: Frame) -> Image:
        if frame.t not in self._maps:
            self._maps[frame.t] = table_map(frame.image, self._pile.span * frame.image.shape[1])
        return self._maps[frame.t]


def _moved_px(now: Image, before: Image, outline: Image) -> Image:
    """Returns about how far the hand's edges moved in each pair of looks, up to a pixel or two.

    This owes nothing to how simulated players make their gestures.
    """
    slope = np.hypot(*np.gradient((now + before) / 2, axis=(2, 3)))
    weights = slope * outline.repeat(2, axis=0).repeat(2, axis=1)
    change, edges = ((weights * each).sum(axis=(1, 2, 3)) for each in (abs(now - before), slope))
    return np.asarray(change / (edges + 1e-6))
