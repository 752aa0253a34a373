"""Chooses the picture and the sound that a player would play, where a file has several."""

from collections.abc import Iterable
from typing import Any

from av.stream import Disposition

_NO_FILM = Disposition.attached_pic | Disposition.timed_thumbnails | Disposition.still_image
_AN_EXTRA = Disposition.comment | Disposition.hearing_impaired | Disposition.visual_impaired


def by_preference(streams: Iterable[Any]) -> list[int]:
    """The tracks that FFmpeg has a decoder for. The file's default is first, and extras last."""
    playable = (each for each in streams if each.codec_context and is_film(each))
    return [each.index for each in sorted(playable, key=_rank)]


def is_film(stream: Any) -> bool:
    """A cover or a thumbnail is stored as a picture track too."""
    return not stream.disposition & _NO_FILM


def _rank(stream: Any) -> tuple[bool, bool]:
    return not stream.disposition & Disposition.default, bool(stream.disposition & _AN_EXTRA)
