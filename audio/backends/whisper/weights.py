"""This module reads Whisper's published weights."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from audio.samples import Floats

# Whisper's architecture fixes these.
HEAD_WIDTH = 64
FRAMES_PER_POSITION = 2
NORM_EPSILON = 1e-5
EMBEDDINGS, TEXT_POSITIONS = "decoder.embed_tokens.weight", "decoder.embed_positions.weight"


class WhisperWeights:
    """An array is read from the file each time that it is asked for, and is not kept."""

    def __init__(self, folder: Path) -> None:
        # The default backend maps the file as well, which doubles the memory in use.
        self._file: Any = safe_open(folder / "model.safetensors", "numpy", backend="pread")
        names = self._file.offset_keys()  # type: ignore[no-untyped-call]
        self._names = {name.removeprefix("model.") for name in names}
        self.heads = len(self["encoder.conv1.bias"]) // HEAD_WIDTH
        self.layers_per_half = sum(name.endswith("fc1.bias") for name in self._names) // 2

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(f"model.{name}"))

    def weight_and_bias(self, name: str) -> tuple[Floats, Floats]:
        """Returns a layer's two arrays, with zeros if it has no bias."""
        weight, has_bias = self[f"{name}.weight"], f"{name}.bias" in self._names
        return weight, self[f"{name}.bias"] if has_bias else np.zeros(len(weight), np.float32)
