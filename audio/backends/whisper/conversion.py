"""Whisper's weights are put into CTranslate2's 8-bit format once, in the model cache."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

from audio.backends.whisper.weights import WhisperWeights
from models import Model, ModelError, fetch, files
from models.cache import locked

_FOLDER = "int8-1"  # A change to the conversion takes a new name.
_TIME_STEP_S = 0.02


def converted(model: Model, again: bool = False) -> Path:
    """Returns the folder of the converted model, and makes it if need be. Raises ModelError."""
    source, folder = fetch(model), files.own(f"{model.name}-{_FOLDER}")
    if folder.is_dir() and not again:
        return folder
    try:
        with locked(model.name), files.scratch(folder.name) as scratch:
            if again or not folder.is_dir():
                (draft := scratch / folder.name).mkdir()
                _specification(source).save(str(draft))
                files.keep(draft, folder)
    except OSError as error:
        raise ModelError(f"Cannot prepare the model {model.name}: {files.explain(error)}") from None
    return folder


def _specification(source: Path) -> Any:
    weights = WhisperWeights(source)
    settings = json.loads((source / "generation_config.json").read_bytes())
    layers, heads = weights.layers_per_half, weights.heads
    spec = ctranslate2.specs.WhisperSpec(layers, heads, layers, heads)
    filler = _SpecFiller(weights)
    filler.encoder(spec.encoder)
    filler.decoder(spec.decoder)
    spec.config.suppress_ids = settings["suppress_tokens"]
    spec.config.suppress_ids_begin = settings["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(settings["lang_to_id"].values())
    spec.config.alignment_heads = settings["alignment_heads"]
    spec.register_vocabulary(_tokens(source, settings, spec.get_vocabulary_size()))
    spec.validate()
    spec.optimize(quantization="int8")
    return spec


def _tokens(source: Path, settings: Mapping[str, Any], count: int) -> list[str]:
    """Returns the name of every token, since the library finds the special ones by name."""
    numbers = json.loads((source / "vocab.json").read_bytes()) | settings["lang_to_id"]
    numbers |= {f"<|{task}|>": token for task, token in settings["task_to_id"].items()}
    last_special = settings["no_timestamps_token_id"]
    numbers |= {
        "<|endoftext|>": settings["eos_token_id"],
        "<|startoftranscript|>": settings["decoder_start_token_id"],
        "<|startoflm|>": last_special - 3,
        "<|startofprev|>": last_special - 2,
        "<|nocaptions|>": last_special - 1,
        "<|notimestamps|>": last_special,
    }
    names = {token: name for name, token in numbers.items()}
    return [
        names.get(token, f"<|{(token - last_special - 1) * _TIME_STEP_S:.2f}|>")
        for token in range(count)
    ]


class _SpecFiller:
    def __init__(self, weights: WhisperWeights) -> None:
        self._weights = weights

    def encoder(self, spec: Any) -> None:
        self._linear(spec.conv1, "encoder.conv1")
        self._linear(spec.conv2, "encoder.conv2")
        self._half(spec, "encoder")

    def decoder(self, spec: Any) -> None:
        self._half(spec, "decoder")
        embeddings = self._weights["decoder.embed_tokens.weight"]
        spec.embeddings.weight = spec.projection.weight = embeddings
        for number, layer in enumerate(spec.layer):
            name = f"decoder.layers.{number}.encoder_attn"
            self._attention(layer.attention, name, ("q", "kv"))

    def _half(self, spec: Any, half: str) -> None:
        spec.position_encodings.encodings = self._weights[f"{half}.embed_positions.weight"]
        self._norm(spec.layer_norm, f"{half}.layer_norm")
        for number, layer in enumerate(spec.layer):
            name = f"{half}.layers.{number}"
            self._attention(layer.self_attention, f"{name}.self_attn", ("qkv",))
            self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            self._linear(layer.ffn.linear_0, f"{name}.fc1")
            self._linear(layer.ffn.linear_1, f"{name}.fc2")

    def _attention(self, spec: Any, name: str, fused: tuple[str, ...]) -> None:
        self._norm(spec.layer_norm, f"{name}_layer_norm")
        for linear, parts in zip(spec.linear, (*fused, ("out",)), strict=True):
            self._linear(linear, *(f"{name}.{part}_proj" for part in parts))

    def _linear(self, spec: Any, *names: str) -> None:
        matrices, biases = zip(*map(self._weights.weight_and_bias, names), strict=True)
        spec.weight, spec.bias = np.concatenate(matrices), np.concatenate(biases)

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._weights.weight_and_bias(name)
