"""Runs the detectors over a source, and says how far each has got."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from audio.chant import ChantListener, UnsupportedChant
from engine.events import End, Event, Observation, Senses
from engine.tacocat import Edition
from referee.errors import BadInput, Warn
from referee.media import MediaFile, SoundBlock, arrival, in_time_order
from referee.source import Source
from referee.table import Table
from vision.cards import CardReader
from vision.frame import Frame
from vision.watcher import TableWatcher

# Tracks of one file end a few frames apart, and a webcam may stall this long and go on.
_SILENT_TRACK_S = 1.0
_CUT_OFF_S = 0.5  # a container's stated length is rough by less than this


@dataclass(frozen=True)
class Report:
    """New events, in any order. None before `settled` is still to come.

    The camera alone has got to `picture_settled`. The input has been read to `read_to`, which is
    None for a log: that has no delay.
    """

    events: Sequence[Event]
    settled: float
    picture_settled: float
    read_to: float | None


class _Detector(Protocol):
    @property
    def settled(self) -> float: ...
    def process(self, item: Any, /) -> Sequence[Observation]: ...
    def finish(self) -> Sequence[Observation]: ...


@dataclass
class _Ear:
    listener: ChantListener

    @property
    def settled(self) -> float:
        return self.listener.settled

    def process(self, block: SoundBlock) -> Sequence[Observation]:
        return self.listener.process(block.t, block.samples)

    def finish(self) -> Sequence[Observation]:
        return self.listener.finish()


@dataclass
class _Track:
    """A detector, and whether its picture or sound is coming in."""

    detector: _Detector
    file: MediaFile
    read_to: float = 0.0
    is_live: bool = True

    @property
    def settled(self) -> float:
        return self.detector.settled if self.is_live else math.inf


def card_reader(*editions: Edition) -> CardReader:
    """Knows each card by its label, and by its word in the edition's own language."""
    names = [
        (label, label) for edition in editions for label in (*edition.cards, *edition.specials)
    ]
    names += [
        pair for edition in editions for pair in zip(edition.chant, edition.cards, strict=True)
    ]
    return CardReader(names)


def perceive(source: Source, warn: Warn) -> Iterator[Report]:
    """Check the source and load its models now; read it as the reports are taken."""
    if not source.media:
        return _replay(source.events)
    tracks: dict[str, _Track] = {}
    if source.picture and (watcher := _watcher(source.table, warn)):
        tracks["picture"] = _Track(watcher, source.picture)
    if source.sound and (ear := _ear(source.table, warn)):
        tracks["sound"] = _Track(ear, source.sound)
    return _detect(source, tracks, warn)


def _watcher(table: Table, warn: Warn) -> TableWatcher | None:
    if not table.cameras:
        raise BadInput(
            table.path,
            "a video needs a [[camera]] section that says where the pile and the seats are, such "
            "as pile = [0.4, 0.35, 0.6, 0.7] and seats = { Ana = [0.0, 0.5], Ben = [1.0, 0.5] }.",
        )
    camera = table.cameras[0]
    if camera.pile is None:
        warn(f"{table.path} marks no pile for the first camera, so no card or slap is seen.")
        return None
    if unseated := [player for player in table.setup.players if player not in camera.seats]:
        warn(f"{table.path} has no seat for {', '.join(unseated)}, whose slaps are not seen.")
    if len(table.cameras) > 1:
        warn("This version watches the first camera only.")
    if table.taught:
        warn("This version reads cards by their printed names, and does not use taught cards.")
    return TableWatcher(camera, camera.pile, card_reader(table.setup.edition))


def _ear(table: Table, warn: Warn) -> _Ear | None:
    try:
        return _Ear(ChantListener(table.setup.edition.chant, table.language))
    except UnsupportedChant as error:
        warn(f"{error} The game is judged without the chant.")
        return None


def _replay(events: Sequence[Event]) -> Iterator[Report]:
    """A log ends at its first `end`, or else at its last event."""
    end = next((event for event in events if isinstance(event, End)), End(events[-1].t))
    played = [event for event in events if event.t <= end.t and not isinstance(event, End)]
    yield Report([*played, end], end.t, end.t, None)


def _detect(source: Source, tracks: dict[str, _Track], warn: Warn) -> Iterator[Report]:
    picture, sound = tracks.get("picture"), tracks.get("sound")
    seated = source.table.cameras[0].seats if picture else source.table.setup.players
    unseen = tuple(player for player in source.table.setup.players if player not in seated)
    senses = Senses(0.0, picture=bool(picture), sound=bool(sound), gestures=(), unseen=unseen)
    yield Report([senses, *source.events], 0.0, 0.0, 0.0)
    now = 0.0
    frames = picture.file.frames() if picture else ()
    for item in in_time_order(frames, sound.file.sound() if sound else ()):
        now, sense = arrival(item), "picture" if isinstance(item, Frame) else "sound"
        tracks[sense].read_to = now
        events: list[Event] = list(tracks[sense].detector.process(item))
        for name, track in tracks.items():
            is_live = now - track.read_to < _SILENT_TRACK_S
            if is_live != track.is_live:  # what is not seen or heard must not count as a foul
                track.is_live = is_live
                change: dict[str, Any] = {name: is_live}
                senses = replace(senses, t=track.read_to, **change)
                events += [senses] if is_live else [*track.detector.finish(), senses]
        settled = min(track.settled for track in tracks.values())
        yield Report(events, settled, min(now, picture.settled) if picture else settled, now)
    for file in {track.file for track in tracks.values()}:
        _warn_if_cut_off(file, max(t.read_to for t in tracks.values() if t.file == file), warn)
    last_words = [event for t in tracks.values() if t.is_live for event in t.detector.finish()]
    end = max([now, *(event.t for event in source.events)])
    yield Report([*last_words, End(end)], end, end, end)


def _warn_if_cut_off(file: MediaFile, read_to: float, warn: Warn) -> None:
    if file.duration is None:
        warn(f"{file.path} has no ending, so it may be cut off. It was judged to {read_to:.1f} s.")
    elif file.duration - read_to > _CUT_OFF_S:
        warn(
            f"{file.path} is cut off or damaged: it plays for {read_to:.1f} s of "
            f"{file.duration:.1f} s. It was judged as far as it goes."
        )
