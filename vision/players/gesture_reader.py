"""This module turns one player's chances, step by step, into the gestures that they made."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from engine.events import Gesture
from vision.frame import Frame, Image
from vision.players import thresholds as tuned
from vision.players.gesture_spotter import GESTURES, GestureSpotter
from vision.players.motion import StillSpace


@dataclass(frozen=True)
class DueGesture:
    """It says what could show, from one camera, that a player did not make the gesture `name`.

    That is one of the `others` in its place. Or nothing moves in the `cells` where it would be
    made, while the network never gives it the chance `trace`.
    """

    name: str
    others: tuple[str, ...] = ()
    cells: Image | None = None
    trace: float = 0.0


class GestureReader:
    """`hinted_at` is the first moment at which the `due` gesture could not be ruled out."""

    def __init__(self, player: str, spotter: GestureSpotter, due: DueGesture | None = None) -> None:
        self._player, self.spotter, self._due = player, spotter, due
        self._began: dict[str, float] = {}
        self._going_on: dict[str, float] = {}
        self.hinted_at = self._traced_at = math.inf
        self._most_due = 0.0
        spotter.space = StillSpace(due.cells) if due and due.cells is not None else None

    def doubt(self, t: float) -> None:
        self.hinted_at = min(self.hinted_at, t)

    def rules_out(self, slapped_at: float, lag_s: float) -> bool:
        """Did what was seen leave no room for the due gesture before a slap at that time?

        It is not enough that none was seen: the network misses some that are small or half hidden.
        The camera may be `lag_s` behind the one that timed the slap.
        """
        space, due = self.spotter.space, self._due
        if due is None:
            return False
        is_still = space is not None and space.stirred_at > slapped_at - tuned.SLAP_STIRS_S
        return (is_still and self._traced_at >= slapped_at + lag_s) or any(
            self._began.get(name, math.inf) < slapped_at
            and slapped_at - self._going_on[name] < tuned.NO_TIME_TO_CORRECT_S
            for name in due.others
        )

    def process(self, frame: Frame) -> list[Gesture]:
        made, due = [], self._due.name if self._due else ""
        for t, answers in self.spotter.process(frame):
            chances = {name: answers[name] for name in GESTURES if name in answers}
            self._most_due = max(self._most_due, chances.get(due, 0.0))
            if self._most_due >= tuned.HINT_CHANCE:
                self.doubt(t)
            if self._due and self._most_due >= self._due.trace:
                self._traced_at = min(self._traced_at, t)
            for name, chance in chances.items():
                is_new = t - self._going_on.get(name, -math.inf) > tuned.SAME_GESTURE_S
                is_seen = self._is_seen(name, chances)
                if is_new and is_seen:
                    made.append(Gesture(max(t, 0.0), self._player, name))
                    self._began[name] = t
                if is_seen or (not is_new and chance >= tuned.OVER_CHANCE):
                    self._going_on[name] = t
        return made

    def _is_seen(self, name: str, chances: Mapping[str, float]) -> bool:
        """A wrong gesture can cost a pile, so it must be far likelier than the due one ever was."""
        chance = chances[name]
        if self._due and name == self._due.name:
            return chance >= tuned.DUE_CHANCE
        if chance < max(tuned.SEEN_CHANCE, *chances.values()):
            return False
        if self._due is None:
            return True
        is_likelier = chance >= tuned.WRONG_ODDS * self._most_due * (1 - chance)
        return is_likelier and name in self._due.others and self.hinted_at == math.inf
