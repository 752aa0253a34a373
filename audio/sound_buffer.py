"""These classes hold on to sound between the blocks in which it arrives."""

import numpy as np

from audio.samples import SAMPLE_RATE, Floats


class SoundBuffer:
    """It keeps at least the latest `seconds` of unbroken sound that starts at time 0."""

    def __init__(self, seconds: float) -> None:
        self._room = round(seconds * SAMPLE_RATE)
        self._pieces: list[Floats] = [np.zeros(0, np.float32)]
        self._count = 0

    @property
    def now(self) -> float:
        return self._count / SAMPLE_RATE

    def add(self, samples: Floats) -> None:
        self._pieces.append(samples)
        self._count += len(samples)
        if sum(map(len, self._pieces)) > 2 * self._room:
            self._pieces = [np.concatenate(self._pieces)[-self._room - len(samples) :]]

    def between(self, start: float, end: float) -> Floats:
        """Returns a stretch of the sound, with silence for any part that is not held."""
        self._pieces = [kept := np.concatenate(self._pieces)]
        first, last = (round(t * SAMPLE_RATE) - self._count + len(kept) for t in (start, end))
        clip = np.zeros(max(last - first, 0), np.float32)
        held = kept[max(first, 0) : max(last, 0)]
        clip[max(-first, 0) :][: len(held)] = held
        return clip


class Framer:
    """It cuts sound into frames that start `hop` samples apart, in whatever blocks it arrives."""

    def __init__(self, length: int, hop: int, silence_before: int = 0) -> None:
        self._length, self._hop = length, hop
        self._uncut = np.zeros(silence_before, np.float32)

    def cut(self, samples: Floats) -> list[Floats]:
        """Returns the frames that these samples complete."""
        sound = np.concatenate([self._uncut, samples])
        starts = range(0, len(sound) - self._length + 1, self._hop)
        self._uncut = sound[len(starts) * self._hop :]
        return [sound[start : start + self._length] for start in starts]
