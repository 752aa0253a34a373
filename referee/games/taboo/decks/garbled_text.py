"""Refuses a deck whose letters were lost or garbled when it was saved."""

import re
from collections.abc import Iterable

from referee.games.taboo.decks.drafts import quoted, showing
from referee.games.taboo.decks.messages import DeckError, Message, Notes

# A question mark stands for a lost letter, and UTF-8 that was read as Windows-1252 gives "Ã§".
_LOST = re.compile(r"\ufffd|\?[^\W\d]|(?<!\w)\?\?|[ÂÃÄÅÐÑ][\x80-\x9f\xa1-\xaa\xb0-\xbaŸœ]|â€|á[º»]")
_MISPLACED = re.compile(
    r"[a-z][À-Þ\u0370-\u0e7f\u3000-\uff60]|[A-Z]{2}[à-ÿ]|[A-z][¿¡°ºª\u201a-\uff60]+[A-z]"
    r"|[\u0e2f-\u0e39][\u0e31-\u0e39]"  # Thai never has these vowels in a row. Misread Greek does.
)
_SIGNS = r"\0-\x7f\xa0\u2013-\u2026«»¿¡°ºª€£®™"
_BORROWED = "áàâäçéèêëíïñóôöúü"
_ALPHABETS = (
    *(f"[{_BORROWED}]|{own}" for own in ("ã|õe", "[îûùœÿæ]", "[ìòù]", "ß")),
    *("[åäöéü]", "[åæøé]", "[çğı\u0307öşüâîû]", "[ąćęłńóśźż]", "[áéíóöőúüű]", "[čćđšž]", "[ăâîşţ]"),
    *("[áäčďéěíĺľňóôřšťúůýž]", "[àáâãèéêìíòóôõùúýăđĩũơư\u1ea0-\u1ef9]"),
    *("[ąčęėįšųūž]", "[āčēģīķļņšūž]"),
    "[\u0370-\uff60]",  # These are the scripts other than Latin.
)


def refuse_lost_letters(entries: Iterable[tuple[Message, str]]) -> None:
    for place, entry in entries:
        if _LOST.search(entry):
            raise DeckError("lost_letters", entry=showing(place, entry))


def check_spelling(entries: Iterable[tuple[Message, str]], notes: Notes) -> None:
    """An old code page is only ever a guess, so the letters must be those of one language."""
    accented = [(place, entry) for place, entry in entries if not entry.isascii()]
    strangers = [re.compile(rf"(?!{alphabet})[^{_SIGNS}]") for alphabet in _ALPHABETS]
    for place, entry in accented:
        strangers = [each for each in strangers if not each.search(entry.lower())]
        if not strangers or _MISPLACED.search(entry):
            raise DeckError("doubtful_letters", entry=showing(place, entry))
    for place, entry in accented[:1]:
        notes.append(Message("guessed_letters", place=place, text=quoted(entry)))
