"""Encodes frames and sound for a Matroska file, each at its own time."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import av
import numpy as np
from av.container import OutputContainer
from numpy.typing import NDArray

from audio.samples import SAMPLE_RATE
from vision.frame import Frame

MILLISECOND = Fraction(1, 1000)  # This is the step of Matroska's clock.


def add_picture_track(
    output: OutputContainer, first: Frame, options: Mapping[str, str], rate: int | None = None
) -> Any:
    """Returns an H.264 stream for frames of the size of the `first`, with even sides."""
    stream = output.add_stream("libx264", rate, options=dict(options))
    stream.height, stream.width = (side // 2 * 2 for side in first.image.shape[:2])
    stream.codec_context.time_base = MILLISECOND
    return stream


def picture_packets(stream: Any, frames: Iterable[Frame]) -> Iterator[Any]:
    """Yields a whole track. A frame in the same millisecond as the one before is left out."""
    previous = -1
    for frame in frames:
        if (stamp := round(frame.t / MILLISECOND)) > previous:
            picture = av.VideoFrame.from_ndarray(frame.image, format="bgr24")
            picture.pts, picture.time_base, previous = stamp, MILLISECOND, stamp
            yield from stream.encode(picture)
    yield from stream.encode(None)


def sound_frame(samples: NDArray[Any], t: float) -> av.AudioFrame:
    """The `samples` are mono at `SAMPLE_RATE`, as int16 or float32."""
    kind = "s16" if samples.dtype == np.int16 else "flt"
    frame = av.AudioFrame.from_ndarray(samples[None], format=kind, layout="mono")
    frame.sample_rate, frame.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
    frame.pts = round(t * SAMPLE_RATE)
    return frame
