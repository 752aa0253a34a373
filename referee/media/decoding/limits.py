"""Refuses a video or sound file that is larger or faster than any camera or microphone."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer

from referee.errors import BadInput
from referee.limits import MOST_CHANNELS, MOST_FRAME_PIXELS, MOST_FRAMES_A_SECOND, SAMPLE_RATES_HZ

# A header may understate the size. With this, FFmpeg makes no room for a frame that is too large.
BOUNDED_FRAMES = {"max_pixels": str(MOST_FRAME_PIXELS)}

_OUTSIZE = "outsize_video"
_SHRINK = "Export it at 4K or less."


def check_limits(path: Path, container: InputContainer, tracks: list[int]) -> None:
    """Raises BadInput. It reads about a second of the `container`."""
    for track in tracks:
        stream = container.streams[track]
        (_check_picture if stream.type == "video" else _check_sound)(path, stream)


def _check_picture(path: Path, stream: Any) -> None:
    decoder = stream.codec_context
    decoder.options = dict(BOUNDED_FRAMES)
    if decoder.width * decoder.height > MOST_FRAME_PIXELS:
        size = f"{decoder.width} by {decoder.height} pixels"
        raise BadInput(path, f"at {size}, its picture is larger than 8K. {_SHRINK}", _OUTSIZE)
    times: list[float] = []
    with suppress(av.FFmpegError):
        for packet in islice(stream.container.demux(stream), MOST_FRAMES_A_SECOND + 1):
            if not decoder.width:  # FFmpeg forgets a size that it has refused.
                with suppress(av.FFmpegError):
                    packet.decode()
            if packet.pts is not None:
                times.append(packet.pts * float(packet.time_base))
            if decoder.width and times and times[-1] - times[0] >= 1:
                return
    if times and not decoder.width:
        raise BadInput(path, f"its picture is damaged, or larger than 8K. {_SHRINK}", _OUTSIZE)
    if len(times) > MOST_FRAMES_A_SECOND:
        problem = f"it has over {MOST_FRAMES_A_SECOND:,} frames a second"
        raise BadInput(path, f"{problem}. Export it at 240 or fewer.", _OUTSIZE)


def _check_sound(path: Path, stream: Any) -> None:
    rate, channels = stream.codec_context.sample_rate, stream.codec_context.channels
    least, most = SAMPLE_RATES_HZ
    if rate and not least <= rate <= most:
        problem = f"its sound has {rate:,} samples a second, and not {least:,} to {most:,}"
        raise BadInput(path, f"{problem}. Export it at 48,000.", _OUTSIZE)
    if channels > MOST_CHANNELS:
        problem = f"its sound has {channels} channels, which is over {MOST_CHANNELS}"
        raise BadInput(path, f"{problem}. Export it as mono or stereo.", _OUTSIZE)
