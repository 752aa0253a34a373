"""Reads the sheets of an XLSX workbook, and picks those that hold the deck."""

import datetime
import io
import re
import warnings
from typing import Any

from referee.games.taboo.decks import limits
from referee.games.taboo.decks.drafts import CardDraft
from referee.games.taboo.decks.formats.archive import check_workbook
from referee.games.taboo.decks.formats.text import read_text_deck
from referee.games.taboo.decks.grid import EMPTY_ROW, Row, header_index, read_grid, usual_width
from referee.games.taboo.decks.labels import is_header
from referee.games.taboo.decks.limits import MOST_LIKELY_ENTRIES, too_large
from referee.games.taboo.decks.messages import DeckError, Message, Notes, within

_MOST_SPANNED_CELLS = (
    2 * limits.MOST_PIECES
)  # Empty ones count, as a cell may lie a million rows down.


def read_workbook(data: bytes, notes: Notes) -> list[CardDraft]:
    try:
        for cell in check_workbook(data):
            raise DeckError("formula", cell=cell)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            sheets = _load(data, notes)
    except DeckError:
        raise
    except Exception as error:  # zipfile and openpyxl raise a dozen kinds for a damaged file.
        raise DeckError("damaged_workbook") from error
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
        sheet = Message("sheet", title=name)
        if name not in chosen:
            notes.append(Message("left_out.sheet", place=sheet))
            continue
        try:
            is_text = all(len(row.words) < 2 for row in rows)  # Text was pasted into one column.
            text = "\n".join("".join(row.words) for row in rows) if is_text else ""
            found = read_text_deck(text, its_notes) if is_text else read_grid(rows, its_notes)
        except DeckError as refusal:
            raise DeckError("about", place=sheet, problem=refusal.message) from None
        drafts += [
            CardDraft(within(sheet, each.place), each.target, each.forbidden) for each in found
        ]
        notes += [within(sheet, note) for note in its_notes]
    return drafts


def _load(data: bytes, notes: Notes) -> dict[str, tuple[list[Row], Notes]]:
    import openpyxl  # It is slow to import, and most decks are not workbooks.

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    sheets: dict[str, tuple[list[Row], Notes]] = {}
    spanned = 0
    for source in book.worksheets:
        if source.sheet_state != "visible":
            notes.append(Message("left_out.hidden", place=Message("sheet", title=source.title)))
            continue
        rows: list[Row] = []
        its_notes: Notes = []
        source.reset_dimensions()  # Some programs state them wrongly.
        for number, cells in enumerate(source.iter_rows(), 1):
            if (spanned := spanned + len(cells) + 1) > _MOST_SPANNED_CELLS:
                raise too_large(_MOST_SPANNED_CELLS, "unit.spanned_cells")
            texts = ["" if cell.value is None else _shown(cell, its_notes) for cell in cells]
            while texts and not texts[-1].strip():
                texts.pop()
            if texts:
                rows += [EMPTY_ROW] * (number - 1 - len(rows))
                rows.append(Row(Message("row", number=number), texts))
        sheets |= {source.title: (rows, its_notes)} if rows else {}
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
    notes.append(Message("date", cell=cell.coordinate, text=shown))
    return shown
