"""This module says where the simulator's hands are in a picture, and which of them were found."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bench.common.mediapipe_hands import FoundHand
from simulator.motion.choreography import Choreography
from simulator.optics.camera import PinholeCamera

NEAR_IN_HANDS = 0.5
_TIP, _WRIST = 0, 3


class TrueHand(NamedTuple):
    """Its places are pixels, as complex numbers. `shown` is the share of it in the picture."""

    player: str
    slaps: bool
    tip: complex
    wrist: complex
    shown: float

    @property
    def middle(self) -> complex:
        return (self.tip + self.wrist) / 2


def true_hands(choreography: Choreography, camera: PinholeCamera, t: float) -> list[TrueHand]:
    hands, size = [], (camera.width, camera.height)
    for hand in choreography.hands:
        ends = camera.project(hand.arm.landmarks(hand.track.at(t))[[_TIP, _WRIST]])
        if camera.mirrors:
            ends[:, 0] = camera.width - ends[:, 0]
        along = np.linspace(ends[0], ends[1], 50)
        shown = float(((along >= 0) & (along < size)).all(axis=1).mean())
        slaps = hand.arm is hand.player.slapping_arm
        hands.append(TrueHand(hand.player.name, slaps, complex(*ends[0]), complex(*ends[1]), shown))
    return hands


def matched(found: FoundHand, hands: Sequence[TrueHand]) -> int | None:
    """Returns the number of the hand that was found, or None for a false one."""
    apart = [abs(found.middle - hand.middle) / abs(hand.tip - hand.wrist) for hand in hands]
    return int(np.argmin(apart)) if min(apart) < NEAR_IN_HANDS else None
