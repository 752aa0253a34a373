"""Hands picture and sound to the detectors as they come, and says how far each has got."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from audio.thresholds.chant import MAX_JITTER_SECONDS
from engine.events import End, Senses
from referee.media.file import SoundBlock, arrival
from referee.media.losses import PICTURE, SOUND, Loss, doubted
from referee.perception.detector import Detector, WorksAhead
from referee.perception.own_voice import OwnVoice
from referee.perception.report import Report
from vision.frame import Frame

# Tracks of one file end a few frames apart, and a webcam may stall this long and go on.
SILENT_TRACK_S = 1.0


@dataclass(frozen=True)
class Inputs:
    """There is a picture from these `cameras`, and sound from these `microphones`.

    Both count from 0, as in the table file.

    A file's `commands` are known beforehand. With `sees_all` no rules are applied, so whatever can
    be perceived is looked for all the time.
    """

    cameras: Collection[int]
    microphones: Collection[int]
    commands: Sequence[Any] = ()
    start: float = 0.0
    is_live: bool = False
    sees_all: bool = False


@dataclass
class Track:
    """A track is a detector, and whether its picture or sound is coming in."""

    sense: str
    detector: Detector
    read_to: float
    is_live: bool = True
    prefetched_to: float = -math.inf
    latest_loss: Loss | None = None


class Perceiver:
    """It tells the rules when a track stops or comes back, since what is not perceived is no foul.

    A game overrides the methods from `uses` to `weighed` as it needs.
    """

    _lost_after_s = SILENT_TRACK_S  # A track that has sent nothing for so long is lost.

    def __init__(
        self,
        watcher: Detector | None,
        ear: Detector | None,
        start: float,
        microphones: Iterable[int] = (),
        commands: Sequence[Any] = (),
    ) -> None:
        self._picture = Track(PICTURE, watcher, start) if watcher else None
        self._sound = Track(SOUND, ear, start) if ear else None
        self._tracks = [track for track in (self._picture, self._sound) if track]
        self._senses = Senses(start, bool(watcher), bool(ear))
        self._ahead = {t.sense: d for t in self._tracks if isinstance(d := t.detector, WorksAhead)}
        self._heard_to = dict.fromkeys(microphones, start)  # A lost one is taken out.
        self._sound_ends = math.inf  # No microphone has later sound.
        self.own_voice = OwnVoice(commands)
        self.now = start

    def uses(self, camera: int) -> bool:
        return self._picture is not None

    def enough_px(self, camera: int) -> float:
        """A picture may be shrunk until its longer side has so many pixels."""
        return math.inf

    def minds(self, silence: Loss) -> bool:
        """A silence that it does not mind is heard like any other sound, with no warning."""
        return True

    def weighed(self, reports: Iterable[Report]) -> Iterable[Report]:
        """Takes all of its reports, and may hold events back to set them against each other."""
        return reports

    @property
    def hears(self) -> bool:
        return self._sound is not None

    def wrap_detectors(self, wrap: Callable[[str, Detector], Detector]) -> None:
        for track in self._tracks:
            track.detector = wrap(track.sense, track.detector)

    def open(self, expects_sound: bool = True) -> Report:
        if self._sound and not expects_sound:
            self._switch(self._sound, is_live=False)
        return Report([self._senses], self.now, self.now, self.now)

    def prefetch(self, item: Frame | SoundBlock) -> Frame | SoundBlock | None:
        """See `WorksAhead`. It also returns None if a track stops or comes back with this item.

        Until a prefetched item is taken, the seats may not change and the game may not end.
        """
        track, t = self._picture if isinstance(item, Frame) else self._sound, arrival(item)
        reach = (max(each.read_to, each.prefetched_to) for each in self._tracks if each.is_live)
        if track is None or not track.is_live or t - min(reach) > self._lost_after_s:
            return None
        if not (isinstance(item, Frame) and item.camera):
            track.prefetched_to = t
        if isinstance(item, SoundBlock):
            item = self.own_voice.taken_out_of(item)
        if track.sense not in self._ahead:
            return item  # It is only decoded ahead.
        lighter: Frame | SoundBlock | None = self._ahead[track.sense].prefetch(item)
        return lighter

    def send_ahead(self) -> None:
        for detector in self._ahead.values():
            detector.send_ahead()

    def take(self, item: Frame | SoundBlock) -> Report:
        track = self._picture if isinstance(item, Frame) else self._sound
        events = self._run_to(arrival(item))
        if isinstance(item, SoundBlock):
            self._heard_to[item.microphone] = item.end
            item = self.own_voice.taken_out_of(item)
        if track and not (isinstance(item, Frame) and item.camera):
            track.read_to = self.now
            events += [] if track.is_live else self._regain(track)
            after_a_hole = self._note_any_hole(item) if isinstance(item, SoundBlock) else []
            events = self._process(track, item, events) + after_a_hole
        elif track and track.is_live:  # Nothing waits for a room camera.
            events += track.detector.process(item)
        return self.report(events)

    def miss(self, loss: Loss) -> Report:
        """A stretch of a file cannot be used, however short. A room camera's is only a stall."""
        track = self._picture if loss.sense == PICTURE else self._sound
        events = self._run_to(loss.t)
        if loss.sense == SOUND:
            self._heard_to.pop(loss.microphone, None)
            self._sound_ends = math.inf  # A loss has its own doubts, and a silence cuts no word.
        if track is None or loss.camera or self._is_heard_anyway(loss):
            return self.report(events)
        if track.is_live:
            cut_short = track.detector.finish()  # The rest of these might have shown otherwise.
            events += map(doubted, cut_short) if loss.damaged else cut_short
            events.append(self._switch(track, is_live=False))
        track.latest_loss = loss
        return self.report(events)

    def wait(self, now: float) -> Report:
        """Nothing has come in, though the clock has run."""
        return self.report(self._run_to(now))

    def pass_on(self, command: Any) -> Report:
        """The command takes its turn among the observations."""
        return self.report([command])

    def finish(self) -> Report:
        """Picture and sound have ended, though the game's clock may run on."""
        report = self.report(self._finished())
        for track in self._tracks:
            track.is_live = False
        return report

    def break_off(self) -> Report:
        """The game may go on another time."""
        live = [track for track in self._tracks if track.is_live]
        return self.report([event for track in live for event in self._lose(track)])

    def close(self, end: float) -> Report:
        events = [*self._run_to(end), *self._finished()]
        end = max([self.now, *(event.t for event in events)])
        return Report([*events, End(end)], end, end, end)

    def report(self, events: Sequence[Any]) -> Report:
        seen_to, heard_to = (
            min(self.now, track.detector.settled) if track and track.is_live else self.now
            for track in (self._picture, self._sound)
        )
        return Report(events, seen_to, heard_to, self.now)

    def _process(self, track: Track, item: Frame | SoundBlock, events: list[Any]) -> list[Any]:
        return [*events, *track.detector.process(item)]

    def _note_any_hole(self, block: SoundBlock) -> list[Any]:
        ended, self._sound_ends = self._sound_ends, max(self._heard_to.values())
        if block.t - ended <= MAX_JITTER_SECONDS:
            return []
        self.own_voice.add_unheard(ended, block.t)
        return self._after_a_hole(block)

    def _after_a_hole(self, block: SoundBlock) -> list[Any]:
        """Returns what the rules must be told, when no microphone had the sound before this."""
        return []

    def _is_heard_anyway(self, loss: Loss) -> bool:
        """The sound is not lost while another microphone has it."""
        others = (t for number, t in self._heard_to.items() if number != loss.microphone)
        return loss.sense == SOUND and any(loss.t - t < SILENT_TRACK_S for t in others)

    def _finished(self) -> list[Any]:
        return [each for track in self._tracks if track.is_live for each in track.detector.finish()]

    def _run_to(self, now: float) -> list[Any]:
        self.now = max(self.now, now)
        live = sorted((each for each in self._tracks if each.is_live), key=lambda t: t.read_to)
        silent = (track for track in live if self.now - track.read_to > self._lost_after_s)
        return [event for track in silent for event in self._lose(track)]

    def _lose(self, track: Track) -> list[Any]:
        if track.sense == SOUND and self.now - self._sound_ends > MAX_JITTER_SECONDS:
            self.own_voice.add_unheard(self._sound_ends, self._sound_ends + MAX_JITTER_SECONDS)
        return [*track.detector.finish(), self._switch(track, is_live=False)]

    def _regain(self, track: Track) -> list[Any]:
        return [self._switch(track, is_live=True)]

    def _switch(self, track: Track, is_live: bool) -> Senses:
        track.is_live = is_live
        change: dict[str, Any] = {track.sense: is_live}
        self._senses = replace(self._senses, t=max(track.read_to, self._senses.t), **change)
        return self._senses
