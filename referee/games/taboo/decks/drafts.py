"""Holds cards as a file gives them, and checks them before a game gets them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.taboo.cards import Card
from referee.games.taboo.decks.limits import MOST_ENTRY_LETTERS, MOST_LIKELY_ENTRIES, DeckError

Notes = list[str]  # These warnings are held back until the whole file has been read.

HOW_TO_WRITE = "Write a card a line, the target first, such as: apple, red, fruit, tree"
ADD_A_HEADER = "Give the cards a header, such as: target, forbidden 1, forbidden 2"

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\ufeff\ud800-\udfff]"
)
_SHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)")
_DATA = re.compile(r"""[\[{]["']|["'][\]}]|["'](?:: ?|, ?)["'\[]|</\w+>|<br""")
_CODE = re.compile(
    r"""[{}]|\(["']|["']\)|\(\)|\w\.\w+\(|[=:] ?["'\[]|[=!]=|=>|\w = |;$|^["'][^"']*["'],$"""
    r"""|^[^(]*\w\)|\([^)]*$|^[^\[]*\]|\[[^\]]*$|^(?:import|from) [a-z_.]+$|^#(?:include|!)|://"""
    r"""|^(?:def|const|var|return|elif) [a-z_]\w*$"""
)
_SIGN = r"[!-&*+./:->@\[-^{-~\u2013\u2014\u2022-\u2bff\U0001f000-\U0001faff]|-(?!\w)"
_SHOWN_LETTERS = 40
_SENTENCE_WORDS = 7


@dataclass
class CardDraft:
    place: str  # A message names it so, as in "row 7".
    target: str
    forbidden: list[str]

    def __str__(self) -> str:
        return f"{self.place} ({quoted(self.target)})"


def tidy(entry: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", entry).split()))


def quoted(text: str) -> str:
    shown = tidy(text[: 2 * _SHOWN_LETTERS].replace("\0", " "))
    return f'"{shown}"' if len(shown) <= _SHOWN_LETTERS else f'"{shown[:_SHOWN_LETTERS]}..."'


def left_out(place: str, text: str, reason: str) -> str:
    return f"{place} ({quoted(text)}) is left out: {reason}."


def refuse_unless_cards(drafts: Sequence[CardDraft]) -> None:
    """Nearly any text splits into something, so what has no headings must look like cards."""
    _refuse_any(drafts, _CODE, "looks like code, or has a stray bracket")
    for draft in drafts:
        if not draft.forbidden:
            raise DeckError(f"{draft} is no card: it has no forbidden words. {HOW_TO_WRITE}")
    signs: dict[str, Callable[[CardDraft], bool]] = {
        "has too many words for a card": lambda draft: len(draft.forbidden) > MOST_LIKELY_ENTRIES,
        "holds lists": lambda draft: any(len(re.findall("[,;|]", w)) > 1 for w in draft.forbidden),
        "holds numbers": lambda draft: not any(map(str.isalpha, "".join(draft.forbidden))),
        "holds sentences": lambda draft: any(
            len(entry.split()) >= _SENTENCE_WORDS for entry in (draft.target, *draft.forbidden)
        ),
    }
    for problem, has_it in signs.items():
        if len(odd := list(filter(has_it, drafts))) > len(drafts) / 2:
            raise DeckError(f"there is no card: {odd[0]} {problem}. {HOW_TO_WRITE}")
    _refuse_layout_marks(drafts)
    distinct = {(draft.target, *draft.forbidden) for draft in drafts}
    if len(distinct) > 2 and len({card[0] for card in distinct}) <= len(distinct) / 2:
        raise DeckError(f"from {drafts[0]} on, the targets look like labels. {ADD_A_HEADER}")


def _refuse_layout_marks(drafts: Sequence[CardDraft]) -> None:
    """What nearly every card has in one place, and not in the next, is part of the layout."""

    def shared(index: int, piece: str) -> set[str]:
        entries = ([draft.target, *draft.forbidden][index:][:1] for draft in distinct)
        counts = Counter(p for entry in entries for p in set(re.findall(piece, "".join(entry))))
        return {each for each, count in counts.items() if count > max(2, 0.8 * len(distinct))}

    distinct = list({draft.target: draft for draft in drafts}.values())
    pieces = {(0, 1): _SIGN, (1, 2): rf"\w+|{_SIGN}", (-1, -2): rf"(?<= )\w+(?= )|{_SIGN}"}
    for (index, beside), piece in pieces.items():
        if (found := shared(index, piece)) and not shared(beside, piece):
            problem = f"from {drafts[0]} on, {quoted(min(found))} is in the same place on each card"
            raise DeckError(
                f"{problem}. If it is no part of the words, take it out. {ADD_A_HEADER}"
            )


def _refuse_any(drafts: Sequence[CardDraft], sign: re.Pattern[str], problem: str) -> None:
    for draft in drafts:
        for entry in (draft.target, *draft.forbidden):
            if sign.search(tidy(entry[:MOST_ENTRY_LETTERS])):
                raise DeckError(f"{draft.place} ({quoted(entry)}) {problem}. {HOW_TO_WRITE}")


def finish(drafts: Sequence[CardDraft], notes: Notes) -> list[Card]:
    _refuse_any(drafts, _DATA, "looks like code")
    cards = []
    for draft in drafts:
        target, *words = (_entry(e, draft.place, notes) for e in (draft.target, *draft.forbidden))
        forbidden = tuple(filter(None, words))
        if target:
            cards.append(Card(target, forbidden))
            if not forbidden and len(re.findall("[,;|]", target)) > 1:
                raise DeckError(f"{draft} has a whole card in one cell. Part it as the others are.")
            notes += [] if forbidden else [f"{draft} has no forbidden words."]
        elif forbidden:
            notes.append(left_out(draft.place, ", ".join(forbidden), "it has no target"))
    return cards


def _entry(text: str, place: str, notes: Notes) -> str:
    if len(entry := tidy(text)) > MOST_ENTRY_LETTERS:
        raise DeckError(
            f"{place} has an entry of over {MOST_ENTRY_LETTERS} letters ({quoted(entry)}). "
            "Shorten it, or put commas between its words."
        )
    if _SHEET_ERROR.fullmatch(entry):
        notes.append(f"{place} holds the spreadsheet error {entry}, which is left out.")
        return ""
    return entry
