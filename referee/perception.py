"""Runs the detectors over a source, and says how far each has got."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from audio.thuds import ThudFinder
from engine.events import End, Event, Senses, Slap
from referee import detectors
from referee.errors import Warn
from referee.jury import weigh_races
from referee.media import MediaFile, arrival, in_time_order
from referee.photo_finish import PhotoFinish
from referee.report import Report
from referee.source import Source
from vision.frame import Frame

# Tracks of one file end a few frames apart, and a webcam may stall this long and go on.
_SILENT_TRACK_S = 1.0
_CUT_OFF_S = 0.5  # a container's stated length is rough by less than this
_CLOCK_ROUNDING_S = 0.005  # saving as Matroska moves timestamps by up to a millisecond or two


@dataclass
class _Track:
    """A detector, and whether its picture or sound is coming in."""

    sense: str
    detector: detectors.Detector
    file: MediaFile
    read_to: float = 0.0
    is_live: bool = True

    @property
    def settled(self) -> float:
        return self.detector.settled if self.is_live else math.inf


@dataclass
class _Senses:
    """Tells the rules when a track stops or comes back: what is not perceived is no foul."""

    tracks: Sequence[_Track]
    latest: Senses

    def lose_silent_tracks(self, now: float) -> list[Event]:
        events: list[Event] = []
        for track in sorted(self.tracks, key=lambda track: track.read_to):
            if track.is_live and now - track.read_to > _SILENT_TRACK_S:
                events += [*track.detector.finish(), self._switch(track, is_live=False)]
        return events

    def regain(self, track: _Track) -> list[Event]:
        return [] if track.is_live else [self._switch(track, is_live=True)]

    def _switch(self, track: _Track, is_live: bool) -> Senses:
        track.is_live = is_live
        change: dict[str, Any] = {track.sense: is_live}
        self.latest = replace(self.latest, t=max(track.read_to, self.latest.t), **change)
        return self.latest


def perceive(source: Source, warn: Warn) -> Iterator[Report]:
    """Load the models now; read the source as the reports are taken."""
    if not source.media:
        return _replay(source)
    watcher = detectors.watcher(source.table, warn) if source.picture else None
    ear = detectors.ear(source.table, warn) if source.sound else None
    return weigh_races(detect(source, watcher, ear, warn), PhotoFinish())


def _replay(source: Source) -> Iterator[Report]:
    end = source.events[-1].t if source.end is None else source.end
    yield Report([*source.events, End(end)], end, end, None)


def detect(
    source: Source, watcher: detectors.Detector | None, ear: detectors.Ear | None, warn: Warn
) -> Iterator[Report]:
    """The slaps in these reports are timed by the camera alone."""
    picture = _Track("picture", watcher, source.picture) if watcher and source.picture else None
    sound = _Track("sound", ear, source.sound) if ear and source.sound else None
    tracks = [track for track in (picture, sound) if track]
    unseen = source.table.unseated if picture else ()
    senses = _Senses(tracks, Senses(0.0, bool(picture), bool(sound), gestures=(), unseen=unseen))
    yield Report([senses.latest, *source.events], 0.0, 0.0, 0.0)
    now, finder = 0.0, ThudFinder()
    frames = picture.file.frames() if picture else ()
    for item in in_time_order(frames, sound.file.sound() if sound else ()):
        if source.end is not None and arrival(item) > source.end + _CLOCK_ROUNDING_S:
            end = max(now, source.end)
            break
        track = picture if isinstance(item, Frame) else sound
        assert track
        now = max(now, arrival(item))
        events = senses.lose_silent_tracks(now)
        track.read_to = now
        events += [*senses.regain(track), *track.detector.process(item)]
        if ear and sum(isinstance(event, Slap) for event in events) > 1:
            ear.hurry()
        thuds = [] if isinstance(item, Frame) else finder.process(item.t, item.samples)
        seen_to, heard_to = (min(now, each.settled) if each else now for each in (picture, sound))
        thuds_to = finder.settled if sound and sound.is_live else math.inf
        yield Report(events, seen_to, heard_to, now, thuds, thuds_to)
    else:
        lengths = [_check_length(file, tracks, warn) for file in source.media]
        end = max(now, *lengths, *(command.t for command in source.events))
    events = senses.lose_silent_tracks(end)
    events += [event for track in tracks if track.is_live for event in track.detector.finish()]
    end = max([end, *(event.t for event in events)])
    yield Report([*events, End(end)], end, end, end)


def _check_length(file: MediaFile, tracks: Sequence[_Track], warn: Warn) -> float:
    """How long the file turned out to be, with a warning if it should have been longer."""
    read = [track.read_to for track in tracks if track.file == file]
    length = max(read) if len(read) == len(file.tracks) else max([*read, file.stored_to()])
    if file.duration is None:
        warn(f"{file.path} has no ending, so it may be cut off. It was judged to {length:.1f} s.")
    elif file.duration - length > _CUT_OFF_S:
        warn(
            f"{file.path} is cut off or damaged: it plays for {length:.1f} s of "
            f"{file.duration:.1f} s. It was judged as far as it goes."
        )
    return length
