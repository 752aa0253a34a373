"""The latest seconds of unbroken sound that starts at time 0."""

import numpy as np

from audio.samples import SAMPLE_RATE, Floats


class SoundBuffer:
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
            self._pieces = [np.concatenate(self._pieces)[-self._room :]]

    def between(self, start: float, end: float) -> Floats:
        """With silence for what is not on it."""
        self._pieces = [kept := np.concatenate(self._pieces)]
        first, last = (round(t * SAMPLE_RATE) - self._count + len(kept) for t in (start, end))
        clip = np.zeros(max(last - first, 0), np.float32)
        held = kept[max(first, 0) : max(last, 0)]
        clip[max(-first, 0) :][: len(held)] = held
        return clip
