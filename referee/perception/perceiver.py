"""Hands picture and sound to the detectors as they come, and says how far each has got."""

import math
from dataclasses import dataclass, replace
from typing import Any

from audio.thuds import Thud, ThudFinder
from engine.events import Command, Din, End, Event, Senses, SetPlayers, Slap, Underway, Word
from referee.games.tacocat.detectors import ChantEar, Detector, Watcher
from referee.games.tacocat.table import TacoCatTable
from referee.media.file import SoundBlock, arrival
from referee.media.losses import PICTURE, SOUND, Loss, doubted
from referee.perception.report import Report
from vision.frame import Frame

# Tracks of one file end a few frames apart, and a webcam may stall this long and go on.
SILENT_TRACK_S = 1.0
_PAIRED_S = 0.5  # the card of a word lands within this


@dataclass
class _Track:
    """A detector, and whether its picture or sound is coming in."""

    sense: str
    detector: Detector
    read_to: float
    is_live: bool = True
    prefetched_to: float = -math.inf
    loss: Loss | None = None  # the latest


class Perceiver:
    """It tells the rules when a track stops or comes back: what is not perceived is no foul.

    The slaps in its reports are timed by the camera alone.
    """

    def __init__(
        self, table: TacoCatTable, watcher: Watcher | None, ear: ChantEar | None, start: float = 0.0
    ) -> None:
        self._watcher, self._ear, self._thuds = watcher, ear, ThudFinder()
        self._picture = _Track(PICTURE, watcher, start) if watcher else None
        self._sound = _Track(SOUND, ear, start) if ear else None
        self._tracks = [track for track in (self._picture, self._sound) if track]
        self._table = table
        unseen = table.unseated if watcher else ()
        self._senses = Senses(start, bool(watcher), bool(ear), gestures=(), unseen=unseen)
        self.now = start

    def read_to(self, sense: str) -> float | None:
        return next((track.read_to for track in self._tracks if track.sense == sense), None)

    def open(self, expects_sound: bool = True) -> Report:
        if self._sound and not expects_sound:
            self._switch(self._sound, is_live=False)
        return Report([self._senses], self.now, self.now, self.now)

    def prefetch(self, item: Frame | SoundBlock) -> Frame | SoundBlock | None:
        """See `Detector`. None also if a track stops or comes back with this item.

        Until a foreseen item is taken, the seats may not change and the game may not end.
        """
        track, t = self._picture if isinstance(item, Frame) else self._sound, arrival(item)
        reach = (max(each.read_to, each.prefetched_to) for each in self._tracks if each.is_live)
        if track is None or not track.is_live or t - min(reach) > SILENT_TRACK_S:
            return None
        if not (isinstance(item, Frame) and item.camera):
            track.prefetched_to = t
        lighter: Frame | SoundBlock | None = track.detector.prefetch(item)
        return lighter

    def send_ahead(self) -> None:
        for track in self._tracks:
            track.detector.send_ahead()

    def take(self, item: Frame | SoundBlock) -> Report:
        track = self._picture if isinstance(item, Frame) else self._sound
        events = self._run_to(arrival(item))
        if track is None:
            return self._report(events)
        if isinstance(item, Frame) and item.camera:  # nothing waits for a room camera
            return self._report([*events, *(track.detector.process(item) if track.is_live else ())])
        track.read_to = self.now
        events += [] if track.is_live else self._regain(track)
        events += track.detector.process(item)
        if self._ear and sum(isinstance(event, Slap) for event in events) > 1:
            self._ear.hurry()
        thuds = None if isinstance(item, Frame) else self._thuds.process(item.t, item.samples)
        return self._report(events, thuds)

    def miss(self, loss: Loss) -> Report:
        """A stretch of a file cannot be used, however short. A room camera's is only a stall."""
        track = self._picture if loss.sense == PICTURE else self._sound
        events = self._run_to(loss.t)
        if track is None or loss.camera:
            return self._report(events)
        if track.is_live:
            cut_short = track.detector.finish()  # the rest of these might have shown otherwise
            events += map(doubted, cut_short) if loss.damaged else cut_short
            events.append(self._switch(track, is_live=False))
        track.loss = loss
        return self._report(events)

    def wait(self, now: float) -> Report:
        """Nothing has come in, though the clock has run."""
        return self._report(self._run_to(now))

    def pass_on(self, command: Command) -> Report:
        """A command that takes its turn among the observations."""
        if isinstance(command, SetPlayers):
            return self._report(self._rearrange(command))
        return self._report([command])

    def break_off(self) -> Report:
        """The game may go on another time."""
        events = [event for track in self._tracks if track.is_live for event in self._lose(track)]
        return self._report(events)

    def close(self, end: float) -> Report:
        events = self._run_to(end)
        events += [
            each for track in self._tracks if track.is_live for each in track.detector.finish()
        ]
        end = max([self.now, *(event.t for event in events)])
        return Report([*events, End(end)], end, end, end)

    def _rearrange(self, change: SetPlayers) -> list[Event]:
        """Watch the new seats from now on."""
        self._table = self._table.rearranged(change)
        if self._watcher is None:
            return [change]
        held, unseen = self._watcher.rearrange(self._table.cameras), self._table.unseated
        if unseen == self._senses.unseen:
            return [*held, change]
        self._senses = replace(self._senses, t=max(change.t, self._senses.t), unseen=unseen)
        return [*held, change, self._senses]

    def _run_to(self, now: float) -> list[Event]:
        self.now = max(self.now, now)
        live = sorted((each for each in self._tracks if each.is_live), key=lambda t: t.read_to)
        silent = (track for track in live if self.now - track.read_to > SILENT_TRACK_S)
        return [event for track in silent for event in self._lose(track)]

    def _lose(self, track: _Track) -> list[Event]:
        return [*track.detector.finish(), self._switch(track, is_live=False)]

    def _regain(self, track: _Track) -> list[Event]:
        """After a loss, the rules are told that cards or words may have gone by."""
        back = self._switch(track, is_live=True)
        if track.loss is None:
            return [back]
        return [Underway(back.t), back] if track.sense == PICTURE else [back, Din(back.t)]

    def _is_in_doubt(self, word: Word) -> bool:
        """Its beginning may be lost, or the picture that would show whose turn it was."""
        unseen, unheard = (track.loss if track else None for track in (self._picture, self._sound))
        if unseen and unseen.t - _PAIRED_S <= word.t <= unseen.until:
            return True
        return unheard is not None and unheard.may_have_cut(word.t)

    def _switch(self, track: _Track, is_live: bool) -> Senses:
        track.is_live = is_live
        change: dict[str, Any] = {track.sense: is_live}
        self._senses = replace(self._senses, t=max(track.read_to, self._senses.t), **change)
        return self._senses

    def _report(self, events: list[Event], thuds: list[Thud] | None = None) -> Report:
        seen_to, heard_to = (
            min(self.now, track.detector.settled) if track and track.is_live else self.now
            for track in (self._picture, self._sound)
        )
        thuds_to = self._thuds.settled if self._sound and self._sound.is_live else math.inf
        events = [doubted(e) if isinstance(e, Word) and self._is_in_doubt(e) else e for e in events]
        return Report(events, seen_to, heard_to, self.now, thuds or [], thuds_to)
