"""Read a safetensors file of float32 arrays."""

import json
from pathlib import Path

import numpy as np

from audio.samples import Floats

HEADER_LENGTH_BYTES = 8


def read_weights(path: Path) -> dict[str, Floats]:
    """The arrays by name. They are mapped, not copied, so that every listener shares them."""
    content = np.asarray(np.memmap(path, np.uint8, "r"))
    header_end = HEADER_LENGTH_BYTES + int.from_bytes(content[:HEADER_LENGTH_BYTES], "little")
    header = json.loads(content[HEADER_LENGTH_BYTES:header_end].tobytes())
    arrays = content[header_end:]
    return {
        name: arrays[slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in header.items()
        if name != "__metadata__"
    }
