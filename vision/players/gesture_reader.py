"""Turns one player's chances, step by step, into the gestures that they have made."""

import math

from engine.events import Gesture
from vision.frame import Frame
from vision.players.gesture_spotter import GESTURES, GestureSpotter

# Most other movements of real people stay under this, and nine simulated gestures in ten pass it.
_SEEN_CHANCE, _OVER_CHANCE = 0.85, 0.15
# The network learnt among fidgets. After its card, a gesture is far likelier than it thinks.
_DUE_CHANCE, _HINT_CHANCE = 0.1, 0.02
_SAME_GESTURE_S = 0.45  # a chance that dips for less than this is one gesture going on


class GestureReader:
    """`hinted` is the first moment at which the `due` gesture could not be ruled out."""

    def __init__(self, player: str, spotter: GestureSpotter, due: str | None = None) -> None:
        self._player, self.spotter, self._due = player, spotter, due
        self._going_on: dict[str, float] = {}
        self.hinted = math.inf

    def doubt(self, t: float) -> None:
        self.hinted = min(self.hinted, t)

    def process(self, frame: Frame) -> list[Gesture]:
        made = []
        for t, answers in self.spotter.process(frame):
            chances = {name: answers[name] for name in GESTURES if name in answers}
            for name, chance in chances.items():
                if name == self._due and chance >= _HINT_CHANCE:
                    self.doubt(t)
                is_seen = chance >= _SEEN_CHANCE and chance == max(chances.values())
                is_new = t - self._going_on.get(name, -math.inf) > _SAME_GESTURE_S
                if is_new and (is_seen or (name == self._due and chance >= _DUE_CHANCE)):
                    made.append(Gesture(max(t, 0.0), self._player, name))
                    self._going_on[name] = t
                elif not is_new and chance >= _OVER_CHANCE:
                    self._going_on[name] = t
        return made
