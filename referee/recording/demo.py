"""Finds the recording that comes with the referee."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def demo_folder() -> Path:
    in_wheel, in_checkout = _PACKAGE / "demo_game", _PACKAGE.parent / "recordings" / "demo"
    return in_wheel if in_wheel.is_dir() else in_checkout
