"""Reads what a file's header says: which tracks a player would play, their pace and their end."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from av.stream import Disposition

from referee.errors import BadInput

_MP4_SIGNATURE = b"ftyp"
_SIGNATURES = (_MP4_SIGNATURE, b"\x1a\x45\xdf\xa3", b"RIFF", b"fLaC", b"OggS")
# FFmpeg would play these text and picture formats as films.
_NOT_FILMS, _STILL_PICTURE_SUFFIX = ("tty", "bin", "xbin", "image2"), "_pipe"
_CAPTURE_RATE_TAG = "com.android.capture.fps"
_LEAST_SLOWING = 3  # Dim light can halve a rate, and slow motion divides it by four or more.
_NO_FILM = Disposition.attached_pic | Disposition.timed_thumbnails | Disposition.still_image
_AN_EXTRA = Disposition.comment | Disposition.hearing_impaired | Disposition.visual_impaired


def is_text_or_still(container: InputContainer) -> bool:
    kind = container.format.name
    return kind in _NOT_FILMS or kind.endswith(_STILL_PICTURE_SUFFIX)


def by_preference(streams: Iterable[Any]) -> list[int]:
    """Returns the tracks that FFmpeg can decode, with the file's default first and extras last."""
    playable = (each for each in streams if each.codec_context and is_film(each))
    return [each.index for each in sorted(playable, key=_rank)]


def is_film(stream: Any) -> bool:
    """A cover or a thumbnail is stored as a picture track too."""
    return not stream.disposition & _NO_FILM


def declared_slowing(container: InputContainer, track: int) -> int:
    """Android stores a slow motion at an ordinary rate, with a note of the rate that it filmed."""
    stored_fps = container.streams[track].average_rate or math.inf
    try:
        slowed = round(float(container.metadata.get(_CAPTURE_RATE_TAG, 0)) / stored_fps)
    except (ValueError, OverflowError):
        return 1
    return slowed if slowed >= _LEAST_SLOWING else 1


def stated_span(container: InputContainer) -> tuple[float, float]:
    """Returns when the file begins and ends, on its own clock."""
    start = (container.start_time or 0) / av.time_base
    duration = (container.duration or 0) / av.time_base
    counts_from_zero = "matroska" in container.format.name and duration > start
    return start, duration if counts_from_zero else start + duration


def unplayable(path: Path) -> BadInput:
    """The file's first bytes tell a damaged film from a file of another kind."""
    with path.open("rb") as file:
        head = file.read(12)
    if not any(signature in head for signature in _SIGNATURES) or b"WEBP" in head:
        mend = "Give a video, a sound file, a recording folder or a .jsonl log."
        return BadInput(path, f"this is not a video or sound file. {mend}", "not_video")
    problem = "the file is cut off or damaged, and nothing in it can be played."
    hint = " An MP4 that was not finished has no index." if _MP4_SIGNATURE in head else ""
    mend = "Copy it again from the device that made it."
    return BadInput(path, f"{problem}{hint} {mend}", "damaged_video")


def _rank(stream: Any) -> tuple[bool, bool]:
    return not stream.disposition & Disposition.default, bool(stream.disposition & _AN_EXTRA)
