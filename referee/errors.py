"""Bad input, and the checks that every kind of input file shares."""

import codecs
from collections.abc import Callable
from pathlib import Path

Warn = Callable[[str], None]


class BadInput(Exception):
    """Something the user can mend. The message names the file, the cause and the mend."""

    def __init__(self, path: Path | str, problem: str) -> None:
        super().__init__(f"{path}: {problem}")


class Unfit(Exception):
    """The computer or its devices are not fit to run the referee as they are."""


def require_file(path: Path) -> None:
    """Raise BadInput unless `path` is a file with something in it that we may read."""
    _read_bytes(path, 1)


def _read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        if path.is_dir():
            raise BadInput(path, "this is a folder. Name a file instead.")
        with path.open("rb") as file:
            data = file.read(most)
    except FileNotFoundError:
        raise BadInput(path, "there is no such file. Check its name and folder.") from None
    except OSError as error:
        raise unreadable(path, error) from None
    if not data:
        raise BadInput(path, "the file is empty. Save or copy it again.")
    return data


def unreadable(path: Path, error: OSError) -> BadInput:
    return BadInput(
        path, f"this cannot be read ({error.strerror}). Check its name and permissions."
    )


def read_text(path: Path) -> str:
    """Read UTF-8, or the UTF-16 that Notepad and PowerShell's `>` write."""
    data = _read_bytes(path)
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(path, f"line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
