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
from vision.table.slaps.landings import second_landing

_AFTER_THE_CARD_S = 0.001  # so that the rules meet the card first


@dataclass
class _WatchedPlayer:
    view: PlayerCamera
    reader: GestureReader
    fed_to: float
    is_full: bool  # The gesture itself is in view, so no other camera is asked.
    lost_at: float = math.inf
    made_at: float = math.inf
    slapped_at: float = math.inf

    @property
    def lag_s(self) -> float:
        """Returns how far its camera may be behind the one that times the slaps."""
        return tuned.SURELY_BEFORE_S if self.view.camera.pile else tuned.CAMERA_LAG_S


class GestureCheck:
    """A player who slaps stays on the list of those watched only if it is clear what they did."""

    def __init__(
        self, flip: Flip, gesture: str, seconds: float, views: Sequence[PlayerCamera]
    ) -> None:
        self._flip, self._gesture, self._ends = flip, gesture, flip.t + seconds
        self._watches: dict[str, _WatchedPlayer] = {}
        self._told: tuple[str, ...] | None = None
        self._now, self._told_at = flip.t, flip.t + _AFTER_THE_CARD_S
        began = flip.t - tuned.SHOWS_BEFORE_S
        # Room cameras come last in the table file, and see most.
        for view in reversed(views):
            frames = view.since(began)
            if frames and frames[0].t < began + tuned.LONGEST_STALL_S:
                self._watch_from(view, frames[0])

    @property
    def settled(self) -> float:
        busy = (watch for watch in self._watches.values() if self._is_busy(watch))
        return min((watch.reader.spotter.settled for watch in busy), default=math.inf)

    def catch_up(self, now: float) -> list[Observation]:
        """Read the frames that have come since the last call."""
        events: list[Observation] = []
        if self._told is None:
            self._told = tuple(self._watches)
            events += [Watching(self._told_at, self._told)] * bool(self._told)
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
            return [second_landing(slap)]
        watch.slapped_at = slap.t
        return []

    def break_off(self) -> list[Observation]:
        """Nothing more will be seen of this race."""
        for watch in self._watches.values():
            if self._is_busy(watch):
                watch.lost_at = min(watch.lost_at, watch.reader.spotter.settled)
        return self._doubts()

    def _watch_from(self, view: PlayerCamera, first: Frame) -> None:
        """Someone who is no longer clear, as when they lean in to flip, is watched at their seat.

        They may also have left it, so it shows nothing if all is still there.
        """
        have = self._watches
        players = [name for name in view.camera.seats if name not in have or not have[name].is_full]
        as_they_were = {player: self._reader(player, view, first) for player in players}
        for player in players:
            view.find(player, first)
        for player, old in as_they_were.items():
            new = self._reader(player, view, first)
            if old and not new:
                old.spotter.space = None
            is_full = new is not None and self._gesture in view.checkable(player)
            if (reader := new or old) and (is_full or player not in have):
                have[player] = _WatchedPlayer(view, reader, first.t, is_full)

    def _reader(self, player: str, view: PlayerCamera, first: Frame) -> GestureReader | None:
        due = view.due(player, self._gesture)
        spotter = view.spotter(player, first) if due else None
        return GestureReader(player, spotter, due) if spotter else None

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
        # The rules go by the latest list, and slaps are not reported in the order of their times.
        self._told_at = max(since, self._told_at + _AFTER_THE_CARD_S)
        return [Watching(self._told_at, self._told)]

    def _doubt_from(self, watch: _WatchedPlayer) -> float:
        """Returns from when the player has the benefit of the doubt, if they need it."""
        if watch.lost_at < math.inf:
            return watch.lost_at
        reader, slapped_at = watch.reader, watch.slapped_at
        if watch.made_at < slapped_at - tuned.SURELY_BEFORE_S:
            return math.inf
        if slapped_at == math.inf:
            last_word = self._ends - tuned.LAST_WORD_S
            is_clear = reader.hinted_at == math.inf and reader.rules_out(last_word, watch.lag_s)
            return math.inf if is_clear or self._now < last_word else last_word
        is_read = reader.spotter.settled >= slapped_at or not self._is_busy(watch)
        is_unclear = is_read and not reader.rules_out(slapped_at, watch.lag_s)
        if is_unclear or reader.hinted_at < slapped_at + watch.lag_s:
            return slapped_at - tuned.SURELY_BEFORE_S
        return math.inf
