"""Turns one player's chances, step by step, into the gestures that they have made."""

import math

from engine.events import Gesture
from vision.frame import Frame
from vision.gesture_spotter import GESTURES, GestureSpotter

_SEEN_CHANCE, _OVER_CHANCE = 0.5, 0.15
_HINT_CHANCE = 0.05
_SAME_GESTURE_S = 0.45  # a chance that dips for less than this is one gesture going on


class GestureReader:
    """`hinted` has the first moment at which each gesture could not be ruled out."""

    def __init__(self, player: str, spotter: GestureSpotter) -> None:
        self._player, self.spotter = player, spotter
        self._going_on: dict[str, float] = {}
        self.hinted: dict[str, float] = {}

    def process(self, frame: Frame) -> list[Gesture]:
        made = []
        for t, answers in self.spotter.process(frame):
            chances = {name: answers[name] for name in GESTURES if name in answers}
            for name, chance in chances.items():
                if chance >= _HINT_CHANCE:
                    self.hinted.setdefault(name, t)
                is_new = t - self._going_on.get(name, -math.inf) > _SAME_GESTURE_S
                if is_new and chance >= _SEEN_CHANCE and chance == max(chances.values()):
                    made.append(Gesture(max(t, 0.0), self._player, name))
                    self._going_on[name] = t
                elif not is_new and chance >= _OVER_CHANCE:
                    self._going_on[name] = t
        return made
