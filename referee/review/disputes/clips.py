"""Writes some seconds of a recording's picture or sound as Matroska, on a clock of their own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import av
import numpy as np

from audio.samples import SAMPLE_RATE
from referee.media.matroska.encoding import add_picture_track, picture_packets, sound_frame
from referee.recording.excerpt import Span
from referee.review.replay.footage_reader import FootageReader

# A stretch cannot be copied from between two key frames. This loses too little to change a call.
_NEAR_LOSSLESS = {"crf": "18", "preset": "veryfast"}
_FULL_SCALE = 2**15


def write_picture(footage: FootageReader, camera: int, span: Span, path: Path) -> bool:
    """Returns whether the span has any picture."""
    frames = footage.frames(camera, span.start, span.end)
    if (first := next(frames, None)) is None:
        return False
    with av.open(f"file:{path}", "w", format="matroska") as output:
        stream = add_picture_track(output, first, _NEAR_LOSSLESS)
        placed = (replace(each, t=span.placed(each.t)) for each in chain([first], frames))
        for packet in picture_packets(stream, placed):
            output.mux(packet)
    return True


def write_sound(footage: FootageReader, microphone: int, spans: Sequence[Span], path: Path) -> bool:
    """Puts silence between the spans. Returns whether there was any sound."""
    pieces = [(span, footage.samples_of(microphone, span.start, span.end)) for span in spans]
    if not pieces or pieces[-1][1] is None:
        return False
    samples = np.zeros(round(spans[-1].placed(spans[-1].end) * SAMPLE_RATE), np.float32)
    for span, piece in pieces:
        if piece is not None:
            room = samples[round(span.at * SAMPLE_RATE) :][: len(piece)]
            room[:] = piece[: len(room)]
    whole = (samples * _FULL_SCALE).round().clip(-_FULL_SCALE, _FULL_SCALE - 1).astype(np.int16)
    with av.open(f"file:{path}", "w", format="matroska") as output:
        stream = output.add_stream("flac", rate=SAMPLE_RATE, layout="mono")
        output.mux(stream.encode(sound_frame(whole, 0)))
        output.mux(stream.encode(None))
    return True
