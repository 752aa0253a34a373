"""This module reads a checkpoint in PyTorch's format from before 1.6, without PyTorch.

The file holds five pickles, and then each storage's length and numbers.
"""

import pickle
from collections import OrderedDict
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

_LENGTH_BYTES = 8


def read_checkpoint(path: Path) -> Any:
    """Returns what was saved, with arrays for its float32 tensors. It runs no code of the file."""
    storages: dict[str, NDArray[Any]] = {}
    with path.open("rb") as file:
        _magic, _version, _system, saved, keys = [
            _TensorUnpickler(file, storages).load() for _ in range(5)
        ]
        for key in keys:
            count = int.from_bytes(file.read(_LENGTH_BYTES), "little")
            storages[key][:] = np.fromfile(file, storages[key].dtype, count)
    return saved


class _TensorUnpickler(pickle.Unpickler):
    """It makes each tensor a view of an empty storage, which is filled afterwards."""

    def __init__(self, file: BinaryIO, storages: dict[str, NDArray[Any]]) -> None:
        super().__init__(file)
        self._storages = storages

    def find_class(self, module: str, name: str) -> Any:
        allowed = {"OrderedDict": OrderedDict, "FloatStorage": "<f4", "_rebuild_tensor_v2": _view}
        if name not in allowed:
            raise pickle.UnpicklingError(f"a checkpoint may not hold {module}.{name}")
        return allowed[name]

    def persistent_load(self, saved_id: Any) -> NDArray[Any]:
        _, dtype, key, _device, count, *_ = saved_id
        return self._storages.setdefault(key, np.empty(count, dtype))


def _view(storage: NDArray[Any], start: int, shape: Any, strides: Any, *_: object) -> NDArray[Any]:
    return as_strided(storage[start:], shape, [each * storage.itemsize for each in strides])
