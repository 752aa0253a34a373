"""Networks that are slow to build from a model's weights, kept in the cache."""

import inspect
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from models import files
from models.cache import fetch
from models.model import Model

_SEAL_BYTES = 4


def derived(model: Model, name: str, build: Callable[[Path], bytes]) -> bytes:
    """What `build` makes of the model's folder. Raises ModelError.

    It is built again if the copy is damaged, or if the model or the source of `build` has changed.
    """
    folder, kept_as = fetch(model), f"{model.name}-{name}.built"
    recipe = zlib.crc32(Path(inspect.getfile(build)).read_bytes() + repr(model.files).encode())

    def seal_of(network: bytes) -> bytes:
        return zlib.crc32(network, recipe).to_bytes(_SEAL_BYTES)

    with suppress(OSError), files.own(kept_as).open("rb") as kept:
        if (seal := kept.read(_SEAL_BYTES)) and seal == seal_of(network := kept.read()):
            return network
    network = build(folder)
    with suppress(OSError):  # in a full or read-only cache, it is only built each time
        files.write(kept_as, seal_of(network) + network)
    return network
