"""Holds cards as a file gives them, and checks them before a game gets them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.taboo.cards import Card
from referee.games.taboo.decks.limits import MOST_ENTRY_LETTERS, MOST_LIKELY_ENTRIES
from referee.games.taboo.decks.messages import DeckError, Message, Notes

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
    place: Message
    target: str
    forbidden: list[str]

    @property
    def name(self) -> Message:
        return showing(self.place, self.target)


def tidy(entry: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", entry).split()))


def quoted(text: str) -> str:
    shown = tidy(text[: 2 * _SHOWN_LETTERS].replace("\0", " "))
    return f'"{shown}"' if len(shown) <= _SHOWN_LETTERS else f'"{shown[:_SHOWN_LETTERS]}..."'


def showing(place: Message, text: str) -> Message:
    return Message("showing", place=place, text=quoted(text))


def refuse_unless_cards(drafts: Sequence[CardDraft]) -> None:
    """Nearly any text splits into something, so what has no headings must look like cards."""
    _refuse_any(drafts, _CODE, "code_or_bracket")
    for draft in drafts:
        if not draft.forbidden:
            raise DeckError("not_a_card", card=draft.name)
    signs: dict[str, Callable[[CardDraft], bool]] = {
        "many_words": lambda draft: len(draft.forbidden) > MOST_LIKELY_ENTRIES,
        "holds_lists": lambda draft: any(len(re.findall("[,;|]", w)) > 1 for w in draft.forbidden),
        "holds_numbers": lambda draft: not any(map(str.isalpha, "".join(draft.forbidden))),
        "holds_sentences": lambda draft: any(
            len(entry.split()) >= _SENTENCE_WORDS for entry in (draft.target, *draft.forbidden)
        ),
    }
    for code, has_it in signs.items():
        if len(odd := list(filter(has_it, drafts))) > len(drafts) / 2:
            raise DeckError("no_card", note=Message(code, card=odd[0].name))
    _refuse_layout_marks(drafts)
    distinct = {(draft.target, *draft.forbidden) for draft in drafts}
    if len(distinct) > 2 and len({card[0] for card in distinct}) <= len(distinct) / 2:
        raise DeckError("labels", card=drafts[0].name)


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
            raise DeckError("layout_mark", card=drafts[0].name, text=quoted(min(found)))


def _refuse_any(drafts: Sequence[CardDraft], sign: re.Pattern[str], code: str) -> None:
    for draft in drafts:
        for entry in (draft.target, *draft.forbidden):
            if sign.search(tidy(entry[:MOST_ENTRY_LETTERS])):
                raise DeckError(code, entry=showing(draft.place, entry))


def finish(drafts: Sequence[CardDraft], notes: Notes) -> list[Card]:
    _refuse_any(drafts, _DATA, "code")
    cards = []
    for draft in drafts:
        target, *words = (_entry(e, draft.place, notes) for e in (draft.target, *draft.forbidden))
        forbidden = tuple(filter(None, words))
        if target:
            cards.append(Card(target, forbidden))
            if not forbidden and len(re.findall("[,;|]", target)) > 1:
                raise DeckError("one_cell", card=draft.name)
            notes += [] if forbidden else [Message("no_forbidden", card=draft.name)]
        elif forbidden:
            entry = showing(draft.place, ", ".join(forbidden))
            notes.append(Message("left_out.no_target", entry=entry))
    return cards


def _entry(text: str, place: Message, notes: Notes) -> str:
    if len(entry := tidy(text)) > MOST_ENTRY_LETTERS:
        raise DeckError("long_entry", place=place, most=MOST_ENTRY_LETTERS, text=quoted(entry))
    if _SHEET_ERROR.fullmatch(entry):
        notes.append(Message("sheet_error", place=place, text=entry))
        return ""
    return entry
