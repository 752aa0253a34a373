"""Turns any sound into timed blocks of mono at 16 kHz, in which no channel cancels another."""

import math
from collections.abc import Iterator

import av
import numpy as np

from audio.samples import SAMPLE_RATE, Floats

# Containers round timestamps to a millisecond or a codec frame. A larger step is a real gap.
GAP_S = 0.03
_BLOCK_SAMPLES = 400  # A microphone hands over so many. A codec's long blocks would delay rulings.
_MEMORY_S = 2.0
_OPPOSED = -0.5  # Two microphones in one room are seldom less alike than this.
_DEAD_SHARE = 1e-3  # A channel with less of the loudest one's energy is dead.


def shape_of(frame: av.AudioFrame) -> tuple[str, int, int]:
    return frame.format.name, frame.layout.nb_channels, frame.sample_rate


class MonoMixer:
    """Takes the frames of one track in their order. Their rate and layout may change.

    With a `channel` it mixes nothing, and keeps that one alone.
    """

    def __init__(self, channel: int | None = None) -> None:
        self._channel = channel
        self.decoded_to, self._clock = -math.inf, 0.0
        self._shape: tuple[str, int, int] | None = None
        self._resampler = av.AudioResampler()
        self._likeness = np.zeros((1, 1))
        self._weights: Floats | None = None

    def blocks(
        self, frame: av.AudioFrame, t: float, gap_s: float = GAP_S
    ) -> Iterator[tuple[float, Floats]]:
        """Yields blocks with their times, which count samples. The frame's `t` marks any gap."""
        if (shape := shape_of(frame)) != self._shape:
            self._shape, self._resampler = shape, av.AudioResampler("flt", rate=SAMPLE_RATE)
            self._likeness, self._weights = np.zeros((shape[1], shape[1])), None
        if abs(t - self.decoded_to) > gap_s:
            self._clock = self.decoded_to = t
        self.decoded_to += frame.samples / frame.sample_rate
        frame.pts = None
        for piece in self._resampler.resample(frame):
            samples = self._mixed(piece.to_ndarray().astype(np.float32).reshape(-1, shape[1]))
            for first in range(0, len(samples), _BLOCK_SAMPLES):
                yield self._clock, (block := samples[first : first + _BLOCK_SAMPLES])
                self._clock += len(block) / SAMPLE_RATE

    def _mixed(self, channels: Floats) -> Floats:
        if self._channel is not None:  # This is silence if the layout has lost that channel.
            return np.asarray(channels[:, self._channel : self._channel + 1].sum(axis=1))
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
