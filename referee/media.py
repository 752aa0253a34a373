"""Reads picture and sound from a file, on the file's own timestamps."""

import heapq
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from numpy.typing import NDArray

from audio.chant import SAMPLE_RATE
from referee.errors import BadInput, require_file
from referee.media_limits import BOUNDED_FRAMES, check_limits
from referee.upright import ONE_CORE_PX, upright
from vision.frame import Frame

# FFmpeg would play these text and picture formats as films.
_NOT_FILMS = ("tty", "bin", "xbin", "image2")
_STILL_PICTURE_SUFFIX = "_pipe"
# Containers round timestamps to a millisecond or a codec frame; a larger step is a real gap.
_SOUND_GAP_S = 0.03
# As a live game is recorded, in which one lost block must not shift all that follows.
_OWN_SOUND, _OWN_SOUND_GAP_S = ("s16", 1, SAMPLE_RATE), 0.003
_BLOCK_SAMPLES = 400  # as a microphone would hand it over: a codec's long blocks delay rulings
_MP4_SIGNATURE = b"ftyp"
_SIGNATURES = (_MP4_SIGNATURE, b"\x1a\x45\xdf\xa3", b"RIFF", b"fLaC", b"OggS")
_CAPTURE_RATE_TAG = "com.android.capture.fps"
_LEAST_SLOWING = 3  # dim light can halve a rate, and slow motion divides it by four or more


@dataclass(frozen=True)
class SoundBlock:
    """Mono samples at `SAMPLE_RATE`; `t` is the time of the first."""

    t: float
    samples: NDArray[np.float32]

    @property
    def end(self) -> float:
        return self.t + len(self.samples) / SAMPLE_RATE


@dataclass(frozen=True)
class MediaFile:
    """A file's tracks. `origin` is the timestamp that counts as 0 s; `duration` runs from it.

    A camera or microphone whose recording broke off goes on in `sequels`, on the same clock.
    A slow motion's timestamps are `slowed` so many times. All other times here are the real ones.
    """

    path: Path
    picture_track: int | None
    sound_track: int | None
    origin: float
    duration: float | None
    sequels: tuple["MediaFile", ...] = ()
    slowed: int = 1

    @property
    def parts(self) -> list["MediaFile"]:
        return [replace(self, sequels=()), *self.sequels]

    @property
    def last_part(self) -> "MediaFile":
        return self.parts[-1]

    @property
    def tracks(self) -> list[int]:
        return [track for track in (self.picture_track, self.sound_track) if track is not None]

    def stored_to(self) -> float:
        """The time of the last packet, found without decoding."""
        with open_container(self.path) as container:
            packets = self.packets(container, self.tracks)
            stamps = (float(each.pts * each.time_base) for each in packets if each.pts is not None)
            return (max(stamps, default=self.origin) - self.origin) / self.slowed

    def frames(self, camera: int = 0, enough_px: float = math.inf) -> Iterator[Frame]:
        """Upright frames in time order, as far as they can be decoded. See `upright`."""
        previous = -np.inf
        for frame, t in (each for part in self.parts for each in part._decode(part.picture_track)):
            if t > previous:
                previous = t
                yield Frame(t, upright(frame, enough_px), camera)

    def sound(self) -> Iterator[SoundBlock]:
        """Sound blocks in time order, as far as they can be decoded."""
        resampler, shape, clock, decoded_to = None, None, 0.0, -np.inf
        for frame, t in (each for part in self.parts for each in part._decode(part.sound_track)):
            frame_shape = (frame.format.name, frame.layout.nb_channels, frame.sample_rate)
            if resampler is None or frame_shape != shape:
                resampler, shape = av.AudioResampler("flt", "mono", SAMPLE_RATE), frame_shape
            gap_s = _OWN_SOUND_GAP_S if shape == _OWN_SOUND else _SOUND_GAP_S
            if abs(t - decoded_to) > gap_s:
                clock = decoded_to = t
            decoded_to += frame.samples / frame.sample_rate
            frame.pts = None
            for resampled in resampler.resample(frame):
                samples = resampled.to_ndarray().ravel().astype(np.float32)
                for first in range(0, len(samples), _BLOCK_SAMPLES):
                    block = SoundBlock(clock, samples[first : first + _BLOCK_SAMPLES])
                    clock = block.end
                    yield block

    def packets(self, container: InputContainer, tracks: list[int]) -> Iterator[Any]:
        """The tracks' packets, up to where the file breaks off."""
        try:
            yield from container.demux([container.streams[track] for track in tracks])
        except av.FFmpegError:
            return

    def _decode(self, track: int | None) -> Iterator[tuple[Any, float]]:
        if track is None:
            return
        with open_container(self.path) as container:
            decoder = container.streams[track].codec_context
            if isinstance(decoder, av.VideoCodecContext):
                decoder.options = dict(BOUNDED_FRAMES)
                is_large = decoder.width * decoder.height > ONE_CORE_PX
                decoder.thread_type = "AUTO" if is_large else decoder.thread_type
            for packet in self.packets(container, [track]):
                try:
                    frames = packet.decode()
                except av.FFmpegError:
                    continue  # a damaged stretch costs only itself
                for frame in frames:
                    if frame.time is not None:
                        yield frame, max(0.0, frame.time - self.origin) / self.slowed


def open_container(path: Path) -> InputContainer:
    # A playlist in disguise must not make FFmpeg reach for the network.
    options = {"protocol_whitelist": "file", **BOUNDED_FRAMES}
    return av.open(f"file:{path}", "r", options=options, metadata_errors="replace")


def open_media(path: Path, origin: float | None = None) -> MediaFile:
    """Find the picture and sound in a file, or raise BadInput. Its start is the default origin."""
    require_file(path)
    try:
        with open_container(path) as container:
            kind = container.format.name
            if kind in _NOT_FILMS or kind.endswith(_STILL_PICTURE_SUFFIX):
                raise _unreadable(path)
            films = [
                stream.index
                for stream in container.streams.video
                if stream.codec_context and not stream.disposition & Disposition.attached_pic
            ]
            sounds = [stream.index for stream in container.streams.audio if stream.codec_context]
            start = (container.start_time or 0) / av.time_base
            origin = start if origin is None else origin
            slowed = _slowing(container, films[0]) if films else 1
            end = _stated_end(container, start)
            media = MediaFile(
                path,
                picture_track=next(iter(films), None),
                # Nothing says how a slow motion's sound was stretched.
                sound_track=next(iter(sounds), None) if slowed == 1 else None,
                origin=origin,
                duration=(end - origin) / slowed if container.duration else None,
                slowed=slowed,
            )
            check_limits(path, container, media.tracks)
    except av.FFmpegError:
        raise _unreadable(path) from None
    if next(media.frames(), None) is None and next(media.sound(), None) is None:
        raise _unreadable(path)
    return media


def _slowing(container: InputContainer, track: int) -> int:
    """Android stores a slow motion at an ordinary rate, with a note of the rate that it filmed."""
    stored_fps = container.streams[track].average_rate
    try:
        slowed = round(
            float(container.metadata.get(_CAPTURE_RATE_TAG, 0)) / (stored_fps or math.inf)
        )
    except (ValueError, OverflowError):
        return 1
    return slowed if slowed >= _LEAST_SLOWING else 1


def _stated_end(container: InputContainer, start: float) -> float:
    duration = (container.duration or 0) / av.time_base
    counts_from_zero = "matroska" in container.format.name and duration > start
    return duration if counts_from_zero else start + duration


def in_time_order(*tracks: Iterable[Frame | SoundBlock]) -> Iterator[Frame | SoundBlock]:
    """Frames and sound as cameras and a microphone would have handed them over."""
    return heapq.merge(*tracks, key=arrival)


def arrival(item: Frame | SoundBlock) -> float:
    return item.t if isinstance(item, Frame) else item.end


def _unreadable(path: Path) -> BadInput:
    with path.open("rb") as file:
        head = file.read(12)
    if any(signature in head for signature in _SIGNATURES) and b"WEBP" not in head:
        hint = " An MP4 that was not finished has no index." if _MP4_SIGNATURE in head else ""
        return BadInput(
            path,
            f"the file is cut off or damaged, and nothing in it can be played.{hint} "
            "Copy it again from the device that made it.",
        )
    return BadInput(
        path,
        "this is not a video or sound file. Give a video, a sound file, "
        "a recording folder or a .jsonl log.",
    )
