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
from vision.waiting.special_race import SpecialRace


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
        self._race: SpecialRace | None = None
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
        events, check = self._watch_players(last), self._check
        self._check = self._race = None
        return [*events, *check.catch_up(self._now), *check.break_off()] if check else events

    def _watch_players(self, seen: list[Observation]) -> list[Observation]:
        events: list[Observation] = []
        for event in seen:
            events += self._slapped(event) if isinstance(event, Slap) else [event]
            if isinstance(event, Flip) and not event.counted:
                events += self._flipped(event)
            elif isinstance(event, Gather):
                events += self._check.break_off() if self._check else ()
                self._check = self._race = None
        return events

    def _slapped(self, slap: Slap) -> list[Observation]:
        slaps = self._race.marked(slap, self._views[0].since(0)) if self._race else [slap]
        if self._check is None:
            return [*slaps]
        events = [*slaps, *self._check.catch_up(self._now)]
        return [*events, *(again for each in slaps for again in self._check.slapped(each))]

    def _flipped(self, flip: Flip) -> list[Observation]:
        events: list[Observation] = []
        gesture, seconds = self._duties.specials.get(flip.card or ""), self._duties.race_seconds
        # A special card that is flipped into a race by momentum asks for no gesture of its own.
        is_racing = self._race is not None and flip.t < self._race.ends
        is_sure = flip.confidence >= tuned.SURE_CARD_CONFIDENCE
        if gesture and is_sure and not is_racing:
            pile = self._table.pile_place if self._table else None
            self._race = pile and SpecialRace(flip.t, gesture, seconds, pile)
            if not self._patrol:
                events += self._check.break_off() if self._check else ()
                self._check = GestureCheck(flip, gesture, seconds, self._views)
        if self._duties.looks_for_peeks:
            peeks = (find_peek(flip, view) for view in reversed(self._views))
            events += islice(filter(None, peeks), 1)
        return events
