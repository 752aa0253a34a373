"""A voice print: a point on a sphere, near those of the same person's other words.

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

# Fixed by the network's training.
_BANDS, _WIDTH, _LEVEL = 40, 256, 10 ** (-26 / 20)
_FILTERS = mel_filters(_BANDS)
# Where the arrays lie in the file. Its checksum fixes that, so no pickle need be run.
_LINEAR_BIAS_AT, _LINEAR_AT, _LAYERS_AT, _BIASES_AT = 6_699, 7_731, 269_883, 5_676_603
_ONNX_GATE_ORDER = [0, 3, 1, 2]


def voice_print(clip: Floats) -> Floats:
    levelled = np.pad(clip * (_LEVEL / (clip.std() + 1e-9)), WINDOW_SAMPLES // 2)
    windows = sliding_window_view(levelled, WINDOW_SAMPLES)[::FRAME_SAMPLES]
    mels = (np.abs(np.fft.rfft(windows * WINDOW)) ** 2 @ _FILTERS).astype(np.float32)
    return unit(_session().run(None, {"mels": mels[:, None]})[0].ravel())


def unit(vector: NDArray[np.floating]) -> Floats:
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-9), np.float32)


@functools.cache
def _session() -> Session:
    return open_session(derived(VOICE_PRINTER, "printer", _network))


def _network(folder: Path) -> bytes:
    stored = (folder / VOICE_PRINTER.files[0].name).read_bytes()

    def array(at: int, *shape: int) -> Floats:
        return np.frombuffer(stored, "<f4", int(np.prod(shape)), at).reshape(shape)

    graph, x, at = Graph(), "mels", _LAYERS_AT
    for layer, biases in enumerate(array(_BIASES_AT, 3, 2, 4, _WIDTH)):
        matrices = []
        for inputs in (_WIDTH if layer else _BANDS, _WIDTH):
            matrix = array(at, 4, _WIDTH, inputs)
            matrices.append(matrix[_ONNX_GATE_ORDER].reshape(1, -1, inputs))
            at += matrix.nbytes
        bias = biases[:, _ONNX_GATE_ORDER].reshape(1, -1)
        x = graph.add(
            "Squeeze", graph.add("LSTM", x, *matrices, bias, hidden_size=_WIDTH), np.array([1])
        )
    x = graph.add(
        "MatMul", graph.add("Gather", x, np.array(-1)), array(_LINEAR_AT, _WIDTH, _WIDTH).T
    )
    x = graph.add("Relu", graph.add("Add", x, array(_LINEAR_BIAS_AT, _WIDTH)))
    return graph.serialised({"mels": None}, [x])
