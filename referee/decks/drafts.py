"""Cards as a file gives them, and the tidying and checks that every format shares."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from engine.taboo.cards import Card
from referee.decks.limits import MOST_CARDS, MOST_ENTRY_LETTERS, Refusal, too_large

Notes = list[str]  # warnings, held back until it is known which reading of the file stands

HOW_TO_WRITE = "Write a card a line, the target first, such as: apple, red, fruit, tree"

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff"
    r"\ud800-\udfff]"
)
_SHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)")
_SHOWN_LETTERS = 40
_SENTENCE_WORDS = 7


@dataclass
class Draft:
    place: str  # as a message names it: "row 7"
    target: str
    forbidden: list[str]


def tidy(entry: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", entry).split()))


def quoted(text: str) -> str:
    shown = tidy(text[: 2 * _SHOWN_LETTERS])
    return f'"{shown}"' if len(shown) <= _SHOWN_LETTERS else f'"{shown[:_SHOWN_LETTERS]}..."'


def left_out(place: str, text: str, reason: str) -> str:
    return f"{place} ({quoted(text)}) is left out: {reason}."


def refuse_if_no_deck(drafts: Sequence[Draft]) -> None:
    """Nearly any text splits into something. Without headings, it has to look like cards."""
    if not drafts:
        return
    first = f"{drafts[0].place} ({quoted(drafts[0].target)})"
    if not any(word.strip() for draft in drafts for word in draft.forbidden):
        raise Refusal(f"there is no card: {first} has no forbidden words. {HOW_TO_WRITE}")
    sentences = sum(
        any(len(entry.split()) >= _SENTENCE_WORDS for entry in (draft.target, *draft.forbidden))
        for draft in drafts
    )
    if sentences > len(drafts) / 2:
        raise Refusal(f"there is no card: from {first} on, these are sentences. {HOW_TO_WRITE}")


def finish(drafts: Sequence[Draft], notes: Notes) -> list[Card]:
    if len(drafts) > MOST_CARDS:
        raise too_large(f"{MOST_CARDS:,} cards")
    cards = []
    for draft in drafts:
        target = _entry(draft.target, draft.place, notes)
        words = (_entry(word, draft.place, notes) for word in draft.forbidden)
        forbidden = tuple(word for word in words if word)
        if target:
            cards.append(Card(target, forbidden))
            if not forbidden:
                notes.append(f"{draft.place} ({quoted(target)}) has no forbidden words.")
        elif forbidden:
            notes.append(left_out(draft.place, ", ".join(forbidden), "it has no target"))
    return cards


def _entry(text: str, place: str, notes: Notes) -> str:
    entry = tidy(text)
    if len(entry) > MOST_ENTRY_LETTERS:
        raise Refusal(
            f"{place} has an entry of over {MOST_ENTRY_LETTERS} letters ({quoted(entry)}). "
            "Shorten it, or put commas between its words."
        )
    if _SHEET_ERROR.fullmatch(entry):
        notes.append(f"{place} holds the spreadsheet error {entry}, which is left out.")
        return ""
    if "\ufffd" in entry:
        notes.append(f"{place} ({quoted(entry)}) has a damaged letter. Type it again.")
    return entry
