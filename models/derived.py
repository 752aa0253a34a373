"""Networks that are slow to build from a model's weights are kept in the cache."""

import inspect
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from models import files
from models.cache import fetch
from models.model import Model
from models.progress import BUILDING, working

_CHECKSUM_BYTES = 4


def derived(model: Model, name: str, build: Callable[[Path], bytes]) -> bytes:
    """Returns what `build` makes of the model's folder. Raises ModelError.

    It is built again if the copy is damaged, or if the model or the source of `build` has changed.
    """
    folder, kept_as = fetch(model), f"{model.name}-{name}.built"
    recipe = zlib.crc32(Path(inspect.getfile(build)).read_bytes() + repr(model.files).encode())

    def checksum_of(network: bytes) -> bytes:
        return zlib.crc32(network, recipe).to_bytes(_CHECKSUM_BYTES)

    with suppress(OSError), files.own(kept_as).open("rb") as kept:
        if (checksum := kept.read(_CHECKSUM_BYTES)) and checksum == checksum_of(
            network := kept.read()
        ):
            return network
    with working(BUILDING, model.name):
        network = build(folder)
    with suppress(OSError):  # in a full or read-only cache, it is only built each time
        files.write(kept_as, checksum_of(network) + network)
    return network
