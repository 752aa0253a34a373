"""Makes one channel at the ear's rate of any sound, so that no channel cancels another."""

import av
import numpy as np

from audio.samples import SAMPLE_RATE, Floats

_MEMORY_S = 2.0
_OPPOSED = -0.5  # two microphones in one room are seldom less alike than this
_DEAD_SHARE = 1e-3  # of the loudest channel's energy


class Mono:
    """Takes the frames of one track in their order. Their rate and layout may change."""

    def __init__(self) -> None:
        self.shape: tuple[str, int, int] | None = None
        self._resampler = av.AudioResampler()
        self._likeness = np.zeros((1, 1))
        self._weights: Floats | None = None

    def samples_of(self, frame: av.AudioFrame) -> list[Floats]:
        shape = (frame.format.name, frame.layout.nb_channels, frame.sample_rate)
        if shape != self.shape:
            self.shape, self._resampler = shape, av.AudioResampler("flt", rate=SAMPLE_RATE)
            self._likeness, self._weights = np.zeros((shape[1], shape[1])), None
        frame.pts = None
        pieces = (each.to_ndarray().astype(np.float32) for each in self._resampler.resample(frame))
        return [self._mixed(each.reshape(-1, shape[1])) for each in pieces]

    def _mixed(self, channels: Floats) -> Floats:
        if channels.shape[1] == 1:
            return channels.ravel()
        channels = np.nan_to_num(channels).clip(-1e3, 1e3)
        kept = np.exp(-len(channels) / SAMPLE_RATE / _MEMORY_S)
        self._likeness = kept * self._likeness + channels.T @ channels
        before, weights = self._weights, self._best_weights()
        self._weights = weights
        if before is None or np.array_equal(before, weights):
            return channels @ weights
        # A sudden change would click, and a click passes for a thud.
        gliding = np.linspace(before, weights, len(channels), dtype=np.float32)
        return np.asarray((channels * gliding).sum(axis=1))

    def _best_weights(self) -> Floats:
        """A dead channel is left out, and one that opposes the loudest is turned over."""
        energies = self._likeness.diagonal()
        loudest = energies.argmax()
        is_live = energies >= _DEAD_SHARE * energies[loudest]
        is_opposed = self._likeness[loudest] < _OPPOSED * np.sqrt(energies * energies[loudest])
        weights = np.where(is_opposed, -1, 1) * is_live / np.sqrt(is_live.sum())
        # Either of two opposed channels may be the louder, and the mix must not flip with that.
        return np.asarray(weights * np.sign(weights[is_live.argmax()]), np.float32)
