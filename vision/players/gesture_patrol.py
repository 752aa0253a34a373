"""The patrol watches every seat for every gesture, all the time. That is too dear for a game."""

import math
from collections.abc import Sequence

from engine.events import Gesture
from vision.frame import Frame
from vision.players import thresholds as tuned
from vision.players.gesture_reader import GestureReader
from vision.players.gesture_spotter import BodySpotter
from vision.players.player_camera import PlayerCamera


class GesturePatrol:
    def __init__(self, views: Sequence[PlayerCamera]) -> None:
        self._views, self._now = views, 0.0
        self._readers: dict[tuple[int, str], GestureReader] = {}
        self._found_at: dict[tuple[int, str], float] = {}
        self._latest: dict[tuple[str, str], tuple[int, float]] = {}

    @property
    def settled(self) -> float:
        spotters = (reader.spotter for reader in self._readers.values())
        return max(min((each.settled for each in spotters), default=math.inf), self._now - 1)

    def process(self, frame: Frame) -> list[Gesture]:
        """`frame` is as its `PlayerCamera` keeps it."""
        self._now, made = frame.t, []
        for player in self._views[frame.camera].camera.seats:
            seat = (frame.camera, player)
            if frame.t - self._found_at.get(seat, -math.inf) >= tuned.FIND_EVERY_S:
                self._found_at[seat] = frame.t
                self._follow(player, frame)
            if reader := self._readers.get(seat):
                made += [each for each in reader.process(frame) if self._is_new(each, frame.camera)]
        return made

    def _follow(self, player: str, frame: Frame) -> None:
        view, seat = self._views[frame.camera], (frame.camera, player)
        person = view.find(player, frame, again_s=tuned.FIND_EVERY_S)
        old = self._readers[seat].spotter if seat in self._readers else None
        if isinstance(old, BodySpotter):
            was, now = old.stance, person.stance if person and person.is_clear else old.stance
            old.follow(was if was.is_near(now, tuned.MOVED_M, tuned.MOVED_GROWTH) else now)
        elif (new := view.spotter(player, frame)) and type(new) is not type(old):
            self._readers[seat] = GestureReader(player, new)

    def _is_new(self, made: Gesture, camera: int) -> bool:
        other, t = self._latest.get((made.player, made.gesture), (camera, -math.inf))
        self._latest[made.player, made.gesture] = camera, made.t
        return other == camera or abs(made.t - t) > tuned.TWO_VIEWS_S
