"""Whisper's decoder runs here in 8-bit arithmetic, on all the given texts in one pass."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from audio.backends.whisper.encoder import LARGEST_WEIGHT
from audio.backends.whisper.vocabulary import Tokens
from audio.backends.whisper.weights import NORM_EPSILON, WhisperWeights
from audio.samples import Floats
from models import WHISPER_BASE, fetch
from models.derived import derived
from models.runtime.onnx import Session, open_session
from models.runtime.onnx_graph import RUNTIME, Graph

_EMBEDDINGS, _POSITIONS = "decoder.embed_tokens.weight", "decoder.embed_positions.weight"
_UNSEEN = -1e9


class TextDecoder:
    """The texts form a tree of their common beginnings, in which a token sees only its own past."""

    def __init__(self, texts: Sequence[Tokens]) -> None:
        self._session, weights = _session(), WhisperWeights(fetch(WHISPER_BASE))
        nodes = sorted({text[: length + 1] for text in texts for length in range(len(text))})
        sees = [[node[: len(other)] == other for other in nodes] for node in nodes]
        mask = np.where(sees, 0, _UNSEEN).astype(np.float32)
        tokens = weights[_EMBEDDINGS][[node[-1] for node in nodes]]
        tokens += weights[_POSITIONS][[len(node) - 1 for node in nodes]]
        # Early versions of onnxruntime want a mask for each head.
        self._tree = {"tokens": tokens[None], "mask": np.tile(mask, (1, weights.heads, 1, 1))}
        self._rows = {text: nodes.index(text) for text in texts}

    def predict(self, encoded: Floats) -> dict[Tokens, Floats]:
        """Returns, for each text, the log probability of every token that could come next."""
        log_chances = self._session.run(None, {**self._tree, "sound": encoded})[0][0]
        return {text: log_chances[row] for text, row in self._rows.items()}


@functools.cache
def _session() -> Session:
    return open_session(derived(WHISPER_BASE, "decoder", _build))


def _build(folder: Path) -> bytes:
    graph, x = _DecoderGraph(folder), "tokens"
    for layer in range(graph.layers):
        x = graph.layer(f"decoder.layers.{layer}", x, "mask", "sound")
    return graph.serialised(dict.fromkeys(("tokens", "mask", "sound")), [graph.log_chances(x)])


class _DecoderGraph(Graph):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._weights = WhisperWeights(folder)
        self.layers = self._weights.layers_per_half

    def layer(self, name: str, x: str, mask: str, sound: str) -> str:
        normed = self._norm(f"{name}.self_attn_layer_norm", x)
        x = self.add("Add", x, self._attention(f"{name}.self_attn", normed, normed, mask))
        normed = self._norm(f"{name}.encoder_attn_layer_norm", x)
        x = self.add("Add", x, self._attention(f"{name}.encoder_attn", normed, sound))
        hidden = self._linear(f"{name}.fc1", self._norm(f"{name}.final_layer_norm", x))
        hidden = self.add("Gelu", hidden, domain=RUNTIME)
        return self.add("Add", x, self._linear(f"{name}.fc2", hidden))

    def log_chances(self, x: str) -> str:
        logits = self._product(self._norm("decoder.layer_norm", x), self._weights[_EMBEDDINGS])
        return self.add("LogSoftmax", logits, axis=-1)

    def _attention(self, name: str, x: str, seen: str, mask: str | None = None) -> str:
        parts = [self._linear(f"{name}.q_proj", x)]
        parts += [self._linear(f"{name}.{part}_proj", seen) for part in "kv"]
        parts += ["", "", mask] if mask else []  # Two optional inputs come before the mask.
        heads = self._weights.heads
        mixed = self.add("MultiHeadAttention", *parts, domain=RUNTIME, num_heads=heads)
        return self._linear(f"{name}.out_proj", mixed)

    def _linear(self, name: str, x: str) -> str:
        weight, bias = self._weights.weight_and_bias(name)
        return self.add("Add", self._product(x, weight), bias)

    def _product(self, x: str, weight: Floats) -> str:
        """Each row of `x` gets a scale of its own, since some tokens' values dwarf the others'."""
        steps = np.maximum(weight.max(axis=1), -weight.min(axis=1)) / LARGEST_WEIGHT
        weight /= steps[:, None]  # The embeddings take 106 MB, so no copy of them is made.
        rounded = np.rint(weight, out=weight).astype(np.int8).T
        scales = self.add("ReduceMax", self.add("Abs", x), axes=[-1])
        parts = self.add("Div", x, scales), rounded, steps, np.zeros(len(steps), np.int8)
        return self.add("Mul", self.add("DynamicQuantizeMatMul", *parts, domain=RUNTIME), scales)

    def _norm(self, name: str, x: str) -> str:
        pair = self._weights.weight_and_bias(name)
        return self.add("LayerNormalization", x, *pair, epsilon=NORM_EPSILON)
