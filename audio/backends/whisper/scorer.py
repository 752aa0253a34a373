"""Whisper runs here in full precision with numpy, to score given transcripts of a short clip."""

import functools
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from audio.backends.whisper.encoder import SILENCE_STRIDE
from audio.backends.whisper.spectrogram import MEL_BANDS, SILENCE_UNITS
from audio.backends.whisper.vocabulary import Tokens
from audio.backends.whisper.weights import (
    FRAMES_PER_POSITION,
    HEAD_WIDTH,
    NORM_EPSILON,
    WhisperWeights,
)
from audio.samples import Floats

# A memory stacks an attention layer's keys and values: (2, heads, positions, HEAD_WIDTH).
Memory = Floats

# 1.2 s holds a slow word with its margins.
CLIP_FRAMES = 120


class TranscriptScorer:
    def __init__(self, weights: WhisperWeights) -> None:
        self._array = functools.cache(weights.__getitem__)
        self._weight_and_bias = functools.cache(weights.weight_and_bias)
        self._layer_count = weights.layers_per_half
        self._silence: dict[str, Memory] = {}
        self._silence = self._encode_silence()

    def encode(self, spectrogram: Floats) -> dict[str, Memory]:
        """Returns each attention layer's memory of a clip, and of the silence after it."""
        x = self._downsample(spectrogram)
        return self._run_encoder(x + self._array("encoder.embed_positions.weight")[: len(x)])

    def predict(self, sound: Mapping[str, Memory], texts: Sequence[Tokens]) -> Floats:
        """Returns, for each text, the log probability of every token that could come next.

        Texts share their common beginnings, so that one pass serves them all.
        """
        nodes = sorted({text[: length + 1] for text in texts for length in range(len(text))})
        sees = [[node[: len(other)] == other for other in nodes] for node in nodes]
        mask = np.where(sees, 0, -np.inf).astype(np.float32)
        embeddings = self._array("decoder.embed_tokens.weight")
        positions = self._array("decoder.embed_positions.weight")
        x = np.array([embeddings[node[-1]] + positions[len(node) - 1] for node in nodes])
        for layer in self._layers("decoder"):
            own, cross = f"{layer}.self_attn", f"{layer}.encoder_attn"
            normed = self._norm(f"{own}_layer_norm", x)
            x = x + self._attend(own, normed, self._keys_and_values(own, normed), mask)
            x = x + self._attend(cross, self._norm(f"{cross}_layer_norm", x), sound[cross])
            x = x + self._feed_forward(layer, x)
        ends = self._norm("decoder.layer_norm", x[[nodes.index(text) for text in texts]])
        logits: Floats = np.ascontiguousarray((embeddings @ ends.T).T)
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return logits

    def _encode_silence(self) -> dict[str, Memory]:
        positions = self._array("encoder.embed_positions.weight")
        clip_end = CLIP_FRAMES // FRAMES_PER_POSITION
        kept = np.concatenate([positions[:clip_end], positions[clip_end::SILENCE_STRIDE]])
        silence = np.full((CLIP_FRAMES, MEL_BANDS), SILENCE_UNITS, np.float32)
        memories = self._run_encoder(self._downsample(silence)[clip_end // 2] + kept)
        return {name: memory[:, :, clip_end:] for name, memory in memories.items()}

    def _run_encoder(self, x: Floats) -> dict[str, Memory]:
        memories = {}
        for layer in self._layers("encoder"):
            own = f"{layer}.self_attn"
            normed = self._norm(f"{own}_layer_norm", x)
            memories[own] = self._keys_and_values(own, normed)
            x = x + self._attend(own, normed, memories[own])
            x = x + self._feed_forward(layer, x)
        x = self._norm("encoder.layer_norm", x)
        for layer in self._layers("decoder"):
            memories[f"{layer}.encoder_attn"] = self._keys_and_values(f"{layer}.encoder_attn", x)
        return memories

    def _layers(self, half: str) -> list[str]:
        return [f"{half}.layers.{number}" for number in range(self._layer_count)]

    def _downsample(self, spectrogram: Floats) -> Floats:
        x = self._convolve("encoder.conv1", spectrogram, stride=1)
        return self._convolve("encoder.conv2", x, stride=FRAMES_PER_POSITION)

    def _convolve(self, name: str, x: Floats, stride: int) -> Floats:
        windows = sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)[::stride]
        return _gelu(self._linear(name, windows.reshape(len(windows), -1)))

    def _keys_and_values(self, name: str, x: Floats) -> Memory:
        memory = np.stack([_heads(self._linear(f"{name}.{part}_proj", x)) for part in "kv"])
        if name in self._silence:
            return np.concatenate([memory, self._silence[name]], axis=2)
        return memory

    def _attend(self, name: str, x: Floats, memory: Memory, mask: Floats | float = 0.0) -> Floats:
        keys, values = memory
        queries = _heads(self._linear(f"{name}.q_proj", x) * HEAD_WIDTH**-0.5)
        affinity = queries @ keys.swapaxes(1, 2) + mask
        shares = np.exp(affinity - affinity.max(axis=2, keepdims=True))
        mixed = shares @ values / shares.sum(axis=2, keepdims=True)
        return self._linear(f"{name}.out_proj", mixed.swapaxes(0, 1).reshape(x.shape))

    def _feed_forward(self, layer: str, x: Floats) -> Floats:
        hidden = self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", x))
        return self._linear(f"{layer}.fc2", _gelu(hidden))

    def _linear(self, name: str, x: Floats) -> Floats:
        weight, bias = self._weight_and_bias(name)
        return np.asarray((weight.reshape(len(weight), -1) @ x.T).T + bias)

    def _norm(self, name: str, x: Floats) -> Floats:
        centred = x - x.mean(axis=1, keepdims=True)
        scaled = centred / np.sqrt((centred**2).mean(axis=1, keepdims=True) + NORM_EPSILON)
        weight, bias = self._weight_and_bias(name)
        return np.asarray(scaled * weight + bias)


def _heads(x: Floats) -> Floats:
    return x.reshape(len(x), -1, HEAD_WIDTH).swapaxes(0, 1)


def _gelu(x: Floats) -> Floats:
    """Returns the usual tanh approximation, since numpy has no erf."""
    return np.asarray(0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x))))
