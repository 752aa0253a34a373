"""This module builds a network for onnxruntime from weights published for another library."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from numpy.typing import NDArray

RUNTIME = "com.microsoft"  # onnxruntime's own operations are in this domain.


class Graph:
    """A method that adds operations returns the name of their result."""

    def __init__(self) -> None:
        self._names = (f"n{number}" for number in count())
        self._constants: dict[str, NDArray[Any]] = {}
        self._steps: list[tuple[str, list[str], str, dict[str, Any]]] = []

    def add(self, operation: str, *inputs: str | NDArray[Any], **settings: Any) -> str:
        names = []
        for each in inputs:
            names.append(each if isinstance(each, str) else next(self._names))
            if not isinstance(each, str):
                self._constants[names[-1]] = each
        self._steps.append((operation, names, out := next(self._names), settings))
        return out

    def serialised(
        self, inputs: Mapping[str, tuple[int, ...] | None], outputs: Sequence[str]
    ) -> bytes:
        """`inputs` are the names and, where they are fixed, the shapes of float tensors."""
        from onnx import TensorProto, helper, numpy_helper  # it takes a second to load

        nodes = [helper.make_node(op, names, [out], **how) for op, names, out, how in self._steps]
        constants = [numpy_helper.from_array(each, name) for name, each in self._constants.items()]
        taken, given = (
            [
                helper.make_tensor_value_info(name, TensorProto.FLOAT, shapes[name])
                for name in shapes
            ]
            for shapes in (inputs, dict.fromkeys(outputs))
        )
        graph = helper.make_graph(nodes, "network", taken, given, constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        return bytes(
            helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()
        )
