"""Whisper's decoder runs here in 8-bit arithmetic, on any number of tokens in one pass."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from audio.backends.whisper.encoder import LARGEST_WEIGHT
from audio.backends.whisper.vocabulary import Tokens
from audio.backends.whisper.weights import EMBEDDINGS, HEAD_WIDTH, NORM_EPSILON, WhisperWeights
from audio.samples import Floats
from models import Model, fetch
from models.derived import derived
from models.runtime.onnx import open_session
from models.runtime.onnx_graph import RUNTIME, Graph

_UNSEEN = -1e9


@dataclass(frozen=True)
class DecoderPass:
    """Each array has a row for each token. `past` also holds the tokens of the earlier passes."""

    log_chances: Floats
    past: list[Floats]
    queries: list[Floats]


class Decoder:
    def __init__(self, model: Model, threads: int = 1) -> None:
        weights = WhisperWeights(folder := fetch(model))
        self._heads, self._parts = weights.heads, _parts(weights.layers_per_half)
        settings = json.loads((folder / "generation_config.json").read_bytes())
        self._timing_heads: list[list[int]] = settings["alignment_heads"]
        self._sound = open_session(
            derived(model, "decoder-sound", _build_sound), threads, shapes_vary=True
        )
        self._text = open_session(
            derived(model, "decoder-text", _build_text), threads, shapes_vary=True
        )

    def attend(self, encoded: Floats) -> list[Floats]:
        """Returns each layer's keys and values for a sound, by batch, head and position."""
        return list(self._sound.run(None, {"sound": encoded}))

    def run(
        self, sound: list[Floats], embedded: Floats, sees: Floats, past: Sequence[Floats] = ()
    ) -> DecoderPass:
        """`sees` is true where a new token may attend to one of the past or of the new ones."""
        past = past or [embedded[None, :0]] * len(self._parts)
        mask = np.where(sees, 0, _UNSEEN).astype(np.float32)
        # Early versions of onnxruntime want a mask for each head.
        inputs = {"tokens": embedded[None], "mask": np.tile(mask, (1, self._heads, 1, 1))}
        inputs |= {f"sound {part}": each for part, each in zip(self._parts, sound, strict=True)}
        inputs |= {f"past {part}": each for part, each in zip(self._parts, past, strict=True)}
        log_chances, *rest = self._text.run(None, inputs)
        return DecoderPass(log_chances[0], rest[: len(past)], rest[len(past) :])

    def attention(self, sound: list[Floats], queries: Sequence[Floats]) -> Floats:
        """Returns where in the sound each token looks, for each head that follows the time."""
        scores = np.array(
            [
                queries[layer][0].reshape(-1, self._heads, HEAD_WIDTH)[:, head]
                @ sound[2 * layer][0, head].T
                for layer, head in self._timing_heads
            ]
        )
        shares = np.exp((scores - scores.max(axis=2, keepdims=True)) * HEAD_WIDTH**-0.5)
        return np.asarray(shares / shares.sum(axis=2, keepdims=True))


def beginnings(texts: Sequence[Tokens]) -> list[Tokens]:
    """Returns every beginning of the texts once, so that what they share is decoded once."""
    return sorted({text[: length + 1] for text in texts for length in range(len(text))})


def own_pasts(nodes: Sequence[Tokens]) -> Floats:
    """Returns, for the last token of each beginning, which of the others it may see."""
    places = {node: place for place, node in enumerate(nodes)}
    sees = np.zeros((len(nodes), len(nodes)), np.float32)
    for place, node in enumerate(nodes):
        pasts = (node[: length + 1] for length in range(len(node)))
        sees[place, [places[past] for past in pasts if past in places]] = 1
    return sees


def _parts(layers: int) -> list[str]:
    return [f"{part}{layer}" for layer in range(layers) for part in "kv"]


def _build_sound(folder: Path) -> bytes:
    graph = _DecoderGraph(folder)
    parts = [graph.of_sound(layer, part) for layer in range(graph.layers) for part in "kv"]
    return graph.serialised({"sound": None}, parts)


def _build_text(folder: Path) -> bytes:
    graph, x = _DecoderGraph(folder), "tokens"
    for layer in range(graph.layers):
        x = graph.layer(layer, x)
    parts = [f"{kind} {part}" for kind in ("sound", "past") for part in _parts(graph.layers)]
    outputs = [graph.log_chances(x), *graph.pasts, *graph.queries]
    return graph.serialised(dict.fromkeys(("tokens", "mask", *parts)), outputs)


class _DecoderGraph(Graph):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._weights = WhisperWeights(folder)
        self.layers = self._weights.layers_per_half
        self.pasts: list[str] = []
        self.queries: list[str] = []

    def of_sound(self, layer: int, part: str) -> str:
        x = self._linear(f"decoder.layers.{layer}.encoder_attn.{part}_proj", "sound")
        x = self.add("Reshape", x, np.array([1, -1, self._weights.heads, HEAD_WIDTH], np.int64))
        return self.add("Transpose", x, perm=(0, 2, 1, 3))

    def layer(self, layer: int, x: str) -> str:
        name = f"decoder.layers.{layer}"
        normed = self._norm(f"{name}.self_attn_layer_norm", x)
        query, *new = (self._linear(f"{name}.self_attn.{part}_proj", normed) for part in "qkv")
        for part, each in zip("kv", new, strict=True):
            self.pasts.append(self.add("Concat", f"past {part}{layer}", each, axis=1))
        # Two optional inputs come before the mask.
        mixed = self._mix(f"{name}.self_attn", query, *self.pasts[-2:], "", "", "mask")
        x = self.add("Add", x, mixed)
        normed = self._norm(f"{name}.encoder_attn_layer_norm", x)
        self.queries.append(query := self._linear(f"{name}.encoder_attn.q_proj", normed))
        mixed = self._mix(f"{name}.encoder_attn", query, f"sound k{layer}", f"sound v{layer}")
        x = self.add("Add", x, mixed)
        hidden = self._linear(f"{name}.fc1", self._norm(f"{name}.final_layer_norm", x))
        hidden = self.add("Gelu", hidden, domain=RUNTIME)
        return self.add("Add", x, self._linear(f"{name}.fc2", hidden))

    def log_chances(self, x: str) -> str:
        logits = self._product(self._norm("decoder.layer_norm", x), self._weights[EMBEDDINGS])
        return self.add("LogSoftmax", logits, axis=-1)

    def _mix(self, name: str, *parts: str) -> str:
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
