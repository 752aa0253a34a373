"""This module turns one player's chances, step by step, into the gestures that they made."""

import math

from engine.events import Gesture
from vision.frame import Frame
from vision.players import thresholds as tuned
from vision.players.gesture_spotter import GESTURES, GestureSpotter


class GestureReader:
    """`hinted_at` is the first moment at which the `due` gesture could not be ruled out."""

    def __init__(self, player: str, spotter: GestureSpotter, due: str | None = None) -> None:
        self._player, self.spotter, self._due = player, spotter, due
        self._going_on: dict[str, float] = {}
        self.hinted_at = math.inf

    def doubt(self, t: float) -> None:
        self.hinted_at = min(self.hinted_at, t)

    def process(self, frame: Frame) -> list[Gesture]:
        made = []
        for t, answers in self.spotter.process(frame):
            chances = {name: answers[name] for name in GESTURES if name in answers}
            for name, chance in chances.items():
                if name == self._due and chance >= tuned.HINT_CHANCE:
                    self.doubt(t)
                is_seen = chance >= tuned.SEEN_CHANCE and chance == max(chances.values())
                is_new = t - self._going_on.get(name, -math.inf) > tuned.SAME_GESTURE_S
                if is_new and (is_seen or (name == self._due and chance >= tuned.DUE_CHANCE)):
                    made.append(Gesture(max(t, 0.0), self._player, name))
                    self._going_on[name] = t
                elif not is_new and chance >= tuned.OVER_CHANCE:
                    self._going_on[name] = t
        return made
