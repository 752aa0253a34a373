"""Decides which columns make a card, by their headings and by what they hold."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.games.taboo.decks.drafts import quoted, showing
from referee.games.taboo.decks.labels import LISTS, Role, read_label
from referee.games.taboo.decks.limits import MOST_LIKELY_ENTRIES
from referee.games.taboo.decks.messages import DeckError, Message, Notes
from referee.games.taboo.decks.word_lists import LISTED, split_words

CARD_NUMBER = r"(?i:card|carta|cartão|carte|karte?|tarjeta|no\.?|id)?[ _#-]*+\d++[.:)]?"

_NUMBER = re.compile(rf"{CARD_NUMBER}|[\d.,:/ -]++|\w{{1,9}}?[-_]?0\d++|[\da-f-]{{20,}}+")
_LEVEL = re.compile(
    r"(?i)easy|medium|normal|hard|f[aá]cil|m[eé]di[oa]|dif[ií]cil|leicht|mittel|schwer|kolay|orta"
    r"|zor|facile|moyen|difficile|true|false"
)
_LEAST_CATEGORY_ROWS = 12
_MOST_CATEGORY_VARIETY = 0.2  # A variety is the number of distinct values a row.
_LEAST_WORD_VARIETY = 0.6


class Column(NamedTuple):
    position: int
    heading: str
    role: Role
    values: list[str]  # These are its filled cells.

    @property
    def name(self) -> Message:
        if self.heading:
            return Message("as_written", text=quoted(self.heading))
        return showing(column_place(self.position), self.values[0])

    @property
    def variety(self) -> float:
        return len(set(self.values)) / len(self.values)

    @property
    def is_packed(self) -> bool:
        lists = sum(LISTED in each or len(split_words(each)) > 2 for each in self.values[:100])
        return lists > len(self.values[:100]) / 2


def column_place(index: int) -> Message:
    return Message("column", letter=_letter(index))


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def are_numbers(values: Sequence[str]) -> bool:
    return len(values) > 1 and sum(bool(_NUMBER.fullmatch(v)) for v in values) > 0.8 * len(values)


def counts_up(values: Sequence[str]) -> bool:
    """Tells running numbers, which may have gaps or be shuffled, from targets such as 1984."""
    found = (re.findall(r"\d{1,9}", value) for value in values if are_numbers([value] * 2))
    numbers = [int(digits[-1]) for digits in found if digits] if are_numbers(values) else []
    steps = [later - earlier for earlier, later in pairwise(sorted(set(numbers)))]
    is_rising = bool(steps) and numbers == sorted(set(numbers)) and numbers[0] < 1000
    return is_rising or steps.count(1) >= max(1, len(steps) / 2)


def named_layout(columns: Sequence[Column], notes: Notes) -> list[Column]:
    """The target's column comes first, and then those of its forbidden words."""
    usable = [c for c in columns if c.role in ("target", *LISTS) or not are_numbers(c.values)]
    usable = [column for column in usable if not counts_up(column.values)]
    lists = [c for c in usable if LISTED in c.values[0] or (c.is_packed and c.role != "target")]
    words = [column for column in usable if column not in lists]
    # One word and one list are a card whatever their names, unless it is a true id or category.
    if len(words) == len(lists) == 1 and (words[0].role != "aside" or _are_targets(words[0])):
        return [*words, *lists]
    targets = _by_role(words, "target", "maybe_target", "unknown")
    # The headings may be "word1, word2".
    if not targets and words[1:] and words[1].role == "maybe_forbidden":
        targets = (_by_role(words, "forbidden") or words)[:1]
    if not (targets := [c for c in targets if c.variety >= _LEAST_WORD_VARIETY] or targets):
        raise DeckError("unnamed_targets")
    rest = [column for column in usable if column != targets[0]]
    forbidden = _by_role(rest, *LISTS) or _by_role(lists, "unknown") or _by_role(rest, "unknown")
    labels = ((read_label(c.heading), c) for c in forbidden)
    kinds = {label.stem: c for label, c in labels if c in lists or label.is_numbered}
    for code, rivals in (("rival_lists", [*kinds.values()]), ("rival_targets", targets)):
        if len(rivals) > 1:
            raise DeckError(code, one=rivals[0].name, other=rivals[1].name)
    unused = (column for column in rest if column not in forbidden and column.role != "aside")
    notes += [Message("left_out.unnamed", column=column.name) for column in unused]
    in_order = sorted(forbidden, key=lambda c: [*map(int, re.findall(r"\d{1,4}", c.heading))])
    return [targets[0], *in_order]


def _are_targets(column: Column) -> bool:
    return column.variety > 0.9 and not all(re.search(r"\d", value) for value in column.values)


def _by_role(columns: Sequence[Column], *ranks: Role) -> list[Column]:
    return next(filter(None, ([c for c in columns if c.role == role] for role in ranks)), [])


def guessed_layout(columns: Sequence[Column], rows: int, notes: Notes) -> list[Column]:
    """With no header, the first column of words is the target."""
    if len(kept := list(columns)) > 3 * MOST_LIKELY_ENTRIES:
        raise DeckError("too_wide", column=kept[-1].name)
    has_one_list = sum(column.is_packed for column in columns) == 1
    for column in columns:
        others = [each for each in kept if each is not column and not are_numbers(each.values)]
        is_spare = len(column.values) == rows > 2 and len(others) > 1
        is_varied = sum(each.variety < _LEAST_WORD_VARIETY for each in others) <= len(others) // 4
        is_repeated = is_spare and is_varied and column.variety <= 0.5
        is_sure = rows >= _LEAST_CATEGORY_ROWS and column.variety <= _MOST_CATEGORY_VARIETY
        is_outer = column in (kept[0], kept[-1])
        if (
            counts_up(column.values)
            or (is_spare and column != kept[0] and are_numbers(column.values))
            or (is_spare and all(map(_LEVEL.fullmatch, column.values)))
            or (is_repeated and (has_one_list or (is_sure and is_outer)))
        ):
            kept.remove(column)
            notes.append(Message("left_out.category", column=column.name))
        elif is_repeated and (is_sure or is_outer):
            raise DeckError("maybe_category", column=column.name)
    if not kept or (rows > 2 and are_numbers(kept[0].values)):
        raise DeckError("maybe_numbers", column=(kept or columns)[0].name)
    if has_one_list and sum(len(each.values) > rows / 2 for each in kept) > 2:
        if not kept[1].is_packed:
            raise DeckError("maybe_remarks", column=kept[1].name)
        notes += [Message("left_out.after_list", column=each.name) for each in kept[2:]]
        return kept[:2]
    return kept
