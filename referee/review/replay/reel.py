"""Quick access by time to a recording's real frames and sound, even while it is being written."""

import math
from bisect import bisect_left
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, takewhile
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer

from audio.samples import SAMPLE_RATE, Floats
from referee.errors import BadInput, Warn
from referee.media.decoding.channels import Mono
from referee.media.decoding.upright import upright
from referee.media.file import MediaFile, open_container
from referee.media.matroska.clusters import lacks_its_ending, opened_before
from referee.recording.folder import open_recorded_media
from referee.recording.footage import Footage
from vision.frame import Frame

STAMP_S = 0.00055  # Matroska rounds to a millisecond, and the log to a tenth of one
_LONGEST_FRAME_S = 1.0  # a longer wait for the next frame is a break in the picture
_SOUND_LEAD_IN_S = 0.2  # a codec's blocks lean on those before
_SOUND_GAP_S = 0.03


class Reel(Footage):
    """Cameras count from 0. Any thread may use it. Make another to see parts that began since."""

    is_recording = True

    def __init__(self, folder: Path, warn: Warn) -> None:
        self.media = tuple(open_recorded_media(folder, warn))
        paths = (part.path for file in self.media for part in file.parts)
        self._unfinished = set(filter(lacks_its_ending, paths))

    def times(self, camera: int, start: float, end: float) -> list[float]:
        """Of the frames from `start` to `end`, found without decoding."""
        times: set[float] = set()
        for part in self._lasting_to(start, self.pictures.get(camera)):
            with self._packets(part, part.picture_track, start, end) as packets:
                times |= {_time(part, packet) for packet in packets if packet.size}
        return sorted(t for t in times if max(start, 0) - STAMP_S <= t <= end + STAMP_S)

    def frames(self, camera: int, start: float, end: float) -> Generator[Frame, None, None]:
        """Upright, in time order, and each with its own timestamp."""
        previous = -STAMP_S  # anything earlier was trimmed off
        for part in self._lasting_to(start, self.pictures.get(camera)):
            for frame in self._decoded(part, part.picture_track, start, end):
                t = round(frame.time - part.origin, 6)
                if t > end + STAMP_S:
                    return
                if t >= start - STAMP_S and t > previous:
                    previous = t
                    yield Frame(t, upright(frame), camera)

    def frame_at(self, camera: int, t: float) -> Frame | None:
        """The frame that shows what happened at `t`: the first from then on, or the film's last."""
        times = self.times(camera, t - _LONGEST_FRAME_S, t + _LONGEST_FRAME_S)
        if not times:
            return None
        shown = times[place_of(t, times)]
        return next(self.frames(camera, shown, shown), None)

    def samples(self, start: float, end: float) -> Floats | None:
        """Mono at `SAMPLE_RATE`, with silence in any gap. None if there is no sound at all then."""
        samples, is_heard = np.zeros(round((end - start) * SAMPLE_RATE), np.float32), False
        for part in self._lasting_to(start, self.sound):
            frames = self._decoded(part, part.sound_track, start - _SOUND_LEAD_IN_S, end)
            for t, block in _resampled(frames):
                first = round((t - part.origin - start) * SAMPLE_RATE)
                block = block[max(-first, 0) : max(len(samples) - first, 0)]
                samples[max(first, 0) :][: len(block)] = block
                is_heard |= len(block) > 0
        return samples if is_heard else None

    def _lasting_to(self, t: float, file: MediaFile | None) -> Iterator[MediaFile]:
        for part in file.parts if file else ():
            may_grow = part.path in self._unfinished
            if may_grow or (part.duration or math.inf) + _LONGEST_FRAME_S >= t:
                yield part

    @contextmanager
    def _packets(
        self, part: MediaFile, track: int | None, start: float, end: float
    ) -> Iterator[Iterator[Any]]:
        """From a key frame before `start`, until all that is shown by `end` has come."""
        assert track is not None
        stamp = start + part.origin
        with ExitStack() as opened:
            try:
                if part.path in self._unfinished:
                    container = opened.enter_context(opened_before(part.path, track, stamp))
                else:
                    container = opened.enter_context(open_container(part.path))
                    with suppress(av.FFmpegError):  # then it is read from its start
                        container.seek(round(max(stamp, 0) * av.time_base))
            except (OSError, av.FFmpegError):
                raise BadInput(part.path, "it can no longer be read. Is it still there?") from None
            yield takewhile(
                lambda packet: _time(part, packet) <= end + _LONGEST_FRAME_S,
                _stamped(part, container, track),
            )

    def _decoded(
        self, part: MediaFile, track: int | None, start: float, end: float
    ) -> Iterator[Any]:
        with self._packets(part, track, start, end) as packets:
            if (first := next(packets, None)) is None:
                return
            decoder = first.stream.codec_context
            if part.path not in self._unfinished:  # a live game needs the other cores
                decoder.thread_type = "AUTO"
            for packet in chain([first], packets, [None]):
                if track == part.picture_track:  # on the way there, only what others lean on
                    is_early = packet is not None and _time(part, packet) < start - STAMP_S
                    decoder.skip_frame = "NONREF" if is_early else "DEFAULT"
                with suppress(av.FFmpegError):  # a damaged stretch costs only itself
                    for frame in decoder.decode(packet):
                        frame.time_base = first.time_base
                        if frame.pts is not None:
                            yield frame


def place_of(t: float, times: list[float]) -> int:
    """Which of the frames at these `times` shows what happened at `t`."""
    return min(bisect_left(times, t - STAMP_S), len(times) - 1)


def _time(part: MediaFile, packet: Any) -> float:
    return round(float(packet.pts * packet.time_base) - part.origin, 6)


def _stamped(part: MediaFile, container: InputContainer, track: int) -> Iterator[Any]:
    return (packet for packet in part.packets(container, [track]) if packet.pts is not None)


def _resampled(frames: Iterator[Any]) -> Iterator[tuple[float, Floats]]:
    mono, clock, decoded_to = Mono(), 0.0, -math.inf
    for frame in frames:
        if abs(frame.time - decoded_to) > _SOUND_GAP_S:
            clock = decoded_to = frame.time
        decoded_to += frame.samples / frame.sample_rate
        for block in mono.samples_of(frame):
            yield clock, block
            clock += len(block) / SAMPLE_RATE
