"""Checks that a zip file is a workbook of a sane size, before any library opens it."""

import contextlib
import io
import zipfile
from typing import NoReturn
from xml.parsers import expat

from referee.decks.decoding import SAVE_AS
from referee.decks.drafts import Notes
from referee.decks.limits import (
    MOST_NESTING_LEVELS,
    MOST_PIECES,
    MOST_UNPACKED_BYTES,
    Refusal,
    too_deep,
    too_large,
)

ZIP_OPENINGS = (b"PK\x03\x04", b"PK\x05\x06")

_OTHER_KINDS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "content.xml": "an OpenDocument file (.ods or .odt)",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "a Numbers or Pages file",
}
_LAST_SHEET_ROW = 1_048_576
_MOST_PARTS = 2000
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others unpack all at once


def check_workbook(data: bytes, notes: Notes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts, names = archive.infolist(), set(archive.namelist())
        for name, kind in _OTHER_KINDS.items():
            if name in names:
                raise Refusal(f"this is {kind}, which is not read as a deck. {SAVE_AS}")
        is_bounded = all(part.compress_type in _BOUNDED_METHODS for part in parts)
        if "[Content_Types].xml" not in names or not is_bounded:
            raise Refusal("this is a zip archive. Unpack it, and name the deck that is in it.")
        if len(parts) > _MOST_PARTS:
            raise too_large(f"{_MOST_PARTS:,} parts")
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise too_large(f"{MOST_UNPACKED_BYTES // 10**6} MB unpacked")
        scan = _Scan(notes)
        for part in parts:
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)
                if len(content) != part.file_size:
                    raise zipfile.BadZipFile(part.filename)
            scan.read(content)


class _Scan:
    """Counts a workbook's XML as it goes by, and builds nothing."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._elements = self._depth = 0
        self._cell: dict[str, str] = {}
        self._awaits_result = self._is_in_value = False

    def read(self, content: bytes) -> None:
        self._depth = 0
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        with contextlib.suppress(expat.ExpatError):  # pictures are parts too
            parser.Parse(content, True)

    def _refuse_doctype(self, *_: object) -> NoReturn:
        raise Refusal(f"this workbook declares XML entities, as no spreadsheet does. {SAVE_AS}")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        self._depth += 1
        if self._elements > MOST_PIECES:
            raise too_large(f"{MOST_PIECES:,} XML elements")
        if self._depth > MOST_NESTING_LEVELS:
            raise too_deep()
        self._is_in_value = name == "v"
        if name == "row" and float(attributes.get("r", 0)) > _LAST_SHEET_ROW:
            raise too_large(f"{_LAST_SHEET_ROW:,} rows")
        if name == "c":
            self._cell, self._awaits_result = attributes, False
        elif name == "f":
            self._awaits_result = self._cell.get("t") != "str"  # whose result may be empty

    def _text(self, _: str) -> None:
        self._awaits_result &= not self._is_in_value

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._is_in_value = False
        if name == "c" and self._awaits_result:
            self._notes.append(
                f"cell {self._cell.get('r', '')} has a formula with no saved result, and is read "
                "as empty. Open the workbook in a spreadsheet and save it again."
            )
