"""Reads a recording's real frames and sound by time, even while it is being written."""

import math
from bisect import bisect_left
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, takewhile
from pathlib import Path
from typing import Any

import av

from audio.samples import Floats
from referee.errors import BadInput, Warn
from referee.media.decoding.mono import MonoMixer
from referee.media.decoding.packets import demux, seek, time_of
from referee.media.decoding.upright import upright
from referee.media.file import MediaFile, SoundBlock, open_container
from referee.media.matroska.clusters import lacks_its_ending, opened_before
from referee.media.microphones import laid_out, mixed
from referee.recording.folder import open_recorded_media
from referee.recording.footage import Footage
from vision.frame import Frame

STAMP_S = 0.00055  # Matroska rounds to a millisecond, and the log to a tenth of one.
_LONGEST_FRAME_S = 1.0  # A longer wait for the next frame is a break in the picture.
_SOUND_LEAD_IN_S = 0.2  # A codec's blocks depend on those before.


class FootageReader(Footage):
    """Cameras count from 0. Any thread may use it. Make another to see parts that began since."""

    is_recording = True

    def __init__(self, folder: Path, warn: Warn, microphones: int = 1) -> None:
        """See `media_for` for the table's number of `microphones`."""
        self.folder, self.media = folder, tuple(open_recorded_media(folder, warn))
        self.media = self.media_for(microphones)
        paths = (part.path for file in self.media for part in file.parts)
        self._unfinished = set(filter(lacks_its_ending, paths))

    def times(self, camera: int, start: float, end: float) -> list[float]:
        """Returns the times of the frames from `start` to `end`, without decoding any."""
        times: set[float] = set()
        for part in self._parts_lasting_to(start, self.pictures.get(camera)):
            with self._packets(part, part.picture_track, start, end) as packets:
                times |= {_real_time(part, packet) for packet in packets if packet.size}
        return sorted(t for t in times if max(start, 0) - STAMP_S <= t <= end + STAMP_S)

    def frames(self, camera: int, start: float, end: float) -> Generator[Frame, None, None]:
        """Yields the frames upright and in time order, each with its own timestamp."""
        previous = -STAMP_S  # Anything earlier was trimmed off.
        for part in self._parts_lasting_to(start, self.pictures.get(camera)):
            for frame in self._decoded(part, part.picture_track, start, end):
                t = round(frame.time - part.origin, 6)
                if t > end + STAMP_S:
                    return
                if t >= start - STAMP_S and t > previous:
                    previous = t
                    yield Frame(t, upright(frame), camera)

    def frame_at(self, camera: int, t: float) -> Frame | None:
        """Returns the first frame from `t` on, which shows what happened then, or else the last."""
        times = self.times(camera, t - _LONGEST_FRAME_S, t + _LONGEST_FRAME_S)
        if not times:
            return None
        shown = times[frame_index_at(t, times)]
        return next(self.frames(camera, shown, shown), None)

    def samples(self, start: float, end: float) -> Floats | None:
        """Returns the mix of all microphones, or None if there is no sound."""
        return mixed(self.samples_of(microphone, start, end) for microphone in self.sounds)

    def samples_of(self, microphone: int, start: float, end: float) -> Floats | None:
        """Returns mono at `SAMPLE_RATE`, with silence in any gap, or None if there is no sound."""
        return laid_out(self._blocks(self.sounds[microphone], start, end), start, end)

    def _blocks(self, file: MediaFile, start: float, end: float) -> Iterator[SoundBlock]:
        for part in self._parts_lasting_to(start, file):
            frames = self._decoded(part, part.sound_track, start - _SOUND_LEAD_IN_S, end)
            mixer = MonoMixer(part.channel)
            for t, block in chain.from_iterable(mixer.blocks(each, each.time) for each in frames):
                yield SoundBlock(t - part.origin, block)

    def _parts_lasting_to(self, t: float, file: MediaFile | None) -> Iterator[MediaFile]:
        for part in file.parts if file else ():
            may_grow = part.path in self._unfinished
            if may_grow or (part.duration or math.inf) + _LONGEST_FRAME_S >= t:
                yield part

    @contextmanager
    def _packets(
        self, part: MediaFile, track: int | None, start: float, end: float
    ) -> Iterator[Iterator[Any]]:
        """Gives the packets from a key frame before `start`, until all up to `end` have come."""
        assert track is not None
        stamp = start + part.origin
        with ExitStack() as opened:
            try:
                if part.path in self._unfinished:
                    container = opened.enter_context(opened_before(part.path, track, stamp))
                else:
                    container = opened.enter_context(open_container(part.path))
                    seek(container, max(stamp, 0))
            except (OSError, av.FFmpegError):
                raise BadInput(part.path, "it can no longer be read. Is it still there?") from None
            timed = (each for each in demux(container, [track]) if each.pts is not None)
            yield takewhile(lambda each: _real_time(part, each) <= end + _LONGEST_FRAME_S, timed)

    def _decoded(
        self, part: MediaFile, track: int | None, start: float, end: float
    ) -> Iterator[Any]:
        with self._packets(part, track, start, end) as packets:
            if (first := next(packets, None)) is None:
                return
            decoder = first.stream.codec_context
            if part.path not in self._unfinished:  # A live game needs the other cores.
                decoder.thread_type = "AUTO"
            for packet in chain([first], packets, [None]):
                # Before `start`, only what others depend on is decoded.
                if track == part.picture_track:
                    is_early = packet is not None and _real_time(part, packet) < start - STAMP_S
                    decoder.skip_frame = "NONREF" if is_early else "DEFAULT"
                with suppress(av.FFmpegError):  # A damaged stretch costs only itself.
                    for frame in decoder.decode(packet):
                        frame.time_base = first.time_base
                        if frame.pts is not None:
                            yield frame


def frame_index_at(t: float, times: list[float]) -> int:
    """Returns which of the frames at these `times` shows what happened at `t`."""
    return min(bisect_left(times, t - STAMP_S), len(times) - 1)


def _real_time(part: MediaFile, packet: Any) -> float:
    return round(time_of(packet) - part.origin, 6)
