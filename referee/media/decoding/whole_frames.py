"""Decodes a track, and gives only what is whole. Times here are on the file's own clock."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import av
from av.codec.context import ThreadType

from referee.media.decoding.limits import BOUNDED_FRAMES
from referee.media.decoding.packets import Stretch, time_of, with_damage
from referee.media.losses import PICTURE, SOUND, Loss

# These hide damage unless they are strict. Others mark it, and would refuse harmless oddities.
_HIDING_DAMAGE = ("hevc", "flac", "mjpeg")
_MOST_REORDERED = 16  # No codec shows a frame more places later than it is stored.
_FEWEST_USEFUL_FRAMES = 5
_MOST_IN_A_DECODER = 64  # A decoder holds no more packets, on however many cores.
_RAGGED_END_S = 0.25  # A cut, or a tag beside the sound, leaves a broken packet at either end.


@dataclass
class _PictureGroup:
    """A group runs from a key frame to the next. Each packet may depend on all before it."""

    key_t: float
    spoilt_from: float = math.inf


@dataclass(frozen=True)
class _SentPacket:
    """The decoder has got this packet, which may depend on frames shown up to `depends_to`.

    One that follows a key frame and is shown before it has two `groups`, the earlier one first.
    """

    number: int
    t: float
    depends_to: float
    groups: tuple[_PictureGroup, ...]

    @property
    def is_spoilt(self) -> bool:
        return any(self.number >= group.spoilt_from for group in self.groups)

    def spoil(self) -> None:
        self.groups[0].spoilt_from = min(self.groups[0].spoilt_from, self.number)


class _LossCollector:
    """Gathers the damage that lies between two whole frames into one loss."""

    def __init__(self, sense: str) -> None:
        self._sense = sense
        self._damaged: list[Stretch] = []
        self._dropped: list[float] = []
        self._whole_to = -math.inf

    def note(self, damaged: Stretch) -> None:
        self._damaged.append(damaged)

    def drop(self, t: float) -> None:
        self._dropped += [t] if t > self._whole_to else []  # Damage may upset the frames' order.

    def before(self, t: float) -> Iterator[Loss]:
        """Yields any loss that ends with the whole frame at `t`."""
        self._whole_to = max(self._whole_to, t)
        if min([t, *self._dropped, *(since for since, _ in self._damaged)]) < t:
            yield self._take_loss(t)

    def at_the_end(self, t: float) -> Iterator[Loss]:
        if self._dropped or self._damaged:
            is_open = any(until == math.inf for _, until in self._damaged)
            loss = self._take_loss(math.inf)
            if is_open or t - loss.t > _RAGGED_END_S:
                yield replace(loss, until=max(t, loss.t), is_to_the_end=True)

    def _take_loss(self, t: float) -> Loss:
        met = [each for each in self._damaged if each[0] < t]
        self._damaged = [each for each in self._damaged if each[0] >= t]
        start = min([t, *self._dropped, *(since for since, _ in met)])
        since = min((since for since, _ in met), default=start)
        until = max((until for _, until in met), default=start)
        self._dropped = [each for each in self._dropped if each > t]
        return Loss(self._sense, start, t, (since, min(until, t)))


def decoder_options(decoder: Any, is_lenient: bool = False) -> dict[str, str]:
    """Returns the options with which a decoder reports the damage that it meets."""
    is_strict = decoder.codec.canonical_name in _HIDING_DAMAGE and not is_lenient
    checks = "crccheck+explode" if is_strict else "crccheck+bitstream+buffer"
    return {**BOUNDED_FRAMES, "err_detect": checks}


def fails_if_strict(packets: Iterator[Any]) -> bool:
    """A fault in the very first packet is more likely the camera's habit than damage."""
    first = next(packets, None)
    if first is None or first.stream.codec_context.codec.canonical_name not in _HIDING_DAMAGE:
        return False
    first.stream.codec_context.options = decoder_options(first.stream.codec_context)
    try:
        first.decode()
    except av.FFmpegError:
        return True
    return False


def whole_pictures(packets: Iterable[Any], known: Iterable[Stretch]) -> Iterator[Any]:
    """Yields frames in their order, and a `Loss` in place of those that may be corrupt.

    Damage spoils every frame up to the next key frame, though a decoder hands them out as whole.
    """
    return _with_near_losses_joined(_pictures(packets, known))


def _with_near_losses_joined(items: Iterable[Any]) -> Iterator[Any]:
    """A few whole frames between two losses show nothing, so the three become one loss."""
    loss: Loss | None = None
    since_then: list[Any] = []
    for item in items:
        if isinstance(item, Loss):
            if loss and loss.damaged and item.damaged:
                item = replace(item, t=loss.t, damaged=(loss.damaged[0], item.damaged[1]))
            loss, since_then = item, []
            continue
        since_then.append(item)
        if loss is None or len(since_then) >= _FEWEST_USEFUL_FRAMES:
            yield from [loss, *since_then] if loss else since_then
            loss, since_then = None, []
    yield from [loss, *since_then] if loss else ()


def _pictures(packets: Iterable[Any], known: Iterable[Stretch]) -> Iterator[Any]:
    losses, held, latest = _LossCollector(PICTURE), deque[tuple[Any, _SentPacket]](), -math.inf

    def release(shown_to: float) -> Iterator[Any]:
        while held and (held[0][1].depends_to < shown_to or len(held) > _MOST_REORDERED):
            frame, sent = held.popleft()
            if sent.is_spoilt:
                losses.drop(frame.time)
            else:
                yield from losses.before(frame.time)
                yield frame

    for frame, sent in _decoded(packets, known, losses):
        latest = max(latest, sent.t)
        if frame is not None:
            held.append((frame, sent))
            yield from release(frame.time)
    yield from release(math.inf)
    yield from losses.at_the_end(latest)


def _decoded(
    packets: Iterable[Any], known: Iterable[Stretch], losses: _LossCollector
) -> Iterator[tuple[Any, _SentPacket]]:
    """Yields each packet as it is sent, with no frame, and each frame with its packet."""
    recent = deque[tuple[int | None, _SentPacket]](maxlen=_MOST_IN_A_DECODER)
    shown_to, has_failed = -math.inf, False
    earlier = group = _PictureGroup(-math.inf)
    sent = _SentPacket(0, 0.0, -math.inf, (group,))
    for number, (packet, is_damaged, met) in enumerate(with_damage(packets, known)):
        before = sent  # Damage often begins in its tail, which a decoder may take for a picture.
        if met:
            losses.note(met)
            before.spoil()
        if packet.size:
            t = time_of(packet, sent.t)
            if packet.is_keyframe:
                earlier, group = group, _PictureGroup(t)
            groups = (earlier, group) if t < group.key_t else (group,)
            depends_to = t if packet.is_keyframe else max(t, sent.depends_to)
            sent = _SentPacket(number, t, depends_to, groups)
            recent.append((packet.pts, sent))
            # Damage often ends in the next packet, which costs little where each is a key frame.
            if is_damaged or (has_failed and packet.stream.codec_context.codec.intra_only):
                sent.spoil()
            yield None, sent
        try:
            frames, has_failed = packet.decode(), False
        except av.FFmpegError:
            has_failed = True
            # A decoder on several cores tells of a packet some packets later.
            is_late = packet.stream.thread_type == ThreadType.FRAME or not packet.size
            suspects = [each for _, each in recent if each.t > shown_to] if is_late else [sent]
            was_expected = all(each.is_spoilt for each in suspects)
            for each in () if was_expected else (*suspects, before):
                each.spoil()
            if not was_expected:
                losses.note((min(each.t for each in suspects), sent.t))
            elif len(sent.groups) == 1 and sent.is_spoilt:
                losses.note((sent.t, sent.t))
            continue
        for frame in (each for each in frames if each.time is not None):
            own = next((each for pts, each in reversed(recent) if pts == frame.pts), sent)
            shown_to = frame.time
            if frame.is_corrupt and not own.is_spoilt:
                own.spoil()
                losses.note((frame.time, frame.time))
            yield frame, own


def whole_sound(packets: Iterable[Any], known: Iterable[Stretch]) -> Iterator[Any]:
    """Yields frames in their order, and a `Loss` in place of those that are damaged."""
    losses, t, has_begun = _LossCollector(SOUND), 0.0, False
    for packet, is_damaged, met in with_damage(packets, known):
        t = time_of(packet, t)
        if met:
            losses.note(met)
        try:
            frames = [] if is_damaged else packet.decode()
        except av.FFmpegError:
            losses.note((t, t + float((packet.duration or 0) * (packet.time_base or 0))))
            continue
        for frame in (each for each in frames if each.time is not None):
            for loss in losses.before(frame.time):
                if has_begun or loss.until - loss.t > _RAGGED_END_S:
                    yield loss
            has_begun = True
            yield frame
    yield from losses.at_the_end(t)
