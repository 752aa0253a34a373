"""Reads picture and sound from a file, on the file's own timestamps."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from audio.chant.listener import SAMPLE_RATE
from referee.errors import BadInput
from referee.files.reading import require_file
from referee.media.decoding.channels import Mono
from referee.media.decoding.limits import BOUNDED_FRAMES, check_limits
from referee.media.decoding.notes import Notes
from referee.media.decoding.packet_checks import Stretch
from referee.media.decoding.tracks import by_preference, is_film
from referee.media.decoding.upright import ONE_CORE_PX, upright
from referee.media.decoding.whole_frames import strictness, whole_pictures, whole_sound
from referee.media.losses import SOUND, Loss
from vision.frame import Frame

# FFmpeg would play these text and picture formats as films.
_NOT_FILMS = ("tty", "bin", "xbin", "image2")
_STILL_PICTURE_SUFFIX = "_pipe"
# Containers round timestamps to a millisecond or a codec frame; a larger step is a real gap.
_SOUND_GAP_S = 0.03
# As a live game is recorded, in which one lost block must not shift all that follows.
_OWN_SOUND, _OWN_SOUND_GAP_S = ("s16", 1, SAMPLE_RATE), 0.003
_MISSING_SOUND_S = 0.1  # a shorter gap holds no word
_ROUNDING_S = 0.002  # a frame that is earlier than the origin by more was trimmed off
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


Item = Frame | SoundBlock | Loss


@dataclass(frozen=True)
class MediaFile:
    """A file's tracks. `origin` is the timestamp that counts as 0 s; `duration` runs from it.

    A camera or microphone whose recording broke off goes on in `sequels`, on the same clock.
    A slow motion's timestamps are `slowed` so many times. Those of its sound may be slowed
    otherwise, and so may its pitch. The `damaged` stretches are on the file's own clock. All other
    times here are the real ones.
    """

    path: Path
    picture_track: int | None
    sound_track: int | None
    origin: float
    duration: float | None
    sequels: tuple["MediaFile", ...] = ()
    slowed: float = 1
    slow_sound_track: int | None = None  # it is not played until its pace has been found
    sound_slowed: float = 1
    pitch_slowed: float = 1
    is_pace_known: bool = False
    has_unplayable_sound: bool = False
    has_unplayable_picture: bool = False
    damaged: tuple[Stretch, ...] = ()
    odd_tracks: tuple[int, ...] = ()  # a strict decoder would refuse all of these

    @property
    def parts(self) -> list["MediaFile"]:
        return [replace(self, sequels=()), *self.sequels]

    @property
    def last_part(self) -> "MediaFile":
        return self.parts[-1]

    @property
    def tracks(self) -> list[int]:
        return [track for track in (self.picture_track, self.sound_track) if track is not None]

    def with_each_part(self, change: Callable[["MediaFile"], "MediaFile"]) -> "MediaFile":
        first, *rest = map(change, self.parts)
        return replace(first, sequels=tuple(rest))

    def real_time(self, stamp: float, track: int | None = None) -> float:
        """A time on the file's own clock, by default the picture's, becomes a real one."""
        is_sound = track is not None and track == self.sound_track
        return max(0.0, stamp - self.origin) / (self.sound_slowed if is_sound else self.slowed)

    def stored_to(self) -> float:
        """The time of the last packet, found without decoding."""
        with open_container(self.path) as container:
            times = (
                self.real_time(float(each.pts * each.time_base), each.stream.index)
                for each in self.packets(container, self.tracks)
                if each.pts is not None
            )
            return max(times, default=0.0)

    def frames(self, camera: int = 0, enough_px: float = math.inf) -> Iterator[Frame]:
        """The upright frames that are whole, in time order. See `upright`."""
        return (each for each in self.picture_items(camera, enough_px) if isinstance(each, Frame))

    def sound(self) -> Iterator[SoundBlock]:
        """The sound blocks that are whole, in time order."""
        return (each for each in self.sound_items() if isinstance(each, SoundBlock))

    def picture_items(self, camera: int = 0, enough_px: float = math.inf) -> Iterator[Frame | Loss]:
        """The `frames`, and a loss wherever some are left out."""
        previous = -math.inf
        for part in self.parts:
            for each in part.decoded(part.picture_track):
                if isinstance(each, Loss):
                    yield replace(each, camera=camera)
                elif (t := part.real_time(each.time)) > previous:
                    previous = t
                    yield Frame(t, upright(each, enough_px), camera)

    def sound_items(self) -> Iterator[SoundBlock | Loss]:
        """The `sound`, and a loss wherever some is left out or missing."""
        mono, clock, decoded_to = Mono(), 0.0, -math.inf
        for part in self.parts:
            follows_on = False
            for frame in part.decoded(part.sound_track):
                if isinstance(frame, Loss):
                    follows_on = False
                    yield frame
                    continue
                t = part.real_time(frame.time, part.sound_track)
                frame.sample_rate = round(frame.sample_rate * part.pitch_slowed)
                pieces = mono.samples_of(frame)
                is_own = mono.shape == _OWN_SOUND and part.path.suffix == ".mkv"
                if follows_on and not is_own and t - decoded_to > _MISSING_SOUND_S:
                    yield Loss(SOUND, decoded_to, t, (decoded_to, t), path=part.path)
                if abs(t - decoded_to) > (_OWN_SOUND_GAP_S if is_own else _SOUND_GAP_S):
                    clock = decoded_to = t
                decoded_to += frame.samples / frame.sample_rate
                follows_on = True
                for samples in pieces:
                    for first in range(0, len(samples), _BLOCK_SAMPLES):
                        block = SoundBlock(clock, samples[first : first + _BLOCK_SAMPLES])
                        clock = block.end
                        yield block

    def packets(self, container: InputContainer, tracks: list[int]) -> Iterator[Any]:
        """The tracks' packets, up to where the file breaks off."""
        try:
            yield from container.demux([container.streams[track] for track in tracks])
        except (av.FFmpegError, IndexError):  # garbage may announce a track that PyAV lacks
            return

    def decoded(self, track: int | None, start: float = 0.0) -> Iterator[Any]:
        """FFmpeg's whole frames of this part, from a key frame before `start`, and its losses."""
        if track is None:
            return
        with open_container(self.path) as container:
            decoder = container.streams[track].codec_context
            is_picture = isinstance(decoder, av.VideoCodecContext)
            decoder.options = {**BOUNDED_FRAMES, **strictness(decoder, track in self.odd_tracks)}
            if isinstance(decoder, av.VideoCodecContext):
                # With a thread for each slice of a frame, FFmpeg would not mark the corrupt ones.
                is_large = decoder.width * decoder.height > ONE_CORE_PX
                decoder.thread_type = "FRAME" if is_large else "NONE"
            if start:
                with suppress(av.FFmpegError):  # it is then read from its beginning
                    container.seek(round((self.origin + start * self.slowed) * av.time_base))
            whole = whole_pictures if is_picture else whole_sound
            for each in whole(self.packets(container, [track]), self.damaged):
                if not isinstance(each, Loss):
                    if not is_picture or each.time > self.origin - _ROUNDING_S:
                        yield each
                elif each.until > self.origin:
                    yield self._in_real_time(each, track)

    def _in_real_time(self, loss: Loss, track: int) -> Loss:
        assert loss.damaged
        t, until, since, damaged_to = (
            self.real_time(min(each, loss.until), track)
            for each in (loss.t, loss.until, *loss.damaged)
        )
        return replace(loss, t=t, until=until, damaged=(since, damaged_to), path=self.path)


def open_container(path: Path) -> InputContainer:
    # A playlist in disguise must not make FFmpeg reach for the network.
    # With sortdts an AVI is read by its index, so that damage does not shift the later frames.
    options = {"protocol_whitelist": "file", "fflags": "+sortdts", **BOUNDED_FRAMES}
    return av.open(f"file:{path}", "r", options=options, metadata_errors="replace")


def open_media(path: Path, origin: float | None = None) -> MediaFile:
    """Find the picture and sound in a file, or raise BadInput. Its start is the default origin."""
    require_file(path)
    try:
        with open_container(path) as container:
            kind = container.format.name
            if kind in _NOT_FILMS or kind.endswith(_STILL_PICTURE_SUFFIX):
                raise _unreadable(path)
            films, sounds = map(by_preference, (container.streams.video, container.streams.audio))
            notes = Notes.read(container.metadata)
            start = (container.start_time or 0) / av.time_base
            origin = notes.lead_in or (start if origin is None else origin)
            slowed = _slowing(container, films[0]) if films else 1
            end = _stated_end(container, start)
            media = MediaFile(
                path,
                picture_track=next(iter(films), None),
                sound_track=next(iter(sounds), None) if slowed == 1 else None,
                slow_sound_track=next(iter(sounds), None) if slowed != 1 else None,
                origin=origin,
                duration=(end - origin) / slowed if container.duration else None,
                slowed=slowed,
                is_pace_known=notes.is_pace_known or slowed != 1,
                has_unplayable_sound=bool(container.streams.audio) and not sounds,
                has_unplayable_picture=any(map(is_film, container.streams.video)) and not films,
                damaged=notes.damaged,
            )
            check_limits(path, container, media.tracks)
        media = replace(
            media, odd_tracks=tuple(each for each in media.tracks if _is_odd(media, each))
        )
    except av.FFmpegError:
        raise _unreadable(path) from None
    if next(media.frames(), None) is None and next(media.sound(), None) is None:
        raise _unreadable(path)
    return media


def _is_odd(media: MediaFile, track: int) -> bool:
    """A fault in the very first packet is more likely the camera's habit than damage."""
    with open_container(media.path) as container:
        decoder = container.streams[track].codec_context
        if strictness(decoder) == strictness(decoder, is_lenient=True):
            return False
        decoder.options = {**BOUNDED_FRAMES, **strictness(decoder)}
        try:
            for packet in islice(media.packets(container, [track]), 1):
                packet.decode()
        except av.FFmpegError:
            return True
    return False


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


def in_time_order(*tracks: Iterable[Item]) -> Iterator[Item]:
    """Frames and sound as cameras and a microphone would have handed them over."""
    return heapq.merge(*tracks, key=arrival)


def arrival(item: Item) -> float:
    return item.end if isinstance(item, SoundBlock) else item.t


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
