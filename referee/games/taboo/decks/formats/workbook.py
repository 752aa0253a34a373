"""Reads the sheets of an XLSX workbook, and picks those that hold the deck."""

import datetime
import io
import re
import warnings
from typing import Any

from referee.games.taboo.decks import limits
from referee.games.taboo.decks.drafts import CardDraft, Notes
from referee.games.taboo.decks.formats.archive import check_workbook
from referee.games.taboo.decks.formats.text import read_text_deck
from referee.games.taboo.decks.grid import Row, header_index, read_grid, usual_width
from referee.games.taboo.decks.labels import is_header
from referee.games.taboo.decks.limits import MOST_LIKELY_ENTRIES, SAVE_AS, DeckError, too_large

_MOST_SPANNED_CELLS = (
    2 * limits.MOST_PIECES
)  # Empty ones count, as a cell may lie a million rows down.
_EMPTY_ROW = Row("", [])


def read_workbook(data: bytes, notes: Notes) -> list[CardDraft]:
    try:
        for cell in check_workbook(data):
            mend = "Open the workbook in a spreadsheet and save it again."
            raise DeckError(f"cell {cell} has a formula with no saved result. {mend}")
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            sheets = _load(data, notes)
    except DeckError:
        raise
    except Exception as error:  # zipfile and openpyxl raise a dozen kinds for a damaged file.
        raise DeckError(f"this workbook is damaged or cut short. {SAVE_AS}") from error
    starts = {name: header_index(rows) for name, (rows, _) in sheets.items()}
    chosen = [n for n, at in starts.items() if at is not None and is_header(sheets[n][0][at].cells)]
    if sheets and not chosen:
        widths = {name: usual_width(rows) for name, (rows, _) in sheets.items()}
        longest = max(
            sheets, key=lambda name: (2 < widths[name] <= MOST_LIKELY_ENTRIES, len(sheets[name][0]))
        )
        chosen = [name for name in sheets if widths[name] == widths[longest]]
    drafts = []
    for name, (rows, its_notes) in sheets.items():
        if name not in chosen:
            notes.append(f"{name} is left out. If it holds cards, head it: target, forbidden.")
            continue
        try:
            is_text = all(len(row.words) < 2 for row in rows)  # Text was pasted into one column.
            text = "\n".join("".join(row.words) for row in rows) if is_text else ""
            found = read_text_deck(text, its_notes) if is_text else read_grid(rows, its_notes)
        except DeckError as refusal:
            raise DeckError(f"{name}: {refusal}") from None
        drafts += [
            CardDraft(f"{name}, {each.place}", each.target, each.forbidden) for each in found
        ]
        notes += [f"{name}, {note}" for note in its_notes]
    return drafts


def _load(data: bytes, notes: Notes) -> dict[str, tuple[list[Row], Notes]]:
    import openpyxl  # It is slow to import, and most decks are not workbooks.

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    sheets: dict[str, tuple[list[Row], Notes]] = {}
    spanned = 0
    for source in book.worksheets:
        name = f'sheet "{source.title}"'
        if source.sheet_state != "visible":
            notes.append(f"{name} is hidden, and is left out.")
            continue
        rows: list[Row] = []
        its_notes: Notes = []
        source.reset_dimensions()  # Some programs state them wrongly.
        for number, cells in enumerate(source.iter_rows(), 1):
            if (spanned := spanned + len(cells) + 1) > _MOST_SPANNED_CELLS:
                raise too_large(f"{_MOST_SPANNED_CELLS:,} cells, with the empty ones")
            texts = ["" if cell.value is None else _shown(cell, its_notes) for cell in cells]
            while texts and not texts[-1].strip():
                texts.pop()
            if texts:
                rows += [_EMPTY_ROW] * (number - 1 - len(rows)) + [Row(f"row {number}", texts)]
        sheets |= {name: (rows, its_notes)} if rows else {}
    return sheets


def _shown(cell: Any, notes: Notes) -> str:
    """Returns what the spreadsheet shows, as nearly as a card needs."""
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
