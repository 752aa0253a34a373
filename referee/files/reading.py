"""Reads an input file within a limit, with the checks that every kind of file shares."""

import codecs
from pathlib import Path

from referee.errors import BadInput
from referee.files.decoding import decode
from referee.limits import MOST_LOG_BYTES

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def require_file(path: Path) -> None:
    """Raise BadInput unless `path` is a file with something in it that we may read."""
    _first_bytes(path, 1)


def read_bytes(path: Path, most: int, mend: str) -> bytes:
    """Returns the whole file. The `mend` is shown for one of more than `most` bytes."""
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
    """The file must be Unicode, since a name or two cannot show which old code page it has."""
    data = read_bytes(path, most_bytes, "Check that it is the right file.")
    if (decoded := decode(data)) is None:
        raise BadInput(path, "this is not text, or it is damaged. Copy or save it again.")
    if decoded.is_unicode:
        return decoded.text
    line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
    raise BadInput(path, f"line {line} is not UTF-8 text. Save the file as UTF-8.")
