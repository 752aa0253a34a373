"""This module gets from how an entry is written to the words that are said."""

import re
import unicodedata
from functools import lru_cache

CURRENCY = r"(?:r|us)?\$|[€£¥]"

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_ENDING = re.compile(r"(?<=\w)\((\w{1,3})\)")
_SLASH = re.compile(r"(?<!\d)/|/(?!\d)|[|;]")
_WORD = re.compile(
    rf"(?:{CURRENCY})?\d+(?:[.,]\d+)*(?:[%¢€£$]|°[cf]?\b|°|[^\W_]*(?:'[^\W_]+)?)"
    rf"|{CURRENCY}|[^\W_]+(?:['.][^\W_]+)*|[&+%]"
)
_SPACE_AFTER_CURRENCY = re.compile(r"(?<=[rs]\$) (?=\d)")
_APOSTROPHES = str.maketrans("\u2019\u2018\u02bc`\u00b4", "'''''")
# Unicode takes these for letters of their own, but a keyboard that lacks accents lacks them too.
_STROKED = str.maketrans("đłø", "dlo")


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Returns the text without case and accents."""
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES).casefold())
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_STROKED)


def key(text: str) -> str:
    """Returns the folded letters and digits alone, without hyphens, dots and spaces."""
    return "".join(filter(str.isalnum, fold(text)))


def words_of(text: str) -> list[str]:
    """Returns lower-case words with their accents, apostrophes and dots. A hyphen parts words.

    A number keeps its marks and its signs: "$1,000", "50%".
    """
    text = unicodedata.normalize("NFC", text.translate(_APOSTROPHES).lower())
    return _WORD.findall(_SPACE_AFTER_CURRENCY.sub("", text))


def spoken_forms(entry: str) -> list[str]:
    """Returns the ways to say an entry. Slashes give alternatives, and brackets are optional."""
    forms = [*bare_forms(entry), *_forms(entry, in_place_of_brackets=r" \1 ")]
    return list(dict.fromkeys(forms))


def bare_forms(entry: str) -> list[str]:
    """Returns the forms that leave out the words in brackets, which may be a mere gloss."""
    return _forms(entry, in_place_of_brackets=" ")


def _forms(entry: str, in_place_of_brackets: str) -> list[str]:
    forms = (
        " ".join(form.split()).strip(" ,")
        for text in _with_and_without_endings(entry)
        for form in _alternatives(_BRACKETS.sub(in_place_of_brackets, text))
    )
    return list(dict.fromkeys(form for form in forms if key(form)))


def _with_and_without_endings(text: str) -> list[str]:
    """Returns both forms of "shoe(s)". In "menino(a)" the ending takes the last vowel's place."""
    feminine = re.sub(r"o\((as?)\)", r"\1", text, flags=re.IGNORECASE)
    return [_ENDING.sub("", text), _ENDING.sub(r"\1", feminine)]


def _alternatives(text: str) -> list[str]:
    """One- and two-letter sides make a name ("AC/DC", "km/h"), or an ending ("aluno/a")."""
    sides = [side.strip() for side in _SLASH.split(text) if side.strip()]
    if len(sides) == 2 and sides[1].lower() == "a" and len(sides[0]) > 3:
        return [sides[0], re.sub("[oO]$", "", sides[0]) + sides[1]]
    if all(len(side) <= 2 for side in sides):
        return [" ".join(sides)]
    return sides
