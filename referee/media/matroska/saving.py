"""Saves a media file as Matroska, which stays playable when it is cut off."""

import heapq
import io
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer

from audio.samples import SAMPLE_RATE
from referee.media.decoding.packets import Stretch, time_of, with_damage
from referee.media.decoding.tags import FileTags
from referee.media.file import MediaFile, open_container
from referee.media.losses import Loss
from referee.media.matroska.encoding import (
    MILLISECOND,
    add_picture_track,
    picture_packets,
    sound_frame,
)

_NEAR_LOSSLESS = {"crf": "16", "preset": "veryfast"}
_FINE_TICK = Fraction(1, 1_000_000)
# More of a track's packets than this is no damage, but the way of its format.
_MOST_MISTIMED_SHARE = 0.1

Watch = Callable[[float], None]


@dataclass(frozen=True)
class _CopyPlan:
    """The `copied` tracks go in bit for bit, and the others are encoded afresh."""

    copied: tuple[int, ...] = ()
    lead_in: float = 0.0
    damaged: tuple[Stretch, ...] = ()


def copy_to_matroska(media: MediaFile, path: Path, watch: Watch = lambda _: None) -> None:
    """Makes a new file at the real pace, which holds each track bit for bit if Matroska can.

    `watch` is told how many seconds have been saved, and may raise to stop it.
    """
    plan = _plan(media)
    with path.open("xb") as file, av.open(file, "w", format="matroska") as output:
        damaged = tuple((t + plan.lead_in, until + plan.lead_in) for t, until in plan.damaged)
        output.metadata.update(FileTags(plan.lead_in, media.is_pace_known, damaged).as_tags())
        tracks = [_add_track(media, track, plan, output) for track in media.tracks]
        for packet in heapq.merge(*tracks, key=_stored_at):
            watch(_stored_at(packet))
            output.mux(packet)


def _stored_at(packet: Any) -> float:
    return float((packet.pts if packet.dts is None else packet.dts) * packet.time_base)


def _plan(media: MediaFile) -> _CopyPlan:
    """What only the first file's container shows of damage must be noted in the copy."""
    copied, lead_in = [], 0.0
    damaged = [(media.real_time(since), media.real_time(until)) for since, until in media.damaged]
    for track in media.tracks:
        if gesture_setup := _plan_for_track(media, track):
            copied.append(track)
            lead_in = max(lead_in, gesture_setup.lead_in)
            damaged += gesture_setup.damaged
        else:
            losses = (each for each in media.decoded(track) if isinstance(each, Loss))
            damaged += ((loss.t, loss.until) for loss in losses)
    return _CopyPlan(tuple(copied), lead_in, tuple(sorted(damaged)))


def _plan_for_track(media: MediaFile, track: int) -> _CopyPlan | None:
    """Returns None if the track cannot be copied."""
    is_sound = track == media.sound_track
    if is_sound and (media.sound_slowed, media.pitch_slowed, media.channel) != (1, 1, None):
        return None
    earliest, latest, count = 0.0, 0.0, 0
    damaged, mistimed = list[Stretch](), list[Stretch]()
    for packet, t in _timed(media, _noting_damage(media, track, damaged), track):
        if count == 0 and not _fits_matroska(packet):
            return None
        count += 1
        latest = latest if t is None else t
        earliest = min(earliest, latest)
        if t is None:
            mistimed.append((max(latest, 0.0),) * 2)
    # Only damage excuses leaving out the packets whose times Matroska cannot hold.
    if len(mistimed) > (_MOST_MISTIMED_SHARE * count if damaged or media.damaged else 0):
        return None
    # Matroska has no time before 0, and a trimmed video needs frames from before its start.
    lead_in = 0.0 if is_sound else math.ceil(round(-earliest * 1000, 3)) / 1000
    return _CopyPlan((track,), lead_in, (*damaged, *mistimed))


def _noting_damage(media: MediaFile, track: int, damaged: list[Stretch]) -> Iterator[Any]:
    for packet, _, met in with_damage(media.packets(track), ()):
        damaged += [(media.real_time(met[0]), media.real_time(met[1]))] if met else []
        yield packet


def _timed(
    media: MediaFile, packets: Iterable[Any], track: int
) -> Iterator[tuple[Any, float | None]]:
    """Yields each packet with its real time, or with None if it has none or turns time back."""
    slowed = media.slowed if track == media.picture_track else 1
    last_packet_time = -math.inf
    for packet in (each for each in packets if each.size):
        if packet.pts is None or (
            packet.dts is not None and not last_packet_time <= packet.dts <= packet.pts
        ):
            yield packet, None
        else:
            last_packet_time = last_packet_time if packet.dts is None else packet.dts
            yield packet, (time_of(packet) - media.origin) / slowed


def _fits_matroska(first: Any) -> bool:
    try:
        with av.open(io.BytesIO(), "w", format="matroska") as trial:
            trial.add_stream_from_template(first.stream, opaque=True)
            trial.start_encoding()
    except (ValueError, av.FFmpegError):
        return False
    return True


def _add_track(
    media: MediaFile, track: int, plan: _CopyPlan, output: OutputContainer
) -> Iterator[Any]:
    """Adds the track to the `output` at once, and returns its packets."""
    if track in plan.copied:
        with open_container(media.path) as source:
            copy = output.add_stream_from_template(source.streams[track], opaque=True)
        return _copied_packets(media, track, plan.lead_in, copy)
    if track == media.sound_track:
        stream = output.add_stream("flac", SAMPLE_RATE, layout="mono")
        return _sound_packets(media, plan.lead_in, stream)
    if (first := next(media.frames(), None)) is None:
        return iter(())
    return picture_packets(add_picture_track(output, first, _NEAR_LOSSLESS), media.frames())


def _copied_packets(media: MediaFile, track: int, lead_in: float, copy: Any) -> Iterator[Any]:
    is_sound, trimmed_off = track == media.sound_track, list[Any]()
    slowed = 1 if is_sound else media.slowed
    for packet, t in _timed(media, media.packets(track), track):
        if t is None or (is_sound and t < -MILLISECOND / 2):  # That is the encoder's lead-in.
            continue
        tick = float(packet.time_base) / slowed / _FINE_TICK
        early = None if packet.dts is None else round((packet.pts - packet.dts) * tick)
        packet.pts = round(max(t + lead_in, 0.0) / _FINE_TICK)
        packet.dts = None if early is None else packet.pts - early
        packet.duration = round((packet.duration or 0) * tick)
        packet.stream, packet.time_base = copy, _FINE_TICK
        trimmed_off.append(packet)
        if not packet.is_discard:  # What was trimmed off is needed only before such a one.
            yield from trimmed_off
            trimmed_off = []


def _sound_packets(media: MediaFile, lead_in: float, stream: Any) -> Iterator[Any]:
    next_sample = 0
    for block in media.sound():
        if (first_sample := round((block.t + lead_in) * SAMPLE_RATE)) < next_sample:
            continue  # Damage has turned its clock back, which Matroska cannot hold.
        next_sample = first_sample + len(block.samples) - 1  # Rounding may take one off.
        yield from stream.encode(sound_frame(block.samples, block.t + lead_in))
    yield from stream.encode(None)
