"""Reads picture and sound from a file, on the file's own timestamps."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer

from audio.samples import SAMPLE_RATE, Floats
from referee.files.reading import require_file
from referee.media.decoding import header
from referee.media.decoding.limits import BOUNDED_FRAMES, check_limits
from referee.media.decoding.mono import GAP_S, MonoMixer, shape_of
from referee.media.decoding.packets import Stretch, demux, seek, time_of
from referee.media.decoding.tags import FileTags
from referee.media.decoding.upright import ONE_CORE_PX, upright
from referee.media.decoding.whole_frames import (
    decoder_options,
    fails_if_strict,
    whole_pictures,
    whole_sound,
)
from referee.media.losses import SOUND, Loss
from vision.frame import Frame

# A live game's sound is recorded so, and there one lost block must not shift all that follows.
_OWN_SOUND, _OWN_SOUND_GAP_S = ("s16", 1, SAMPLE_RATE), 0.003
_MISSING_SOUND_S = 0.1  # A shorter gap holds no word.
_ROUNDING_S = 0.002  # A frame that is earlier than the origin by more was trimmed off.


@dataclass(frozen=True)
class SoundBlock:
    """Holds mono samples at `SAMPLE_RATE`. `t` is the time of the first.

    Microphones count from 0, in the table file's order.
    """

    t: float
    samples: Floats
    microphone: int = 0

    @property
    def end(self) -> float:
        return self.t + len(self.samples) / SAMPLE_RATE


Item = Frame | SoundBlock | Loss


@dataclass(frozen=True)
class MediaFile:
    """Reads a file's tracks. The timestamp `origin` counts as 0 s, and `duration` runs from it.

    A camera or microphone whose recording broke off goes on in `later_parts`, on the same clock.
    A slow motion's timestamps are `slowed` so many times. Those of its sound may be slowed
    otherwise, and so may its pitch. The `damaged` stretches are on the file's own clock. All other
    times here are the real ones.
    """

    path: Path
    picture_track: int | None
    sound_track: int | None
    origin: float
    duration: float | None
    later_parts: tuple["MediaFile", ...] = ()
    slowed: float = 1
    slow_sound_track: int | None = None  # It is not played until its pace has been found.
    sound_slowed: float = 1
    pitch_slowed: float = 1
    is_pace_known: bool = False
    has_unplayable_sound: bool = False
    has_unplayable_picture: bool = False
    damaged: tuple[Stretch, ...] = ()
    odd_tracks: tuple[int, ...] = ()  # A strict decoder would refuse all of these.
    channels: int = 1
    channel: int | None = None  # Only this one is heard, and not the mix of all.

    @property
    def parts(self) -> list["MediaFile"]:
        return [replace(self, later_parts=()), *self.later_parts]

    @property
    def last_part(self) -> "MediaFile":
        return self.parts[-1]

    @property
    def tracks(self) -> list[int]:
        return [track for track in (self.picture_track, self.sound_track) if track is not None]

    def with_each_part(self, change: Callable[["MediaFile"], "MediaFile"]) -> "MediaFile":
        first, *rest = map(change, self.parts)
        return replace(first, later_parts=tuple(rest))

    def real_time(self, stamp: float, track: int | None = None) -> float:
        """Returns the real time of a timestamp of that track, by default the picture."""
        is_sound = track is not None and track == self.sound_track
        return max(0.0, stamp - self.origin) / (self.sound_slowed if is_sound else self.slowed)

    def last_packet_time(self) -> float:
        """Returns the time of the last packet, without decoding any."""
        timed = (each for each in self.packets(*self.tracks) if each.pts is not None)
        return max((self.real_time(time_of(p), p.stream.index) for p in timed), default=0.0)

    def frames(self, camera: int = 0, enough_px: float = math.inf) -> Iterator[Frame]:
        """Yields the whole frames in time order. See `upright` for `enough_px`."""
        return (each for each in self.picture_items(camera, enough_px) if isinstance(each, Frame))

    def sound(self) -> Iterator[SoundBlock]:
        """Yields the whole blocks of sound in time order."""
        return (each for each in self.sound_items() if isinstance(each, SoundBlock))

    def picture_items(self, camera: int = 0, enough_px: float = math.inf) -> Iterator[Frame | Loss]:
        """Yields the `frames`, and a loss wherever some are left out."""
        previous = -math.inf
        for part in self.parts:
            for each in part.decoded(part.picture_track):
                if isinstance(each, Loss):
                    yield replace(each, camera=camera)
                elif (t := part.real_time(each.time)) > previous:
                    previous = t
                    yield Frame(t, upright(each, enough_px), camera)

    def sound_items(self, microphone: int = 0) -> Iterator[SoundBlock | Loss]:
        """Yields the `sound`, and a loss wherever some is left out or missing."""
        mixer = MonoMixer(self.channel)
        for part in self.parts:
            follows_on = False
            for frame in part.decoded(part.sound_track):
                if isinstance(frame, Loss):
                    follows_on = False
                    yield replace(frame, microphone=microphone)
                    continue
                since, t = mixer.decoded_to, part.real_time(frame.time, part.sound_track)
                frame.sample_rate = round(frame.sample_rate * part.pitch_slowed)
                is_own = shape_of(frame) == _OWN_SOUND and part.path.suffix == ".mkv"
                if follows_on and not is_own and t - since > _MISSING_SOUND_S:
                    yield Loss(SOUND, since, t, (since, t), path=part.path, microphone=microphone)
                follows_on = True
                for block in mixer.blocks(frame, t, _OWN_SOUND_GAP_S if is_own else GAP_S):
                    yield SoundBlock(*block, microphone)

    def packets(self, *tracks: int) -> Iterator[Any]:
        """Yields the packets of this part. A packet's stream is open only until the last one."""
        with open_container(self.path) as container:
            yield from demux(container, list(tracks))

    def decoded(self, track: int | None, start: float = 0.0) -> Iterator[Any]:
        """Yields this part's whole frames and its losses, from a key frame before `start`."""
        if track is None:
            return
        with open_container(self.path) as container:
            decoder = container.streams[track].codec_context
            is_picture = isinstance(decoder, av.VideoCodecContext)
            decoder.options = decoder_options(decoder, track in self.odd_tracks)
            if isinstance(decoder, av.VideoCodecContext):
                # With a thread for each slice of a frame, FFmpeg would not mark the corrupt ones.
                is_large = decoder.width * decoder.height > ONE_CORE_PX
                decoder.thread_type = "FRAME" if is_large else "NONE"
            if start:
                seek(container, self.origin + start * self.slowed)
            whole = whole_pictures if is_picture else whole_sound
            for each in whole(demux(container, [track]), self.damaged):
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
            if header.is_text_or_still(container):
                raise header.unplayable(path)
            pictures, sound = container.streams.video, container.streams.audio
            films, sounds = header.by_preference(pictures), header.by_preference(sound)
            tags, (start, end) = FileTags.read(container.metadata), header.stated_span(container)
            origin = tags.lead_in or (start if origin is None else origin)
            slowed = header.declared_slowing(container, films[0]) if films else 1
            media = MediaFile(
                path,
                picture_track=next(iter(films), None),
                sound_track=next(iter(sounds), None) if slowed == 1 else None,
                slow_sound_track=next(iter(sounds), None) if slowed != 1 else None,
                origin=origin,
                duration=(end - origin) / slowed if container.duration else None,
                slowed=slowed,
                is_pace_known=tags.is_pace_known or slowed != 1,
                has_unplayable_sound=bool(sound) and not sounds,
                has_unplayable_picture=any(map(header.is_film, pictures)) and not films,
                damaged=tags.damaged,
                channels=next((each.channels for each in sound if each.index in sounds[:1]), 1),
            )
            check_limits(path, container, media.tracks)
        odd = tuple(track for track in media.tracks if fails_if_strict(media.packets(track)))
        media = replace(media, odd_tracks=odd)
    except av.FFmpegError:
        raise header.unplayable(path) from None
    if next(media.frames(), None) is None and next(media.sound(), None) is None:
        raise header.unplayable(path)
    return media


def in_time_order(*tracks: Iterable[Item]) -> Iterator[Item]:
    """Merges frames and sound in the order that cameras and microphones would hand them over."""
    return heapq.merge(*tracks, key=arrival)


def arrival(item: Item) -> float:
    return item.end if isinstance(item, SoundBlock) else item.t
