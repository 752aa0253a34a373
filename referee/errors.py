"""Bad input, and the checks that every kind of input file shares."""

import codecs
import re
from collections.abc import Callable
from pathlib import Path

from referee.files.decoding import decode
from referee.limits import MOST_LOG_BYTES

Warn = Callable[[str], None]

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


class BadInput(Exception):
    """Something the user can mend. The message names the file, the cause and the mend."""

    def __init__(self, path: Path | str, problem: str) -> None:
        # It may quote the input, whose line breaks and escape codes must not reach a terminal.
        shown = _UNPRINTABLE.sub(lambda letter: ascii(letter[0])[1:-1], f"{path}: {problem}")
        super().__init__(shown)


class Unfit(Exception):
    """The computer or its devices are not fit to run the referee as they are."""


def require_file(path: Path) -> None:
    """Raise BadInput unless `path` is a file with something in it that we may read."""
    _first_bytes(path, 1)


def read_bytes(path: Path, most: int, mend: str) -> bytes:
    """`mend` is for a file of more than `most` bytes."""
    data = _first_bytes(path, most + 1)
    if len(data) > most:
        size = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} kB"
        raise BadInput(path, f"this is too large (over {size}). {mend}")
    return data


def _first_bytes(path: Path, most: int) -> bytes:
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


def read_text(path: Path, most_bytes: int = MOST_LOG_BYTES) -> str:
    """It must be Unicode, since a name or two cannot show which older code page a file has."""
    data = read_bytes(path, most_bytes, "Check that it is the right file.")
    if (decoded := decode(data)) is None:
        raise BadInput(path, "this is not text, or it is damaged. Copy or save it again.")
    if decoded.is_unicode:
        return decoded.text
    line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
    raise BadInput(path, f"line {line} is not UTF-8 text. Save the file as UTF-8.")


def folder_name(name: str) -> str:
    """With none of the characters that some system refuses, and no name that Windows reserves."""
    name = re.sub(r'[<>:"/\\|?*.\x00-\x1f]', "_", name).strip()
    return f"{name}_" if not name or _WINDOWS_DEVICE.fullmatch(name) else name
