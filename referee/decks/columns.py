"""Tells the columns of a table apart by what they hold, when no header names them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from referee.decks.drafts import Notes, quoted
from referee.decks.labels import Layout
from referee.decks.word_lists import split_words

_LEVEL = re.compile(
    r"easy|medium|normal|hard|f[aá]cil|m[eé]di[oa]|dif[ií]cil|leicht|mittel|schwer|kolay|orta|zor"
    r"|\d",
    re.IGNORECASE,
)
_MOST_JUDGED_COLUMNS = 40
_LEAST_LEVEL_ROWS = 3
_LEAST_CATEGORY_ROWS = 12
_MOST_CATEGORY_VARIETY = 0.2  # distinct values a row
_LEAST_WORD_VARIETY = 0.6


@dataclass
class Row:
    place: str
    cells: list[str]

    @cached_property
    def words(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def column_name(index: int) -> str:
    """As a spreadsheet shows it: A for 0, AA for 26."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def counts_up(values: Sequence[str]) -> bool:
    """Whether these number the cards, rather than being targets such as 1984."""
    if len(values) < 2 or not all(re.fullmatch(r"#?\d{1,9}\.?", value) for value in values):
        return False
    numbers = [int(value.strip("#.")) for value in values]
    return sum(later - earlier == 1 for earlier, later in pairwise(numbers)) >= len(values) // 2


def guess_layout(rows: Sequence[Row], notes: Notes) -> Layout:
    width = max(len(row.cells) for row in rows)
    cards = [row for row in rows if len(row.words) > 1] or rows
    columns = {index: [row.cell(index).strip() for row in cards] for index in range(width)}
    kept = [index for index, values in columns.items() if any(values)]

    def leave_out(index: int, kind: str) -> None:
        kept.remove(index)
        example = quoted(next(value for value in columns[index] if value))
        notes.append(
            f"column {column_name(index)} ({example}) looks like {kind}, and is left out. "
            "If it belongs on the cards, add a header: target, forbidden."
        )

    if len(kept) > _MOST_JUDGED_COLUMNS:
        return Layout(kept[0], kept[1:])
    if len(kept) > 1 and counts_up(columns[kept[0]]):
        leave_out(kept[0], "the cards' numbers")
    while len(kept) > 2 and _is_category(columns[kept[-1]], [columns[i] for i in kept[:-1]]):
        leave_out(kept[-1], "a category or a level")
    while len(kept) > 2 and _is_category(columns[kept[0]], [columns[kept[1]]]):
        leave_out(kept[0], "a category or a level")
    packed = [index for index in kept[1:] if _is_packed(columns[index])]
    if len(packed) == 1:
        for index in [each for each in kept[1:] if each != packed[0] and all(columns[each])]:
            leave_out(index, "a remark")
    return Layout(kept[0], kept[1:])


def _is_category(values: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    if not all(values):
        return False
    if len(values) >= _LEAST_LEVEL_ROWS and all(_LEVEL.fullmatch(value) for value in values):
        return not all(value.isdigit() for value in others[-1])
    return (
        len(values) >= _LEAST_CATEGORY_ROWS
        and len(set(values)) <= _MOST_CATEGORY_VARIETY * len(values)
        and all(len(set(other)) >= _LEAST_WORD_VARIETY * len(values) for other in others)
    )


def _is_packed(values: Sequence[str]) -> bool:
    return sum(len(split_words(value)) > 2 for value in values) > max(1, len(values) / 2)
