"""This module says whose flinch it was, unless that arm was on its way to a slap or a flip."""

import math
from collections import deque

from engine.events import Flinch
from vision.table.slaps import thresholds as tuned
from vision.table.spotting.moves import FLINCH_DRAWN_AFTER_S, Kind, Move
from vision.table.spotting.seats import Seats

STARTS_BEFORE_S = FLINCH_DRAWN_AFTER_S + tuned.LUNGE_S
_REMEMBERED_MOVES = 24


class FlinchSorter:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._waiting: list[Move] = []
        self._explained: deque[Move] = deque(maxlen=_REMEMBERED_MOVES)

    @property
    def earliest(self) -> float:
        return min((move.t - STARTS_BEFORE_S for move in self._waiting), default=math.inf)

    def add(self, flinch: Move) -> None:
        if flinch.weight >= tuned.LEAST_FLINCH_WEIGHT and flinch.t >= STARTS_BEFORE_S:
            self._waiting.append(flinch)

    def explain(self, move: Move) -> None:
        if move.is_clear:
            self._explained.append(move)

    def rules_out(self, other: Move) -> bool:
        """Returns whether that flip or slap was more likely a flinch."""
        enough = min(other.weight, tuned.SURE_FLINCH_WEIGHT)
        seen = (*self._waiting, *(move for move in self._explained if move.kind is Kind.FLINCH))
        return any(move.weight >= enough and _is_same_move(move, other) for move in seen)

    def due(self, settled: float) -> list[Flinch]:
        """No flip or slap before `settled` is still to come."""
        flinches = []
        while self._waiting and self._waiting[0].t < settled:
            move = self._waiting.pop(0)
            player, chance = self._seats.likeliest(move)
            if player and not any(_is_same_move(move, other) for other in self._explained):
                confidence = round(min(move.weight, chance), 2)
                flinches.append(Flinch(move.t - STARTS_BEFORE_S, player, confidence))
                self._explained.append(move)
        return flinches


def _is_same_move(one: Move, other: Move) -> bool:
    return abs(one.t - other.t) < tuned.SAME_MOVE_S and one.angle_to(other) < tuned.SAME_MOVE_RAD
