"""Turns the bytes of a file that a person saved into text."""

import re
from math import inf
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

_ENCODINGS = [  # Of two readings that the library rates alike, the earlier stands.
    *("ascii", "utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"),
    *("cp1254", "cp1252", "cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "cp1258", "cp874"),
    *("cp932", "gb18030", "cp949", "cp950", "mac_roman", "cp850"),
]
# The library rates prose, and finds a list of words messy: alone, it reads "maçã" as "maçă".
# So the usual encodings may be this much messier than its favourite.
_UTF_8_LEEWAY = 3  # It gives way to UTF-16 with no mark, whose zero bytes make a mess of about 4.
_WESTERN_LEEWAY = 0.07  # Windows-1254 is Windows-1252 with Turkish letters for Icelandic ones.


class Decoded(NamedTuple):
    text: str
    is_unicode: bool


def decode(data: bytes) -> Decoded | None:
    """The text has plain line feeds. Bytes that are no text give None."""
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    if not (favourite := min(sorted(found, key=_rank), default=None)):
        return None
    western = 0 if favourite.encoding in ("mac_roman", "cp850") else _WESTERN_LEEWAY
    leeways = {"ascii": _UTF_8_LEEWAY, "utf_8": _UTF_8_LEEWAY, "cp1254": western}
    usual = (
        reading
        for name, leeway in leeways.items()
        for reading in found
        if name in reading.could_be_from_charset and reading.chaos <= favourite.chaos + leeway
    )
    best = next(usual, favourite)
    text = re.sub(r"\r\r?\n|\r", "\n", str(best).lstrip("\ufeff").rstrip("\x1a"))
    return Decoded(text, best.encoding.startswith(("ascii", "utf")))


def _rank(reading: CharsetMatch) -> int:
    return min(map(_ENCODINGS.index, reading.could_be_from_charset))
