"""A path for the native libraries that cannot open one with an accent on Windows."""

import ctypes
import sys
from pathlib import Path

_LONGEST_PATH = 32_768


def plain_path(path: Path) -> str | None:
    """Windows' short name has no accent. None is given if the disk keeps no short names."""
    if sys.platform == "win32" and not str(path).isascii():
        short = ctypes.create_unicode_buffer(_LONGEST_PATH)
        ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short))
        return short.value if short.value and short.value.isascii() else None
    return str(path)
