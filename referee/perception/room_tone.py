"""Makes sound like that of the room when nobody talks, to stand in for a stretch that is left out.

Silence would not do: the ears measure each word against the background, and take silence for it.
"""

from collections import deque

import numpy as np

from audio.samples import SAMPLE_RATE, Floats, finite

_KEPT_SAMPLES = 4 * SAMPLE_RATE  # Even fluent talk has a gap within that.
_FRAME_SAMPLES = 1024
_LOOP_SAMPLES = 16 * _FRAME_SAMPLES
_WINDOW = np.hanning(_FRAME_SAMPLES)
_QUIET_SHARE = 0.1


class RoomTone:
    """It serves one microphone."""

    def __init__(self) -> None:
        self._heard, self._count = deque[Floats](), 0
        self._loop: Floats | None = None

    def hear(self, samples: Floats) -> None:
        self._heard.append(samples)
        self._count, self._loop = self._count + len(samples), None
        while self._count - len(self._heard[0]) > _KEPT_SAMPLES:
            self._count -= len(self._heard.popleft())

    def take(self, count: int) -> Floats:
        loop = self._noise() if self._loop is None else self._loop
        self._loop = np.roll(loop, -count)
        return np.resize(loop, count)

    def _noise(self) -> Floats:
        """Returns noise with the spectrum of the quietest moments, which joins up with itself."""
        sound = finite(np.concatenate([np.zeros(0, np.float32), *self._heard]))
        frames = sound[len(sound) % _FRAME_SAMPLES :].reshape(-1, _FRAME_SAMPLES)
        if not len(frames):
            return np.zeros(_LOOP_SAMPLES, np.float32)
        power = np.abs(np.fft.rfft(frames * _WINDOW)) ** 2 / np.sum(_WINDOW**2)
        quietest = np.argsort(power.sum(axis=1))[: max(round(_QUIET_SHARE * len(frames)), 1)]
        pitches = np.fft.rfftfreq(_LOOP_SAMPLES), np.fft.rfftfreq(_FRAME_SAMPLES)
        sizes = np.sqrt(_LOOP_SAMPLES * np.interp(*pitches, power[quietest].mean(axis=0)))
        phases = np.random.default_rng(0).uniform(0, 2 * np.pi, len(sizes))
        return np.asarray(np.fft.irfft(sizes * np.exp(1j * phases)), np.float32)
