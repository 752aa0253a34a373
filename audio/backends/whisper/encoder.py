"""Whisper's encoder runs here in 8-bit arithmetic, quickly enough for several runs a second."""

from pathlib import Path

import numpy as np

from audio.backends.whisper.spectrogram import MEL_BANDS, SILENCE_UNITS
from audio.backends.whisper.weights import FRAMES_PER_POSITION, NORM_EPSILON, WhisperWeights
from audio.samples import Floats
from models import Model, fetch
from models.derived import derived
from models.runtime.onnx import open_session
from models.runtime.onnx_graph import RUNTIME, Graph

# This is one bit short of the full range: processors without VNNI overflow on the last one.
LARGEST_WEIGHT = 63
# Whisper expects 30 s, and hears worse without the silence that follows a clip. So that silence
# is encoded once and attended to ever after. Every fifth position of it does as well as all.
SILENCE_STRIDE = 5


class WindowEncoder:
    """It gives the output of each of `layers`, counted from 1, for a spectrogram of `frames`."""

    def __init__(self, model: Model, frames: int, layers: tuple[int, ...]) -> None:
        def build(folder: Path) -> bytes:
            graph, taken = _EncoderGraph(folder), []
            x = graph.downsample("spectrogram", graph.positions[: frames // FRAMES_PER_POSITION])
            for layer in range(1, max(layers) + 1):
                x = graph.layer(f"layers.{layer - 1}", x)
                taken += [x] * (layer in layers)
            inputs = {"spectrogram": (1, frames, MEL_BANDS)}
            return graph.serialised(inputs, [graph.joined(taken, axis=2)])

        name = "-".join(map(str, ("encoder", frames, *layers)))
        self._session = open_session(derived(model, name, build))

    def encode(self, spectrogram: Floats) -> Floats:
        """Returns a row of features for every second frame."""
        features: Floats = self._session.run(None, {"spectrogram": spectrogram[None]})[0][0]
        return features


class ClipEncoder:
    """It runs all of the encoder, on a spectrogram of any even number of frames.

    Whisper expects 30 s, and stumbles without the silence after a clip. That silence is encoded
    once, thinned out, and attended to ever after: a tenth of the work, for the same words.
    Each position that is kept counts for `silence_weight` positions.
    """

    def __init__(self, model: Model, threads: int = 1, silence_weight: float = 1.0) -> None:
        graph = _EncoderGraph(fetch(model))
        self._heads, self._silence_bias = graph.heads, np.log(silence_weight)
        self._positions = graph.positions
        self._memories = [f"{part}{layer}" for layer in range(graph.layers) for part in "kv"]

        def build(_: Path) -> bytes:
            x = graph.downsample("spectrogram", "positions")
            for layer in range(graph.layers):
                x = graph.layer(f"layers.{layer}", x, (f"k{layer}", f"v{layer}"), "bias")
            inputs = dict.fromkeys(("spectrogram", "positions", "bias", *self._memories))
            return graph.serialised(inputs, [graph.norm("layer_norm", x), *graph.memories])

        self._session = open_session(
            derived(model, "clip-encoder", build), threads, shapes_vary=True
        )
        kept = self._positions[::SILENCE_STRIDE]
        silence = np.full((len(kept) * FRAMES_PER_POSITION, MEL_BANDS), SILENCE_UNITS, np.float32)
        self._silence = self._run(silence, kept, [kept[None, :0]] * len(self._memories))

    def encode(self, spectrogram: Floats) -> Floats:
        """Returns a batch of one, with a row for every second frame and then rows of silence."""
        count = len(spectrogram) // FRAMES_PER_POSITION
        after, *memories = (each[:, count // SILENCE_STRIDE + 1 :] for each in self._silence)
        return np.hstack([self._run(spectrogram, self._positions[:count], memories)[0], after])

    def _run(self, spectrogram: Floats, positions: Floats, memories: list[Floats]) -> list[Floats]:
        inputs = dict(zip(self._memories, memories, strict=True))
        inputs |= {"spectrogram": spectrogram[None], "positions": np.ascontiguousarray(positions)}
        count, silent = len(positions), memories[0].shape[1]
        inputs["bias"] = np.zeros((1, self._heads, count, count + silent), np.float32)
        inputs["bias"][..., count:] = self._silence_bias
        return list(self._session.run(None, inputs))


class _EncoderGraph(Graph):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._weights = WhisperWeights(folder)
        self.memories: list[str] = []  # These name each layer's own keys and values.
        self.positions = self._weights["encoder.embed_positions.weight"]
        self.layers, self.heads = self._weights.layers_per_half, self._weights.heads

    def downsample(self, spectrogram: str, positions: str | Floats) -> str:
        x = self.add("Transpose", spectrogram, perm=(0, 2, 1))
        for name, stride in (("conv1", 1), ("conv2", FRAMES_PER_POSITION)):
            x = self.add("Conv", x, *self._pair(name), pads=(1, 1), strides=(stride,))
            x = self.add("Gelu", x, domain=RUNTIME)
        return self.add("Add", self.add("Transpose", x, perm=(0, 2, 1)), positions)

    def layer(self, name: str, x: str, also_sees: tuple[str, ...] = (), bias: str = "") -> str:
        """Add a layer, which also attends to the keys and values named in `also_sees`."""
        normed = self.norm(f"{name}.self_attn_layer_norm", x)
        parts = [self._linear(f"{name}.self_attn.{part}_proj", normed) for part in "qkv"]
        self.memories += parts[1:]
        for place, further in enumerate(also_sees, start=1):
            parts[place] = self.joined([parts[place], further], axis=1)
        parts += ["", "", bias] if bias else []  # Two optional inputs come before it.
        mixed = self.add("MultiHeadAttention", *parts, domain=RUNTIME, num_heads=self.heads)
        x = self.add("Add", x, self._linear(f"{name}.self_attn.out_proj", mixed))
        hidden = self._linear(f"{name}.fc1", self.norm(f"{name}.final_layer_norm", x))
        hidden = self.add("Gelu", hidden, domain=RUNTIME)
        return self.add("Add", x, self._linear(f"{name}.fc2", hidden))

    def joined(self, parts: list[str], axis: int) -> str:
        return self.add("Concat", *parts, axis=axis)

    def _linear(self, name: str, x: str) -> str:
        weight, bias = self._pair(name)
        steps = np.abs(weight).max(axis=1) / LARGEST_WEIGHT
        rounded = np.rint(weight.T / steps).astype(np.int8)
        zeros = np.zeros(len(steps), np.int8)
        return self.add("DynamicQuantizeMatMul", x, rounded, steps, zeros, bias, domain=RUNTIME)

    def norm(self, name: str, x: str) -> str:
        return self.add("LayerNormalization", x, *self._pair(name), epsilon=NORM_EPSILON)

    def _pair(self, name: str) -> tuple[Floats, Floats]:
        return self._weights.weight_and_bias(f"encoder.{name}")
