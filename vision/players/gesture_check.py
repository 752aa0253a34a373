"""From a special card on, each player is watched until they make its gesture or time is up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.events import Flip, Gesture, Observation, Slap, Watching
from vision.frame import Frame
from vision.players import thresholds as tuned
from vision.players.gesture_reader import GestureReader
from vision.players.gesture_spotter import BodySpotter
from vision.players.player_camera import PlayerCamera

_AFTER_THE_CARD_S = 0.001  # so that the rules meet the card first


@dataclass
class _WatchedPlayer:
    view: PlayerCamera
    reader: GestureReader
    fed_to: float
    is_on_trust: bool = False
    lost_at: float = math.inf
    made_at: float = math.inf
    slapped_at: float = math.inf

    @property
    def lag_s(self) -> float:
        """Returns how far its camera may be behind the one that times the slaps."""
        return tuned.SURELY_BEFORE_S if self.view.camera.pile else tuned.CAMERA_LAG_S


class GestureCheck:
    """It takes anyone off the list of those watched who may have made the gesture unseen."""

    def __init__(
        self, flip: Flip, gesture: str, seconds: float, views: Sequence[PlayerCamera]
    ) -> None:
        self._flip, self._gesture, self._ends = flip, gesture, flip.t + seconds
        self._watches: dict[str, _WatchedPlayer] = {}
        self._told: tuple[str, ...] | None = None
        self._now = flip.t
        began = flip.t - tuned.SHOWS_BEFORE_S
        # Room cameras come last in the table file, and see most.
        for view in reversed(views):
            frames = view.since(began)
            if frames and frames[0].t < began + tuned.LONGEST_STALL_S:
                for player in view.camera.seats:
                    if player not in self._watches or self._watches[player].is_on_trust:
                        self._watch(player, view, frames[0])

    @property
    def settled(self) -> float:
        busy = (watch for watch in self._watches.values() if self._is_busy(watch))
        return min((watch.reader.spotter.settled for watch in busy), default=math.inf)

    def catch_up(self, now: float) -> list[Observation]:
        """Read the frames that have come since the last call."""
        events: list[Observation] = []
        if self._told is None:
            self._told = tuple(self._watches)
            events += [Watching(self._flip.t + _AFTER_THE_CARD_S, self._told)] * bool(self._told)
        self._now = now
        for watch in self._watches.values():
            if self._is_busy(watch):
                events += self._read(watch)
        return [*events, *self._doubts()]

    def slapped(self, slap: Slap) -> list[Slap]:
        """Returns the arm's second landing, if only that came after the gesture."""
        watch, seen = self._watches.get(slap.player), slap.evidence
        if watch is None or slap.t < self._flip.t:
            return []
        if seen and seen.again and slap.t + watch.lag_s < watch.made_at < seen.again:
            again = replace(seen, seen=seen.again, again=None, hovered=0.0)
            return [replace(slap, t=seen.again, error=seen.seen_error, evidence=again)]
        watch.slapped_at = slap.t
        return []

    def break_off(self) -> list[Observation]:
        """Nothing more will be seen of this race."""
        for watch in self._watches.values():
            if self._is_busy(watch):
                watch.lost_at = min(watch.lost_at, watch.reader.spotter.settled)
        return self._doubts()

    def _watch(self, player: str, view: PlayerCamera, first: Frame) -> None:
        """Someone who is no longer clear is watched where they were, but taken on trust."""
        as_they_were = self._reader(player, view, first)
        view.find(player, first)
        if reader := self._reader(player, view, first):
            self._watches[player] = _WatchedPlayer(view, reader, first.t)
        elif as_they_were:
            as_they_were.doubt(first.t)
            self._watches[player] = _WatchedPlayer(view, as_they_were, first.t, is_on_trust=True)

    def _reader(self, player: str, view: PlayerCamera, first: Frame) -> GestureReader | None:
        is_checkable = self._gesture in view.checkable(player)
        spotter = view.spotter(player, first) if is_checkable else None
        return GestureReader(player, spotter, self._gesture) if spotter else None

    def _is_busy(self, watch: _WatchedPlayer) -> bool:
        return min(watch.made_at, watch.lost_at) == math.inf and watch.fed_to < self._ends

    def _read(self, watch: _WatchedPlayer) -> list[Gesture]:
        events, spotter = [], watch.reader.spotter
        for frame in watch.view.since(math.nextafter(watch.fed_to, math.inf)):
            if frame.t - watch.fed_to > tuned.LONGEST_STALL_S or not self._is_busy(watch):
                break
            watch.fed_to = frame.t
            for made in watch.reader.process(frame):
                events.append(replace(made, t=max(made.t, self._flip.t + 2 * _AFTER_THE_CARD_S)))
                watch.made_at = made.t if made.gesture == self._gesture else watch.made_at
        poses = spotter.poses if isinstance(spotter, BodySpotter) else []
        if sum(pose.presence < tuned.HIDDEN_PRESENCE for pose in poses) >= tuned.HIDDEN_POSES:
            watch.reader.doubt(spotter.settled)
        has_stalled = self._now - watch.fed_to > tuned.LONGEST_STALL_S + tuned.CAMERA_LAG_S
        if self._is_busy(watch) and has_stalled:
            watch.lost_at = spotter.settled
        return events

    def _doubts(self) -> list[Observation]:
        doubts = {name: self._doubt_from(self._watches[name]) for name in self._told or ()}
        since = min(doubts.values(), default=math.inf)
        if since == math.inf:
            return []
        self._told = tuple(name for name, t in doubts.items() if t == math.inf)
        return [Watching(max(since, self._flip.t + 2 * _AFTER_THE_CARD_S), self._told)]

    def _doubt_from(self, watch: _WatchedPlayer) -> float:
        """Returns from when the player has the benefit of the doubt, if they need it."""
        if watch.lost_at < math.inf:
            return watch.lost_at
        hinted_at = watch.reader.hinted_at
        if watch.made_at < watch.slapped_at - tuned.SURELY_BEFORE_S:
            return math.inf
        if hinted_at < watch.slapped_at + watch.lag_s < math.inf:
            return watch.slapped_at - tuned.SURELY_BEFORE_S
        last_word = self._ends - tuned.LAST_WORD_S
        is_open = hinted_at < math.inf == watch.slapped_at and self._now >= last_word
        return last_word if is_open else math.inf
