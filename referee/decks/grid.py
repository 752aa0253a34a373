"""Finds the cards in rows of cells, whether a CSV file, a sheet or JSON lists held them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, zip_longest

from referee.decks.columns import Row, column_name, guess_layout
from referee.decks.drafts import Draft, Notes, left_out, quoted, refuse_if_no_deck
from referee.decks.labels import (
    Layout,
    Role,
    in_number_order,
    is_header,
    layout_of,
    read_label,
    roles_of,
)
from referee.decks.limits import (
    MOST_CARDS,
    MOST_COLUMNS,
    MOST_LIKELY_ENTRIES,
    MOST_PIECES,
    MOST_ROWS,
    too_large,
)
from referee.decks.word_lists import split_words

_MOST_TITLE_ROWS = 10
_CARD_HEIGHT_ROWS = range(5, 8)  # of a card that runs down a column
_LEAST_BANDS = 3


@dataclass
class Table:
    drafts: list[Draft]
    has_header: bool


def read_grid(rows: Sequence[Row], notes: Notes) -> Table:
    filled = [row for row in rows if row.words]
    if len(filled) > MOST_ROWS:
        raise too_large(f"{MOST_CARDS:,} cards")
    width = max((len(row.cells) for row in filled), default=0)
    if width > MOST_COLUMNS:
        raise too_large(f"{MOST_COLUMNS:,} columns")
    if width * len(filled) > MOST_PIECES:
        raise too_large(f"{MOST_PIECES:,} cells")
    if table := _under_header(filled, notes):
        return table
    if _has_side_header(filled):
        turned = [column for column in _columns(filled) if column.words]
        if table := _under_header(turned, notes):
            return table
    filled = _without_title(rows, notes)
    if columns := _card_columns(rows, filled):
        notes.append(
            f"{filled[0].place} is taken for the targets, with a card a column. "
            "If a card is a row, add a header: target, forbidden."
        )
        filled = columns
    filled = _parted_at_colons(filled, notes)
    drafts = _drafts(filled, guess_layout(filled, notes), notes) if filled else []
    refuse_if_no_deck(drafts)
    if drafts and read_label(drafts[0].target).role is Role.TARGET:
        notes.append(
            f"{drafts[0].place} ({quoted(drafts[0].target)}) is taken for a card. "
            "If it is a header, name its columns: target, forbidden."
        )
    return Table(drafts, has_header=False)


def _has_side_header(rows: Sequence[Row]) -> bool:
    if not rows or len(rows) > 2 * MOST_LIKELY_ENTRIES:
        return False
    texts = [row.words[0] for row in rows]
    return is_header(texts) and not read_label(texts[0]).is_numbered


def _under_header(rows: Sequence[Row], notes: Notes) -> Table | None:
    start = _header_index(rows)
    if start is None:
        return None
    header = rows[start]
    notes += [left_out(r.place, r.words[0], "it is above the header") for r in rows[:start]]
    body = [row for row in rows[start + 1 :] if row.words != header.words]
    layouts = _layouts(header, body, notes)
    if all(read_label(text).role is Role.UNKNOWN for text in header.words):
        notes.append(left_out(header.place, ", ".join(header.words), "it looks like a header"))
    return Table([each for layout in layouts for each in _drafts(body, layout, notes)], True)


def _header_index(rows: Sequence[Row]) -> int | None:
    fullest = max((len(row.words) for row in rows), default=0)
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if is_header(row.cells):
            # Where the next row reads as a header too, both are cards: "word1, a1, a2".
            below = [each.words for each in rows[index + 1 : index + 3] if each.words != row.words]
            return None if below and all(map(is_header, below)) else index
        if len(row.words) > max(2, fullest / 2) or len(row.words) == fullest:
            return None  # a card, since titles are short
    return None


def _layouts(header: Row, body: Sequence[Row], notes: Notes) -> list[Layout]:
    """One, unless the sheet has cards side by side."""
    width = max(len(row.cells) for row in (header, *body))
    texts = [header.cell(index).strip() for index in range(width)]
    roles = roles_of(texts)
    for index, text in enumerate(texts):
        if not text:  # under a merged heading, or past the header's end
            goes_on = index and roles[index - 1] in (Role.FORBIDDEN, Role.MAYBE_FORBIDDEN)
            roles[index] = roles[index - 1] if goes_on else Role.ASIDE
    first_word = next((i for i, role in enumerate(roles) if role is not Role.ASIDE), 0)
    if first_word and not texts[first_word - 1] and Role.TARGET not in roles:
        corner = [row.cell(first_word - 1).strip() for row in body]
        if any(cell and not cell.isdigit() for cell in corner):
            roles[first_word - 1] = Role.TARGET
    starts = [0]
    for index, role in enumerate(roles):
        before = roles[starts[-1] : index] if role is Role.TARGET else []
        if Role.TARGET in before and Role.FORBIDDEN in before and Role.FORBIDDEN in roles[index:]:
            starts.append(index)
    layouts = []
    for start, end in pairwise([*starts, width]):
        if layout := layout_of([Role.ASIDE] * start + roles[start:end]):
            layouts.append(Layout(layout.target, in_number_order(layout.forbidden, texts)))
    used = {index for layout in layouts for index in (layout.target, *layout.forbidden)}
    for index, text in enumerate(texts):
        if index in used or (text and roles[index] is Role.ASIDE):
            continue
        if row := next((row for row in body if row.cell(index).strip()), None):
            place = f"column {column_name(index)}" + ("" if text else f" from {row.place} on")
            reason = "its heading does not say that it holds forbidden words"
            notes.append(left_out(place, text or row.cell(index), reason))
    return layouts


def _drafts(rows: Sequence[Row], layout: Layout, notes: Notes) -> list[Draft]:
    drafts = []
    for row in rows:
        cells = [row.cell(index) for index in layout.forbidden]
        draft = Draft(row.place, row.cell(layout.target), [c for c in cells if c.strip()])
        if not draft.forbidden and len(entries := split_words(draft.target)) > 2:
            notes.append(f"{row.place} has a whole card in one cell, and is split into words.")
            drafts.append(Draft(row.place, entries[0], entries[1:]))
        elif draft.target.strip() or draft.forbidden:
            drafts.append(draft)
        elif len(row.words) == 1 and not row.words[0].isdigit():
            notes.append(left_out(row.place, row.words[0], "it has no target"))
    is_packed = sum(len(draft.forbidden) > 1 for draft in drafts) <= len(drafts) / 2
    for draft in drafts:
        if len(draft.forbidden) == 1:
            words = split_words(draft.forbidden[0])
            if is_packed or len(words) > 2:  # among columns, "Paris, France" is one entry
                draft.forbidden = words
    return _joined(drafts, notes)


def _joined(drafts: list[Draft], notes: Notes) -> list[Draft]:
    """A table may give each forbidden word a row, with the target repeated or merged."""
    if any(len(draft.forbidden) > 1 for draft in drafts):
        return drafts
    cards: list[Draft] = []
    for draft in drafts:
        is_more = cards and draft.target.strip() in ("", cards[-1].target.strip())
        if is_more and draft.forbidden != cards[-1].forbidden:
            cards[-1].forbidden += draft.forbidden
        else:
            cards.append(Draft(draft.place, draft.target, list(draft.forbidden)))
    if not cards or len(cards) > len(drafts) / 2:
        return drafts
    notes.append(f"from {cards[0].place} on, the rows of one target are joined into one card.")
    return cards


def _without_title(rows: Sequence[Row], notes: Notes) -> list[Row]:
    """With no header, a lone cell is a title only if a gap parts it from the cards."""
    first_card = next((i for i, row in enumerate(rows) if len(row.words) > 1), 0)
    gap = max((i for i in range(first_card) if not rows[i].words), default=0)
    notes += [left_out(r.place, r.words[0], "it looks like a title") for r in rows[:gap] if r.words]
    return [row for row in rows[gap:] if row.words]


def _parted_at_colons(rows: list[Row], notes: Notes) -> list[Row]:
    """A spreadsheet opens "apple: red, fruit, tree" with "apple: red" in its first cell."""
    cards = [row for row in rows if len(row.words) > 2]
    if len(cards) < max(2, len(rows) / 2) or not all(": " in row.cell(0) for row in cards):
        return rows
    notes.append(
        f"from {cards[0].place} on, a colon ends each target. "
        "If it is part of the target, add a header: target, forbidden."
    )
    return [Row(row.place, [*row.cell(0).rsplit(": ", 1), *row.cells[1:]]) for row in rows]


def _card_columns(rows: Sequence[Row], filled: Sequence[Row]) -> list[Row]:
    """The columns, if the grid is far wider than a card, or is laid out in bands for printing."""
    if not filled:
        return []
    width = len(filled[0].words)
    if len(filled) in _CARD_HEIGHT_ROWS or len(filled) + 1 in _CARD_HEIGHT_ROWS:
        is_wide = width > MOST_LIKELY_ENTRIES and all(len(row.words) <= width for row in filled)
        return _columns(filled) if is_wide else []
    from_first = rows[rows.index(filled[0]) :]
    bands = [
        list(band) for is_full, band in groupby(from_first, lambda r: bool(r.words)) if is_full
    ]
    height = len(bands[0])
    is_even = all(len(band) == height for band in bands) and 2 < width < height
    if len(bands) >= _LEAST_BANDS and height in _CARD_HEIGHT_ROWS and is_even:
        return [column for band in bands for column in _columns(band) if column.words]
    return []


def _columns(rows: Sequence[Row]) -> list[Row]:
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    return [
        Row(f"{rows[0].place}, column {column_name(index)}", list(cells))
        for index, cells in enumerate(columns)
    ]
