"""Watches every seat for every gesture, all the time. That is too dear for a game."""

import math
from collections.abc import Sequence

from engine.events import Gesture
from vision.frame import Frame
from vision.players.gesture_reader import GestureReader
from vision.players.gesture_spotter import BodySpotter
from vision.players.player_camera import PlayerCamera

_FIND_EVERY_S = 1.0
_MOVED_M, _GROWN = 0.08, 0.15
_TWO_VIEWS_S = 0.8  # within which two cameras have seen one gesture


class GesturePatrol:
    def __init__(self, lookouts: Sequence[PlayerCamera]) -> None:
        self._lookouts, self._now = lookouts, 0.0
        self._readers: dict[tuple[int, str], GestureReader] = {}
        self._found_at: dict[tuple[int, str], float] = {}
        self._latest: dict[tuple[str, str], tuple[int, float]] = {}

    @property
    def settled(self) -> float:
        spotters = (reader.spotter for reader in self._readers.values())
        return max(min((each.settled for each in spotters), default=math.inf), self._now - 1)

    def process(self, frame: Frame) -> list[Gesture]:
        """`frame` is as its lookout keeps it."""
        self._now, made = frame.t, []
        for player in self._lookouts[frame.camera].camera.seats:
            seat = (frame.camera, player)
            if frame.t - self._found_at.get(seat, -math.inf) >= _FIND_EVERY_S:
                self._found_at[seat] = frame.t
                self._follow(player, frame)
            if reader := self._readers.get(seat):
                made += [each for each in reader.process(frame) if self._is_new(each, frame.camera)]
        return made

    def _follow(self, player: str, frame: Frame) -> None:
        lookout, seat = self._lookouts[frame.camera], (frame.camera, player)
        sitter = lookout.find(player, frame, again_s=_FIND_EVERY_S)
        old = self._readers[seat].spotter if seat in self._readers else None
        if isinstance(old, BodySpotter):
            was, now = old.stance, sitter.stance if sitter and sitter.is_clear else old.stance
            has_moved = math.dist(was.neck, now.neck) > _MOVED_M * was.px_per_m
            has_grown = abs(math.log(now.px_per_m / was.px_per_m)) > _GROWN
            old.follow(now if has_moved or has_grown else was)
        elif (new := lookout.spotter(player, frame)) and type(new) is not type(old):
            self._readers[seat] = GestureReader(player, new)

    def _is_new(self, made: Gesture, camera: int) -> bool:
        other, t = self._latest.get((made.player, made.gesture), (camera, -math.inf))
        self._latest[made.player, made.gesture] = camera, made.t
        return other == camera or abs(made.t - t) > _TWO_VIEWS_S
