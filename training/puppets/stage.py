"""The stage lays the cut-outs on a table, frame by frame, with their shadows and blur."""

import cmath
import math
from collections.abc import Sequence

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from training.puppets import cut_outs
from training.puppets.puppet import Puppet, PuppetPose

SIDE_PX = 132
_BLUR_STEP_PX = 1.6
_MOST_SAMPLES = 8


class PuppetStage:
    def __init__(self, rng: np.random.Generator, px_per_mm: float) -> None:
        self._px_per_mm = px_per_mm
        self._table = cv2.cvtColor(
            cut_outs.table(rng, SIDE_PX).astype(np.uint8), cv2.COLOR_BGR2BGRA
        )
        self._exposure_s = rng.choice([0.002, 0.008, 0.016, 0.022, 0.03])
        self._growth = rng.uniform(0, 0.3)  # a raised thing is nearer to the camera
        self.shows_height = self._growth > 0.07
        self._shadow_depth = rng.choice([0, 0.15, 0.3, 0.5])
        self._shadow_mm = cmath.rect(rng.uniform(3, 30), rng.uniform(0, math.tau))
        self._shadow_px = int(rng.choice([1, 3, 5, 9]))
        self._drawn: dict[Puppet, tuple[object, Pixels, Pixels]] = {}
        self._laid: list[tuple[object, Pixels]] = []

    def picture_at(self, t: float, cards: Sequence[Puppet], arms: Sequence[Puppet]) -> Pixels:
        puppets = [card for card in cards if card.appears <= t < card.vanishes]
        puppets += sorted(arms, key=lambda arm: arm.layer_at(t))
        canvas = self._table
        for level, puppet in enumerate(puppets):
            state = (
                puppet,
                puppet.at(t - self._exposure_s / 2),
                puppet.at(t + self._exposure_s / 2),
            )
            # All that lies beneath the lowest moving thing is as it was in the last frame.
            if level >= len(self._laid) or self._laid[level][0] != state:
                if self._drawn.get(puppet, (None,))[0] != state:
                    self._drawn[puppet] = (state, *self._draw(puppet, t, *state[1:]))
                _, colours, through = self._drawn[puppet]
                laid = cv2.add(cv2.multiply(canvas, through, scale=1 / 255), colours)
                self._laid[level:] = [(state, laid)]
            canvas = self._laid[level][1]
        return cv2.cvtColor(canvas, cv2.COLOR_BGRA2BGR)

    def _draw(
        self, puppet: Puppet, t: float, opens: PuppetPose, closes: PuppetPose
    ) -> tuple[Pixels, Pixels]:
        """Returns the puppet's colours, and how much it and its shadow let through."""
        smear_px = abs(closes.place - opens.place) * self._px_per_mm
        count = min(1 + int(smear_px / _BLUR_STEP_PX), _MOST_SAMPLES)
        moments = t + self._exposure_s * ((np.arange(count) + 0.5) / count - 0.5)
        colours = self._warp(puppet, moments[0])
        for done, moment in enumerate(moments[1:], start=2):
            colours = cv2.addWeighted(
                colours, 1 - 1 / done, self._warp(puppet, moment), 1 / done, 0
            )
        cover = cv2.extractChannel(colours, 3)
        height = (0.1 if puppet.shoulder is None else 0.7) + 2 * opens.lift
        shift = self._shadow_mm * height * self._px_per_mm
        shadow = cv2.warpAffine(cover, _matrix(1, 1j, shift), cover.shape, flags=cv2.INTER_NEAREST)
        shadow = cv2.blur(shadow, (self._shadow_px, self._shadow_px))
        light = cv2.convertScaleAbs(shadow, alpha=-self._shadow_depth, beta=255)
        return colours, cv2.merge([cv2.multiply(255 - cover, light, scale=1 / 255)] * 4)

    def _warp(self, puppet: Puppet, t: float) -> Pixels:
        pose = puppet.at(t)
        heading = 0.0 if puppet.shoulder is None else cmath.phase(pose.place - puppet.shoulder)
        turn = cmath.rect(1 + self._growth * pose.lift, heading + pose.angle)
        across, down = turn * max(math.sin(abs(pose.face) * math.pi / 2), 0.05), turn * 1j
        place = pose.place * self._px_per_mm + complex(SIDE_PX, SIDE_PX) / 2
        corner = place - across * puppet.pivot.real - down * puppet.pivot.imag
        picture = puppet.pictures[1 if pose.face < 0 else puppet.look_at(t)]
        return cv2.warpAffine(picture, _matrix(across, down, corner), (SIDE_PX, SIDE_PX))


def _matrix(across: complex, down: complex, corner: complex) -> Floats:
    columns = np.array([across, down, corner])
    return np.array([columns.real, columns.imag])
