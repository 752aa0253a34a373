"""Starts the `referee` command."""

import gc
import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

from referee.cli.stopping import run_stoppably
from referee.cli.windows_parts import missing_part

# Common names, which a folder that comes earlier on the import path may use for its own code.
_OUR_PACKAGES = ("engine", "models", "vision", "audio")
_CANNOT_RUN = 1
# At the usual 700, loading the libraries spends a tenth of its time on finding no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def main() -> int:
    return run_stoppably(_run)


def _run() -> int:
    if problem := missing_part():
        print(f"referee: {problem}", file=sys.stderr)
        return _CANNOT_RUN
    # NumPy reads this as it loads. Its idle threads spin, and take a third of all the processor.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")  # the detectors have threads of their own
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _import_our_packages()
    from referee.cli import main as cli

    status = cli.main()
    gc.freeze()  # Python would otherwise search every library for garbage as it exits.
    return status


def _import_our_packages() -> None:
    """Import each from beside this package, before anything else can answer to its name."""
    home = str(Path(__file__).resolve().parent.parent)
    for name in _OUR_PACKAGES:
        spec = PathFinder.find_spec(name, [home])
        if name not in sys.modules and spec and spec.loader:
            sys.modules[name] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])


if __name__ == "__main__":
    sys.exit(main())
