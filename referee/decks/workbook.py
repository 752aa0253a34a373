"""Reads the sheets of an XLSX workbook, and picks those that hold the deck."""

import datetime
import io
import re
import warnings
from dataclasses import dataclass, field
from typing import Any

from referee.decks.archive import check_workbook
from referee.decks.columns import Row
from referee.decks.decoding import SAVE_AS
from referee.decks.drafts import Draft, Notes, quoted
from referee.decks.grid import read_grid
from referee.decks.limits import MOST_LIKELY_ENTRIES, MOST_PIECES, Refusal, too_large
from referee.decks.text import read_text_deck

_MOST_SPANNED_CELLS = 2 * MOST_PIECES  # empty ones too: one cell may lie a million rows down
_LEAST_CARD_WORDS = 2
_EMPTY_ROW = Row("", [])


@dataclass
class _Sheet:
    name: str
    is_hidden: bool
    rows: list[Row] = field(default_factory=list)
    notes: Notes = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    has_header: bool = False
    refusal: Refusal | None = None

    @property
    def usual_words(self) -> int:
        return sorted(len(draft.forbidden) for draft in self.drafts)[len(self.drafts) // 2]

    @property
    def likeness(self) -> tuple[bool, bool, bool]:
        """To a deck, rather than to instructions or scratch work."""
        is_card_sized = _LEAST_CARD_WORDS <= self.usual_words < MOST_LIKELY_ENTRIES
        return not self.is_hidden, self.has_header, self.has_header or is_card_sized

    def continues(self, other: "_Sheet") -> bool:
        if not self.drafts or self.is_hidden or self.likeness != other.likeness:
            return False
        return self.has_header or self.usual_words == other.usual_words


def read_workbook(data: bytes, notes: Notes) -> list[Draft]:
    try:
        check_workbook(data, notes)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            sheets = [sheet for sheet in _load(data) if sheet.rows]
    except Refusal:
        raise
    except Exception as error:  # zipfile and openpyxl raise a dozen kinds for a damaged file
        raise Refusal(f"this workbook is damaged or cut short. {SAVE_AS}") from error
    for sheet in sheets:
        _find_cards(sheet)
    decks = [sheet for sheet in sheets if sheet.drafts]
    if not decks:
        for sheet in sheets:
            if sheet.refusal:
                raise Refusal(f"sheet {quoted(sheet.name)}: {sheet.refusal}")
        return []
    best = max(decks, key=lambda sheet: (sheet.likeness, sheet.has_header or len(sheet.drafts)))
    drafts = []
    for sheet in sheets:
        name = f"sheet {quoted(sheet.name)}"
        if sheet is best or sheet.continues(best):
            notes += [f"{name}, {note}" for note in sheet.notes]
            drafts += [Draft(f"{name}, {d.place}", d.target, d.forbidden) for d in sheet.drafts]
        elif sheet.is_hidden:
            notes.append(f"{name} is hidden, and is left out.")
        else:
            notes.append(f"{name} is left out. If it holds cards, head it: target, forbidden.")
    return drafts


def _find_cards(sheet: _Sheet) -> None:
    try:
        filled = [row for row in sheet.rows if row.words]
        if len({len(row.cells) for row in filled}) > 1 or any(len(r.words) > 1 for r in filled):
            table = read_grid(sheet.rows, sheet.notes)
            sheet.drafts, sheet.has_header = table.drafts, table.has_header
        else:  # text that was pasted into one column
            text = "\n".join("".join(row.words) for row in sheet.rows)
            sheet.drafts = read_text_deck(text, True, sheet.notes)
    except Refusal as refusal:
        sheet.refusal = refusal


def _load(data: bytes) -> list[_Sheet]:
    import openpyxl  # slow to import, and most decks are not workbooks

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    sheets, spanned = [], 0
    for source in book.worksheets:
        sheet = _Sheet(source.title, is_hidden=source.sheet_state != "visible")
        source.reset_dimensions()  # some programs state them wrongly
        for number, cells in enumerate(source.iter_rows(), 1):
            spanned += len(cells) + 1
            if spanned > _MOST_SPANNED_CELLS:
                raise too_large(f"{_MOST_SPANNED_CELLS:,} cells, with the empty ones")
            texts = ["" if cell.value is None else _shown(cell, sheet.notes) for cell in cells]
            while texts and not texts[-1].strip():
                texts.pop()
            if texts:
                gap = range(len(sheet.rows) + 1, number)
                sheet.rows += [_EMPTY_ROW] * len(gap) + [Row(f"row {number}", texts)]
        sheets.append(sheet)
    return sheets


def _shown(cell: Any, notes: Notes) -> str:
    """What the spreadsheet shows, as nearly as a card needs."""
    value = cell.value
    if isinstance(value, str):
        return re.sub(r"_x(00[01][0-9A-F])_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if cell.number_format.endswith("%"):
            return f"{100 * value:.12g}%"
        digits = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return f"{value:.15g}".zfill(digits)
    is_day = isinstance(value, datetime.datetime) and value.time() == datetime.time()
    shown = str(value.date() if is_day else value)
    notes.append(f"cell {cell.coordinate} is a date or time, read as {shown}. Format it as text.")
    return shown
