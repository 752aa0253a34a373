"""A voice print is a point on a sphere, near those of the same person's other words.

The network is Resemblyzer's speaker encoder, three layers of LSTM over a mel spectrogram.
"""

import functools
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from audio.backends.whisper.spectrogram import WINDOW, WINDOW_SAMPLES, mel_filters
from audio.samples import FRAME_SAMPLES, Floats
from models import VOICE_PRINTER
from models.derived import derived
from models.runtime.onnx import Session, open_session
from models.runtime.onnx_graph import Graph
from models.runtime.torch_checkpoint import read_checkpoint

# The network's training fixes these.
_BANDS, _LAYERS, _WIDTH, _LEVEL = 40, 3, 256, 10 ** (-26 / 20)
_LEAST_SAMPLES = 20_000
_FILTERS = mel_filters(_BANDS)
_ONNX_GATE_ORDER = [0, 3, 1, 2]


def voice_print(clip: Floats) -> Floats:
    # A short clip is repeated, or its print would be nearer to other short ones than its owner's.
    clip = np.resize(clip, max(len(clip), _LEAST_SAMPLES))
    levelled = np.pad(clip * (_LEVEL / (clip.std() + 1e-9)), WINDOW_SAMPLES // 2)
    windows = sliding_window_view(levelled, WINDOW_SAMPLES)[::FRAME_SAMPLES]
    mels = (np.abs(np.fft.rfft(windows * WINDOW)) ** 2 @ _FILTERS).astype(np.float32)
    return unit_vector(_session().run(None, {"mels": mels[:, None]})[0].ravel())


def unit_vector(vector: NDArray[np.floating]) -> Floats:
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-9), np.float32)


@functools.cache
def _session() -> Session:
    return open_session(derived(VOICE_PRINTER, "printer", _network), shapes_vary=True)


def _network(folder: Path) -> bytes:
    weights = read_checkpoint(folder / VOICE_PRINTER.files[0].name)["model_state"]

    def gates(name: str, layer: int) -> Floats:
        array = weights[f"lstm.{name}_l{layer}"]
        return np.asarray(array.reshape(4, -1)[_ONNX_GATE_ORDER].reshape(1, *array.shape))

    graph, x = Graph(), "mels"
    for layer in range(_LAYERS):
        matrices = gates("weight_ih", layer), gates("weight_hh", layer)
        bias = np.hstack([gates("bias_ih", layer), gates("bias_hh", layer)])
        x = graph.add("LSTM", x, *matrices, bias, hidden_size=_WIDTH)
        x = graph.add("Squeeze", x, np.array([1]))
    x = graph.add("MatMul", graph.add("Gather", x, np.array(-1)), weights["linear.weight"].T)
    x = graph.add("Relu", graph.add("Add", x, weights["linear.bias"]))
    return graph.serialised({"mels": None}, [x])
