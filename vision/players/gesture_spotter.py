"""This module runs a gesture network on one player, at its own pace."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import numpy as np

from models.runtime.onnx import open_session
from vision.frame import Frame, Image
from vision.numerics import chance
from vision.players.body_input import STEPS_A_POSE, crop_of, mirrored_signs, signs_of
from vision.players.knock_input import KnockPatch
from vision.players.motion import MotionMeter, StillSpace, mirrored_motion
from vision.players.pose import Pose, PoseFinder, Stance
from vision.table.spotting.moves import STEP_S

BODY_FILE, KNOCKS_FILE = (Path(__file__).with_name(f"{name}.onnx") for name in ("body", "knocks"))
GESTURES = ("chest_beat", "knock", "overhead_clap", "belly_rub", "double_clap")
CHEST_BEAT, KNOCK, OVERHEAD_CLAP, BELLY_RUB, DOUBLE_CLAP = GESTURES
HELD, PEEK = "held", "peek"  # a card is held up, and such a card has just been shown
BODY_ANSWERS, KNOCK_ANSWERS = (*GESTURES, HELD, PEEK), (KNOCK,)
GESTURE_DELAY_STEPS = 4  # it answers this late, having seen the beat end
_STEP_SLACK = 0.75  # a frame this near to a step stands for it
_LONGEST_GAP_STEPS = 6

_session = cache(open_session)  # every player's spotter shares one

Answer = tuple[float, Mapping[str, float]]


class GestureSpotter(ABC):
    """It takes frames at any rate, and has answered for all that happened before `settled`.

    If it is given a `space`, it passes on to that each movement that it measures.
    """

    def __init__(self, network: Path, names: tuple[str, ...], first: Frame) -> None:
        self._network, self._names, self._meter = _session(network), names, MotionMeter()
        pasts = self._network.get_inputs()[2:]
        self._states = [{p.name: np.zeros(p.shape, np.float32) for p in pasts} for _ in range(2)]
        self._last, self._crop = first, self._crop_of(first.image)
        self._steps: list[tuple[float, Image]] = []
        self.space: StillSpace | None = None
        self.settled = first.t - GESTURE_DELAY_STEPS * STEP_S

    def process(self, frame: Frame) -> Iterator[Answer]:
        """Yield each moment that it can now answer for, with the chance of each answer."""
        gap = frame.t - self._last.t
        if gap < _STEP_SLACK * STEP_S:
            return
        count, crop = min(round(gap / STEP_S), _LONGEST_GAP_STEPS), self._crop_of(frame.image)
        motion = self._meter.between(self._crop, crop, count)
        for back in reversed(range(count)):
            self._steps.append(step := (frame.t - gap * back / count, motion))
            if self.space:
                self.space.add(*step)
        self._last, self._crop = frame, crop
        while len(self._steps) >= STEPS_A_POSE:
            times, motions = zip(*self._steps[:STEPS_A_POSE], strict=True)
            del self._steps[:STEPS_A_POSE]
            signs = np.array([[self._signs_of(frame.image)] * STEPS_A_POSE])
            logits = self._both_ways(np.array([motions]), signs)
            for t, chances in zip(times, chance(logits).tolist(), strict=True):
                self.settled = t - GESTURE_DELAY_STEPS * STEP_S
                yield self.settled, dict(zip(self._names, chances, strict=False))

    def _both_ways(self, motion: Image, signs: Image) -> Image:
        """It follows the mirror image too, on which its mistakes differ."""
        views, logits = [(motion, signs), (mirrored_motion(motion), self._mirrored(signs))], []
        for (moved, shown), state in zip(views, self._states, strict=True):
            answers, *pasts = self._network.run(None, {"motion": moved, "signs": shown, **state})
            state.update(dict(zip(state, pasts, strict=True)))
            logits.append(answers[0])
        return np.asarray(np.mean(logits, axis=0))

    @abstractmethod
    def _mirrored(self, signs: Image) -> Image: ...

    @abstractmethod
    def _crop_of(self, image: Image) -> Image: ...

    @abstractmethod
    def _signs_of(self, image: Image) -> Image: ...


class BodySpotter(GestureSpotter):
    """It needs a camera that sees the player's body. `poses` are those that it has used.

    Poses are most of its cost. For slow movements, each can be used several times.
    """

    def __init__(
        self, finder: PoseFinder, stance: Stance, first: Frame, uses_a_pose: int = 1
    ) -> None:
        self._finder, self.stance, self._uses_a_pose = finder, stance, uses_a_pose
        self.poses: list[Pose] = []
        super().__init__(BODY_FILE, BODY_ANSWERS, first)

    def follow(self, stance: Stance) -> None:
        """Watch the player at the place to which they have moved."""
        self.stance, self.poses = stance, []
        self._crop = self._crop_of(self._last.image)

    def _mirrored(self, signs: Image) -> Image:
        return mirrored_signs(signs)

    def _crop_of(self, image: Image) -> Image:
        return crop_of(image, self.stance)

    def _signs_of(self, image: Image) -> Image:
        is_due = len(self.poses) % self._uses_a_pose == 0
        self.poses.append(self._finder.find(image, self.stance) if is_due else self.poses[-1])
        return signs_of(self.poses[-1], self.stance)


class KnockSpotter(GestureSpotter):
    """It works from a table camera."""

    def __init__(self, patch: KnockPatch, first: Frame) -> None:
        self._patch = patch
        super().__init__(KNOCKS_FILE, KNOCK_ANSWERS, first)

    def _mirrored(self, signs: Image) -> Image:
        return signs[..., ::-1].copy()

    def _crop_of(self, image: Image) -> Image:
        return self._patch.crop_of(image)

    def _signs_of(self, image: Image) -> Image:
        return self._patch.in_picture
