"""Tells what a column's heading or a JSON key says about the words under it."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

Role = Literal["target", "maybe_target", "forbidden", "maybe_forbidden", "aside", "unknown"]
TARGETS: tuple[Role, ...] = ("target", "maybe_target")
LISTS: tuple[Role, ...] = ("forbidden", "maybe_forbidden")

_NUMBER = re.compile(
    r"\d+(?:st|nd|rd|th)?|\b(?:one|two|three|four|five|six|first|second|third|fourth|fifth|sixth)\b"
    r"|(?<= )[a-f]$"
)


class Label(NamedTuple):
    role: Role
    stem: str  # This is the label without its number.
    is_numbered: bool


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u0131", "i"))
    return "".join(c for c in letters if not unicodedata.combining(c)).replace("\u0142", "l")


_KNOWN = {
    kind: r"\b({})\b".format("|".join(_plain(words).split()).replace("+", r"\w*").replace("_", " "))
    for kind, words in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}


@lru_cache(maxsize=4096)
def read_label(text: str) -> Label:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(\D*\)|['\u2019]", "", text[:80]))
    words = " ".join(re.findall(r"[^\W_]+", _plain(spaced)))
    stem = " ".join(_NUMBER.sub(" ", words).split())
    kinds = [kind for kind, known in _KNOWN.items() if re.search(known, stem)]
    is_lesser = stem != words or ("maybe_forbidden" in kinds and "target" not in kinds)
    role: Any = "aside" if text.strip() == "#" or "never_words" in kinds else [*kinds, "unknown"][0]
    if role in ("target", "word"):
        role = "maybe_forbidden" if is_lesser else "target"
    return Label(role, stem, stem != words)


def roles_of(texts: Sequence[str]) -> list[Role]:
    """A series such as "sana 1, sana 2" holds forbidden words in any language."""
    labels = [read_label(text) for text in texts]
    stems = Counter(label.stem for label in labels if label.stem or label.is_numbered)
    return ["maybe_forbidden" if r == "unknown" and stems[stem] > 1 else r for r, stem, _ in labels]


def is_header(cells: Sequence[str]) -> bool:
    """Cards hold words such as "answer" and "clue" too, so a header must name just one list."""
    labels = [read_label(cell) for cell in cells if cell.strip()]
    words = [label for label in labels if label.role != "aside"]
    if len(labels) < 2 or not words:
        return False
    has_target = words[0].role in TARGETS
    stem, length = Counter(label.stem for label in words).most_common(1)[0]
    if length > 1 and any(label.is_numbered for label in words):
        is_long = bool(stem) and (length > 3 or (length == 3 and words[-1].stem == stem))
        return has_target or is_long or read_label(stem).role in (*LISTS, "target")
    lists = {label.stem: label.role for label in words if label.role in LISTS}
    others = [label.stem for label in words[has_target:] if label.role not in LISTS]
    if "forbidden" not in lists.values():
        is_bare = others[:3] in ([], ["a", "b", "c"]) and len(lists) < 2
        is_named = has_target and (bool(lists) or words[0].role == "target")
        return (is_bare and is_named) or (length > 2 and words[0].stem != stem)
    if has_target:
        return len(others) <= (len(labels) / 2 if words[1].role == "forbidden" else 1)
    is_plural = length > 1 or len(words) == 2 or min(lists).endswith("s")
    return len(lists) == 1 and len(others) <= is_plural + any(w.role in TARGETS for w in words)
