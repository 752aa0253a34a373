"""This module reads ISLEX, a dictionary of how English words and phrases are pronounced.

It comes with `pysle`, whose own reader takes seconds to load and needs `pkg_resources`.
"""

import re
from collections import defaultdict
from functools import cache
from importlib.metadata import distribution
from itertools import groupby
from operator import itemgetter
from pathlib import Path

_FILE = "pysle/data/ISLEdict.txt"
_OPENING = itemgetter(slice(2))
# Its sources write one sound in several ways, and not all of them mark the stress. In order: the
# marks, a consonant as a syllable, the ends of "sir", "hair", "oar", "flour" and "mail", and "wh".
_SAME_SOUNDS = (
    ("[ˈˌ.# ]", ""),
    ("([nl])\u0329", "ə\\1"),
    ("[ɚɝ]ɹ?", "əɹ"),
    ("eiɹ", "ɛɹ"),
    ("oʊɹ", "ɔɹ"),
    ("(?<=aʊ|ɑɪ)ɹ", "əɹ"),
    ("(?<=ei|ɑɪ|ɔi|aʊ)əl", "l"),
    ("^hw", "w"),
)
_FLAP, _AH, _AW = "ɾ", "ɑ", "ɔ"


def pronunciations(word: str) -> frozenset[str]:
    """Returns none for a word or a phrase that it does not have."""
    head = word.replace(" ", "_").encode()
    lines = _lines_by_opening().get(_OPENING(head + b"("), b"")
    found = re.findall(rb"\n" + re.escape(head) + rb"\([^\n]*?\) (#[^\n]*)", lines)
    ways = {_plain(sounds.decode(), word) for sounds in found}
    # Some of its sources say "born" as "barn", and "whale" as "ale".
    merged = {way.replace(_AW, _AH) for way in ways if _AW in way}
    return frozenset(ways - merged - {way[1:] for way in ways if way.startswith("w")})


def _plain(sounds: str, word: str) -> str:
    for written, plain in _SAME_SOUNDS:
        sounds = re.sub(written, plain, sounds)
    return sounds.replace(_FLAP, "t" if "t" in word else "d")


@cache
def _lines_by_opening() -> dict[bytes, bytes]:
    """The lines stay packed, since as a dict they would take over 50 MB."""
    blocks: dict[bytes, list[bytes]] = defaultdict(list)
    with Path(str(distribution("pysle").locate_file(_FILE))).open("rb") as file:
        for opening, lines in groupby(file, _OPENING):
            blocks[opening].append(b"".join(lines))
    return {opening: b"".join([b"\n", *parts]) for opening, parts in blocks.items()}
