"""The settings that the page changes."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from engine.errors import SetupError
from referee.devices.rig import is_live_camera

LANGUAGES = ("en", "pt", "vi")
MOST_CAMERAS = 4
QUOTA_RANGE_GB = (1, 10_000)


@dataclass(frozen=True)
class Settings:
    """With no `language`, the page takes the browser's. With no `microphone`, the system's.

    Taboo uses the `cameras` only for printed cards, or to `watch` for miming.
    """

    language: str = ""
    show_word: bool = False
    sounds: bool = True
    record: bool = True
    quota_gb: int = 10
    cameras: tuple[str, ...] = ("0",)
    watch: bool = False
    listen: bool = True
    microphone: str = ""

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """Raises SetupError."""
        values = asdict(self)
        for name, value in changes.items():
            value = tuple(value) if isinstance(value, list) else value
            if name not in values or type(value) is not type(values[name]):
                raise SetupError(f'The setting "{name}" cannot be {value!r}.')
            if not _IS_FIT.get(name, lambda _: True)(value):
                raise SetupError(f'The setting "{name}" cannot be {value!r}.')
            values[name] = value
        return Settings(**values)


_IS_FIT: Mapping[str, Callable[[Any], bool]] = {
    "language": lambda code: code in ("", *LANGUAGES),
    "quota_gb": lambda size: QUOTA_RANGE_GB[0] <= size <= QUOTA_RANGE_GB[1],
    "cameras": lambda ids: (
        all(isinstance(each, str) and is_live_camera(each) for each in ids)
        and 1 <= len(set(ids)) == len(ids) <= MOST_CAMERAS
    ),
}
