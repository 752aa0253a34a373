"""All the cameras act as one detector: cards and slaps wake the watch on the players."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from engine.events import Flip, Gather, Observation, Slap
from vision.frame import Camera, Frame
from vision.players import thresholds as tuned
from vision.players.gesture_check import GestureCheck
from vision.players.gesture_patrol import GesturePatrol
from vision.players.peeks import find_peek
from vision.players.player_camera import PlayerCamera, as_kept, chests_of
from vision.players.pose import PoseFinder
from vision.table.watcher import TableWatcher


@dataclass(frozen=True)
class Duties:
    """`specials` gives each special card's gesture. `sees_all` watches for them without a card."""

    specials: Mapping[str, str]
    race_seconds: float
    looks_for_peeks: bool
    sees_all: bool = False


class CameraSet:
    """Nothing earlier than `settled` is still to be reported, but for peeks in a game.

    A peek is found only by its flip, and no other ruling should wait that long.
    """

    def __init__(
        self, cameras: Sequence[Camera], table: TableWatcher | None, duties: Duties
    ) -> None:
        self._table, self._duties, self._now = table, duties, 0.0
        self._is_on = bool(duties.specials or duties.looks_for_peeks or duties.sees_all)
        self._finder: PoseFinder | None = None
        self._check: GestureCheck | None = None
        self._use_cameras(cameras)

    @property
    def settled(self) -> float:
        table = self._table.settled if self._table else self._now
        if self._patrol:
            peeks = table - tuned.LOOKS_BACK_S * bool(self._finder)
            return max(min(peeks, self._patrol.settled), 0.0)
        return min(table, self._check.settled if self._check else math.inf)

    def uses(self, camera: int) -> bool:
        has_seats = camera < len(self._views) and bool(self._views[camera].camera.seats)
        return camera == 0 or (self._is_on and has_seats)

    def prefetch(self, frame: Frame) -> Frame | None:
        """Begin on a frame ahead of its turn, and return as much of it as `process` will need."""
        if self._table and frame.camera == 0 and not self._table.prefetch(frame):
            return None
        return as_kept(frame)

    def send_ahead(self) -> None:
        if self._table:
            self._table.send_ahead()

    def process(self, frame: Frame) -> list[Observation]:
        self._now, events = max(self._now, frame.t), list[Observation]()
        kept = self._views[frame.camera].add(frame) if self._is_on else None
        if self._patrol and kept:
            events += self._patrol.process(kept)
        if self._table and frame.camera == 0:
            events += self._watch_players(self._table.process(frame))
        return [*events, *(self._check.catch_up(self._now) if self._check else ())]

    def rearrange(self, cameras: Sequence[Camera]) -> list[Observation]:
        """The seats or the pile have moved. Returns what was still held back."""
        events = self._flush(self._table.rearrange(cameras[0]) if self._table else [])
        self._use_cameras(cameras)
        return events

    def finish(self) -> list[Observation]:
        """The picture has ended or broken off: return what was still held back."""
        events = self._flush(self._table.finish() if self._table else [])
        self._use_cameras([view.camera for view in self._views])
        return events

    def _use_cameras(self, cameras: Sequence[Camera]) -> None:
        if self._is_on and self._finder is None and any(map(chests_of, cameras)):
            self._finder = PoseFinder()
        self._views = [PlayerCamera(camera, self._finder) for camera in cameras]
        self._patrol = GesturePatrol(self._views) if self._duties.sees_all else None

    def _flush(self, last: list[Observation]) -> list[Observation]:
        events, check, self._check = self._watch_players(last), self._check, None
        return [*events, *check.catch_up(self._now), *check.break_off()] if check else events

    def _watch_players(self, seen: list[Observation]) -> list[Observation]:
        events = list(seen)
        for event in seen:
            if isinstance(event, Slap) and self._check:
                events += self._check.catch_up(self._now)
                events += self._check.slapped(event)
            elif isinstance(event, Flip) and not event.counted:
                events += self._flipped(event)
            elif isinstance(event, Gather) and self._check:
                events += self._check.break_off()
                self._check = None
        return events

    def _flipped(self, flip: Flip) -> list[Observation]:
        events: list[Observation] = []
        gesture = self._duties.specials.get(flip.card or "")
        if gesture and flip.confidence >= tuned.SURE_CARD_CONFIDENCE and not self._patrol:
            events += self._check.break_off() if self._check else ()
            self._check = GestureCheck(flip, gesture, self._duties.race_seconds, self._views)
        if self._duties.looks_for_peeks:
            peeks = (find_peek(flip, view) for view in reversed(self._views))
            events += islice(filter(None, peeks), 1)
        return events
