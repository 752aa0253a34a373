"""Notices a slow motion that its file does not declare, and gives one its real pace."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np

from audio.samples import Floats, finite
from referee.errors import BadInput, Warn
from referee.media.decoding.packets import time_of
from referee.media.decoding.upright import upright
from referee.media.file import MediaFile
from referee.media.losses import Loss
from referee.media.sound_pace import is_brisk_speech, is_deep, is_slowed_speech
from vision.frame import Frame
from vision.tempo import SIDE_PX, moves_slowly

MOST_SLOWED = 32  # This is a film of 960 frames a second.

_SKIPPED_SHARE = 0.2  # An iPhone leaves the beginning of a slow motion at its real pace.
_MOST_FRAMES, _TIMED_FRAMES, _HEARD_S = 1200, 100, 60.0
_LENGTH_TOLERANCE = 0.2


def looks_slowed(film: MediaFile, heeds_speech: bool = False) -> bool:
    """With `heeds_speech`, the pace of the talk outweighs a picture in which little happens."""
    if film.is_pace_known:
        return False
    if heeds_speech and film.sound_track is not None:
        if is_slowed_speech(samples := _first_sound(film)):
            return True
        if is_brisk_speech(samples):
            return False
    track = film.picture_track
    return track is not None and moves_slowly(_small_frames(film), _frame_s(film, track))


def check_rate(film: MediaFile, rate: float) -> None:
    if not 1 <= rate <= MOST_SLOWED:
        problem = f"a slow motion cannot be {rate:g} times slower"
        raise BadInput(film.path, f"{problem}. Give 1 to {MOST_SLOWED}: most are 4 or 8.")


def at_real_pace(film: MediaFile, rate: float | None, warn: Warn) -> MediaFile:
    """The film is `rate` times slower than life, or else as its file declares."""
    if rate is not None:
        check_rate(film, rate)
        duration = film.duration and film.duration * film.slowed / rate
        film = replace(film, slowed=rate, duration=duration, is_pace_known=True)
    if film.slow_sound_track is not None:
        film = replace(film, sound_track=film.slow_sound_track, slow_sound_track=None)
    if film.slowed == 1 or film.sound_track is None:
        return film
    if restored := _with_its_sound_restored(film):
        return restored
    if film.picture_track is None:
        raise BadInput(film.path, "its sound cannot be given its real pace. Use the original file.")
    warn(f"The sound of {film.path} cannot be given its real pace, so it is left out.")
    return replace(film, sound_track=None)


def _frame_s(film: MediaFile, track: int) -> float:
    """Returns how far apart its frames usually are. The rate that a file states may be wrong."""
    packets = islice(film.packets(track), _TIMED_FRAMES)
    times = sorted(time_of(each) for each in packets if each.pts is not None)
    return float(np.median(np.diff(times))) if times[1:] else 0.0


def _small_frames(film: MediaFile) -> Iterator[Frame]:
    frames = film.decoded(film.picture_track, _SKIPPED_SHARE * (film.duration or 0.0))
    for each in islice(frames, _MOST_FRAMES):
        if not isinstance(each, Loss):
            yield Frame(each.time, upright(each, SIDE_PX))


def _with_its_sound_restored(film: MediaFile) -> MediaFile | None:
    """Programs slow a sound in four ways. One that keeps its pitch cannot be undone."""
    stored_s, lasts_s = _sound_lengths(film)
    if _is_near(
        stored_s, film.duration or film.last_packet_time()
    ):  # It is whole, and as it was heard.
        return replace(film, sound_slowed=1 if _is_near(lasts_s, stored_s) else film.slowed)
    if _is_near(stored_s, lasts_s) and is_deep(_first_sound(film)):
        return replace(film, sound_slowed=film.slowed, pitch_slowed=film.slowed)
    return None


def _sound_lengths(film: MediaFile) -> tuple[float, float]:
    """Returns how many seconds of sound it holds, and over how many they are spread."""
    stored_s = lasts_s = 0.0
    for each in film.decoded(film.sound_track):
        if not isinstance(each, Loss):
            stored_s += each.samples / each.sample_rate
            lasts_s = each.time - film.origin + each.samples / each.sample_rate
    return stored_s, lasts_s


def _is_near(seconds: float, other: float) -> bool:
    return abs(seconds - other) <= _LENGTH_TOLERANCE * other


def _first_sound(film: MediaFile) -> Floats:
    blocks = takewhile(lambda block: block.t < _HEARD_S, film.sound())
    return finite(np.concatenate([np.zeros(1, np.float32), *(each.samples for each in blocks)]))
