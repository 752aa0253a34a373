"""This module runs a network in LiteRT's format, which MediaPipe's models have."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import flatbuffers
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.schema_py_generated import ModelT
from numpy.typing import NDArray

from models.runtime.native_output import without_lines


class LiteNetwork:
    """It works out only these `outputs`. Each thread needs one of its own."""

    def __init__(self, path: Path, outputs: Sequence[int]) -> None:
        network = _pruned(path, *outputs)
        with without_lines(b"INFO: "):  # LiteRT has no switch for them
            self._interpreter = Interpreter(model_content=network, num_threads=1)
            self._interpreter.allocate_tensors()
        self._input = self._interpreter.get_input_details()[0]["index"]
        self._outputs = [each["index"] for each in self._interpreter.get_output_details()]

    def run(self, batch: NDArray[Any]) -> list[NDArray[Any]]:
        self._interpreter.set_tensor(self._input, batch)
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(index) for index in self._outputs]


@cache
def _pruned(path: Path, *outputs: int) -> bytes:
    """LiteRT runs every step of a network, even those that lead to nothing that is wanted."""
    model = ModelT.InitFromPackedBuf(path.read_bytes(), 0)
    graph = model.subgraphs[0]
    graph.outputs = [graph.outputs[place] for place in outputs]
    needed, steps = set(graph.outputs), []
    for step in reversed(graph.operators):
        if needed.intersection(step.outputs):
            needed.update(step.inputs)
            steps.append(step)
    graph.operators, model.signatureDefs = steps[::-1], None
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())
