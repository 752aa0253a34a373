"""Turns the bytes of a file that a person saved into text."""

import re
from typing import NamedTuple

import chardet

# These are what Notepad and spreadsheets save. Any rarer one would only be a further wrong guess.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 850, 874, 932, 949, 950)),
    *("gb18030", "mac-roman"),
)


class Decoded(NamedTuple):
    text: str
    is_unicode: bool


def decode(data: bytes) -> Decoded | None:
    """The text has plain line feeds. Bytes that are no text give None."""
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        return None
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError:  # The file is cut off in the middle of a letter.
        return None
    return Decoded(re.sub(r"\r\r?\n|\r", "\n", text), encoding.startswith(("ascii", "utf")))
