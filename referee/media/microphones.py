"""Takes the sound of several microphones from files, and mixes it for a person to hear."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from audio.samples import SAMPLE_RATE, Floats, loud_enough
from referee.errors import BadInput, Warn
from referee.media.file import MediaFile, SoundBlock

_SAME_LENGTH_S = 0.3  # Codecs pad a sound by less than this.


def by_microphone(files: Sequence[MediaFile], count: int) -> list[MediaFile]:
    """Returns the files, or the channels of a lone one that has one for each microphone."""
    if len(files) != 1 or not 1 < count == files[0].channels:
        return list(files)
    changes = (partial(replace, channel=each, picture_track=None) for each in range(count))
    return [files[0].with_each_part(change) for change in changes]


def require_sound(file: MediaFile, mend: str = "Give a sound file.") -> MediaFile:
    if file.sound_track is None:
        raise BadInput(file.path, f"there is no sound in it. {mend}")
    return file


def tell_of_unequal_lengths(files: Iterable[MediaFile], warn: Warn) -> None:
    """Nothing in two files says when each began, but their lengths may give away a difference."""
    lengths = sorted((file.duration, file.path) for file in files if file.duration)
    if lengths and (more_s := lengths[-1][0] - lengths[0][0]) > _SAME_LENGTH_S:
        warn(
            f"{lengths[-1][1]} is {more_s:.1f} s longer than {lengths[0][1]}. They are taken to "
            "begin at the same moment. If they do not, trim them, or the voices are mixed up."
        )


def laid_out(blocks: Iterable[SoundBlock], start: float, end: float) -> Floats | None:
    """Returns one microphone's sound with silence in any gap, or None if it has none there."""
    samples, is_heard = np.zeros(round((end - start) * SAMPLE_RATE), np.float32), False
    for block in blocks:
        first = round((block.t - start) * SAMPLE_RATE)
        inside = block.samples[max(-first, 0) : max(len(samples) - first, 0)]
        samples[max(first, 0) :][: len(inside)] = inside
        is_heard |= len(inside) > 0
    return samples if is_heard else None


def mixed(sounds: Iterable[Floats | None]) -> Floats | None:
    """Each of several is made as loud as the others, or the speaker would drown the guessers."""
    heard = [sound for sound in sounds if sound is not None]
    if len(heard) < 2:
        return next(iter(heard), None)
    return np.asarray(np.mean([loud_enough(sound) for sound in heard], axis=0), np.float32)
