"""Finds the cards in rows of cells, whether text, a sheet or JSON held them."""

import re
from collections.abc import Sequence
from itertools import count, groupby, pairwise, zip_longest
from statistics import mode
from typing import NamedTuple

from referee.games.taboo.decks import columns as layouts
from referee.games.taboo.decks.columns import CARD_NUMBER, Column, column_place, counts_up
from referee.games.taboo.decks.drafts import CardDraft, refuse_unless_cards, showing
from referee.games.taboo.decks.labels import LISTS, is_header, read_label, roles_of
from referee.games.taboo.decks.limits import MOST_LIKELY_ENTRIES, check_size
from referee.games.taboo.decks.messages import DeckError, Message, Notes, within
from referee.games.taboo.decks.word_lists import LISTED, split_lists, split_words

_MOST_TITLE_ROWS = 10
_NUMBERED = rf"({CARD_NUMBER})[\s\u2013\u2014-]++(.+)"  # It matches "Card 7 - apple".


class Row(NamedTuple):
    place: Message
    cells: list[str]

    @property
    def words(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""


EMPTY_ROW = Row(Message("as_written", text=""), [])


def read_grid(rows: Sequence[Row], notes: Notes) -> list[CardDraft]:
    filled = [row for row in rows if row.words]
    check_size(len(filled), max((len(row.cells) for row in filled), default=0))
    side = [row.words[0] for row in filled[: 2 * MOST_LIKELY_ENTRIES]]
    has_side = len(side) == len(filled) and is_header(side) and not read_label(side[0]).is_numbered
    if (start := header_index(rows)) is None and has_side:
        rows, start = [column for column in _transposed(filled) if column.words], 0
    if start is None:
        return without_header(_card_columns(rows, notes) or rows, notes)
    header = rows[start]
    for row in rows[: start + all(read_label(text).role not in LISTS for text in header.words)]:
        if row.words:
            notes.append(Message("left_out.heading", entry=showing(row.place, row.words[0])))
    body = [row for row in rows[start + 1 :] if row.words != header.words]
    return under_header(header.cells, _without_titles(body, notes), notes)


def usual_width(rows: Sequence[Row]) -> int:
    return mode(sorted((len(row.words) for row in rows if row.words[1:]), reverse=True) or [1])


def header_index(rows: Sequence[Row]) -> int | None:
    filled, usual = [(index, row) for index, row in enumerate(rows) if row.words], usual_width(rows)
    for number, (index, row) in enumerate(filled[:_MOST_TITLE_ROWS], 1):
        below = [each for _, each in filled[number : number + 20] if each.words != row.words]
        # Where the next rows read as headers too, all are cards, as "word1, a1, a2" is.
        alike = [is_header(r.cells) and re.search(r"\d", r.words[-1]) for r in below[:2]]
        if is_header(row.cells) and not (alike and all(alike)):
            return index
        if len(row.words) > max(2, usual / 2) or len(row.words) == usual:
            full = [c for c in _columns(row.cells, below) if len(c.values) == len(below) > 1]
            return index if any(map(_is_heading, full)) else None
    return None


def _is_heading(column: Column) -> bool:
    """In any language, a header has one word where each card has a number or a list."""
    if counts_up(column.values):
        return not re.search(r"\d", column.heading)
    sizes = [len(split_words(each)) for each in (column.heading, *column.values)]
    return sizes[0] == 1 and min(sizes[1:]) > 2 and LISTED not in column.heading


def under_header(headings: Sequence[str], rows: Sequence[Row], notes: Notes) -> list[CardDraft]:
    decks: list[list[Column]] = [[]]
    for column in _columns(headings, rows):
        is_unnamed = not EMPTY_ROW._replace(cells=list(headings)).cell(column.position)
        if is_unnamed and column.role in LISTS and column.values[2:] and column.variety <= 1 / 3:
            raise DeckError("no_heading", column=column._replace(heading="").name)
        # Cards lie side by side where the headings repeat.
        if column.role == "target" and column.heading in [c.heading for c in decks[-1][:-1]]:
            decks += [[]] if decks[-1][-1].heading != column.heading else []
        decks[-1].append(column)
    if decks[0] and "target" in roles_of(headings) and all(c.role != "target" for c in decks[0]):
        raise DeckError("missing_targets", place=rows[0].place)
    return [d for deck in decks if deck for d in _drafts(rows, layouts.named_layout(deck, notes))]


def without_header(rows: Sequence[Row], notes: Notes) -> list[CardDraft]:
    firsts = [row.cell(0) for row in rows if len(row.words) > 2]
    if len(firsts) > 1 and all(": " in first for first in firsts):  # A sheet opened "a: b, c, d".
        rows = [Row(row.place, [*row.cell(0).rsplit(": ", 1), *row.cells[1:]]) for row in rows]
    if not (rows := _without_titles(rows, notes)):
        return []
    if len(rows) > 2 and len(rows[0].words) == 2 < min(len(row.words) for row in rows[1:]) - 1:
        raise DeckError("maybe_title", place=rows[0].place)
    distinct = list({tuple(row.cells): row for row in rows}.values())
    drafts = _drafts(rows, layouts.guessed_layout(_columns([], distinct), len(distinct), notes))
    refuse_unless_cards(drafts)
    return drafts


def _without_titles(rows: Sequence[Row], notes: Notes) -> list[Row]:
    """Once a short row opens the deck or follows a gap, short rows are titles and remarks."""
    usual, has_titles = usual_width(rows), False
    kept: list[Row] = []
    for before, row in pairwise([EMPTY_ROW, *rows]):
        is_total = len(row.words) == 2 < usual - 1 and re.search(r"\d", row.words[1])
        is_lone = len(row.words) == 1 < usual and (row.cell(0) or usual > 2)
        if (is_total or is_lone) and (has_titles or not before.words) and not _is_card(row):
            notes.append(Message("left_out.title", entry=showing(row.place, row.words[0])))
            has_titles = True
        elif row.words:
            kept.append(row)
    return kept


def _is_card(row: Row) -> bool:
    """A whole card in one cell has several short words, where a remark has a sentence."""
    words = split_words(row.words[0])
    return len(words) > 2 and all(len(word.split()) < 4 for word in words)


def _columns(headings: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    """A merged heading goes on over the empty ones after it."""
    transposed, texts = _transposed(rows), [""]
    for text in map(EMPTY_ROW._replace(cells=list(headings)).cell, range(len(transposed))):
        texts.append(texts[-1] if not text and read_label(texts[-1]).role in LISTS else text)
    columns = map(
        Column, count(), texts[1:], roles_of(texts[1:]), (each.words for each in transposed)
    )
    return [column for column in columns if column.values]


def _drafts(rows: Sequence[Row], layout: Sequence[Column]) -> list[CardDraft]:
    cards = ((row.place, [row.cell(column.position) for column in layout]) for row in rows)
    drafts = [
        CardDraft(at, cells[0], [*filter(None, cells[1:])]) for at, cells in cards if any(cells)
    ]
    numbered = [re.fullmatch(_NUMBERED, draft.target) for draft in drafts]
    if counts_up([each[1] if each else "" for each in numbered]):
        for draft, each in zip(drafts, numbered, strict=True):
            draft.target = each[2] if each else draft.target
    split_lists(drafts)
    if LISTED in layout[-1].values[0] or any(len(draft.forbidden) > 1 for draft in drafts):
        return drafts
    joined: dict[str, CardDraft] = {}
    target = ""
    for draft in drafts:  # Each forbidden word may have a row, with the target repeated or merged.
        target = draft.target or target
        joined.setdefault(target, CardDraft(draft.place, target, [])).forbidden += draft.forbidden
    distinct = {(draft.target, *draft.forbidden) for draft in drafts}
    return list(joined.values()) if len(joined) <= len(distinct) * 2 / 3 else drafts


def _card_columns(rows: Sequence[Row], notes: Notes) -> list[Row]:
    """The cards run down a grid that is far wider than a card, or is in bands for printing."""
    bands = [list(band) for is_full, band in groupby(rows, lambda r: len(r.words) > 1) if is_full]
    heights, width = {len(band) for band in bands}, usual_width(rows)
    is_wide = len(bands) == 1 and heights < {4, 5, 6, 7} and width > MOST_LIKELY_ENTRIES
    is_banded = (
        len(bands) > 1 + (width == 3) and heights in ({5}, {6}, {7}) and 2 < width < min(heights)
    )
    if is_banded and width > 3:
        raise DeckError("maybe_columns", place=bands[0][0].place)
    if not (is_wide or is_banded):
        return []
    notes.append(Message("card_a_column", place=bands[0][0].place))
    return [column for band in bands for column in _transposed(band)]


def _transposed(rows: Sequence[Row]) -> list[Row]:
    columns = enumerate(zip_longest(*(row.cells for row in rows if row.words), fillvalue=""))
    return [Row(within(rows[0].place, column_place(i)), list(cells)) for i, cells in columns]
