"""Finds which gestures can be checked at each seat, and runs their practice during set-up."""

import threading
from dataclasses import replace

from models import ModelError
from referee.devices.clock import now
from referee.devices.device_set import DeviceSet
from referee.devices.feed import Feed, FeedItem
from referee.errors import Warn
from referee.games.tacocat.live.draft import TacoCatDraft
from referee.live.inbox import Inbox
from vision.frame import Camera, Frame
from vision.players.gesture_patrol import GesturePatrol
from vision.players.gesture_spotter import GESTURES
from vision.players.player_camera import PlayerCamera, chests_of
from vision.players.pose import PoseFinder

_LOOK_EVERY_S, _SEARCH_EVERY_S, _PULSE_S = 1.0, 3.0, 0.1
_WAITING_FRAMES = 60


class GestureSetup:
    """`checkable` and `practised` list gestures for each seat. They may be read at any time."""

    def __init__(self, devices: DeviceSet, warn: Warn) -> None:
        self._devices, self._warn = devices, warn
        self._inbox: Inbox[Frame] = Inbox(_WAITING_FRAMES)
        self._wanted: list[Camera] = []
        self._player_cameras: list[PlayerCamera] = []
        self._finder: PoseFinder | None = None
        self._patrol: GesturePatrol | None = None
        self._is_closed = self.is_practising = False
        self.checkable: list[list[str]] = []
        self.practised: list[list[str]] = []
        self._seats = 0
        self._thread = threading.Thread(target=self._run, name="gestures", daemon=True)
        self._thread.start()

    def look_at(self, draft: TacoCatDraft | None) -> None:
        """With None it rests. Seats go by number, since names may still be missing."""
        numbers = [str(seat) for seat in range(len(draft.names))] if draft else []
        self._seats = len(numbers)
        self._wanted = draft.cameras(len(self._devices.cameras), numbers) if draft else []

    def begin_practice(self) -> None:
        self.practised, self.is_practising = [[] for _ in self.practised], True
        self._devices.listener = self._receive

    def end_practice(self) -> None:
        if self.is_practising:
            self.is_practising, self._devices.listener = False, None

    def _receive(self, feed: Feed, item: FeedItem) -> None:
        cameras = self._devices.cameras
        if isinstance(item, Frame) and feed in cameras:
            self._inbox.put(replace(item, camera=cameras.index(feed)), 1)

    def close(self) -> None:
        self._is_closed = True
        self._thread.join()

    def _run(self) -> None:
        look_at = 0.0
        try:
            while not self._is_closed:
                frame = self._inbox.take(_PULSE_S)
                wanted, watched = self._wanted, [each.camera for each in self._player_cameras]
                if wanted != watched or self._seats != len(self.practised):
                    self._rearrange(wanted)
                    look_at = 0.0
                if frame and self.is_practising:
                    self._practise(frame)
                elif not self.is_practising and now() > look_at:
                    self._patrol, look_at = None, now() + _LOOK_EVERY_S
                    self._look()
        except ModelError as error:
            self._warn(str(error))

    def _rearrange(self, cameras: list[Camera]) -> None:
        if self._finder is None and any(map(chests_of, cameras)):
            self._finder = PoseFinder()
        self._player_cameras = [PlayerCamera(camera, self._finder) for camera in cameras]
        self._patrol = None
        self.practised = [[] for _ in range(self._seats)]

    def _look(self) -> None:
        seeing = []
        for watched, feed in zip(self._player_cameras, self._devices.cameras, strict=False):
            if not feed.fault and (picture := feed.picture):
                seeing.append(watched)
                if frame := watched.add(picture):
                    for seat in watched.camera.seats:
                        watched.find(seat, frame, _SEARCH_EVERY_S)
        self.checkable = [
            [name for name in GESTURES if any(name in each.checkable(str(seat)) for each in seeing)]
            for seat in range(len(self.practised))
        ]

    def _practise(self, frame: Frame) -> None:
        if frame.camera >= len(self._player_cameras):
            return
        self._patrol = self._patrol or GesturePatrol(self._player_cameras)
        kept = self._player_cameras[frame.camera].add(frame)
        for made in self._patrol.process(kept) if kept else ():
            if made.gesture not in (own := self.practised[int(made.player)]):
                own.append(made.gesture)
