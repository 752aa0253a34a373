"""Starts the `referee` command."""

import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

# Common names, which a folder that comes earlier on the import path may use for its own code.
_OUR_PACKAGES = ("engine", "models", "vision", "audio")


def main() -> int:
    _import_our_packages()
    from referee import cli

    return cli.main()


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
