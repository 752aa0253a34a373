"""Checks that a zip file is a workbook of a sane size, before any library opens it."""

import contextlib
import io
import re
import zipfile
from collections.abc import Iterable
from typing import NoReturn
from xml.parsers import expat

from referee.games.taboo.decks import limits
from referee.games.taboo.decks.limits import SAVE_AS, DeckError, too_deep, too_large

_OTHER_KINDS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "content.xml": "an OpenDocument file (.ods or .odt)",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "a Numbers or Pages file",
}
_MOST_PARTS = 2000
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # The others unpack all at once.
_UNSAVED = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def check_workbook(data: bytes) -> list[str]:
    """Returns the cells that have a formula, but no saved result."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts, names = archive.infolist(), set(archive.namelist())
        for name in names & _OTHER_KINDS.keys():
            raise DeckError(f"this is {_OTHER_KINDS[name]}, which is not read as a deck. {SAVE_AS}")
        is_bounded = all(part.compress_type in _BOUNDED_METHODS for part in parts)
        if "[Content_Types].xml" not in names or not is_bounded:
            raise DeckError("this is a zip archive. Unpack it, and name the deck that is in it.")
        if len(parts) > _MOST_PARTS:
            raise too_large(f"{_MOST_PARTS:,} parts")
        if sum(part.file_size for part in parts) > limits.MOST_UNPACKED_BYTES:
            raise too_large(f"{limits.MOST_UNPACKED_BYTES // 10**6} MB unpacked")
        contents = [archive.open(part).read(part.file_size + 1) for part in parts]
    _count_elements(contents)
    return [cell.decode() for content in contents for cell in _UNSAVED.findall(content)]


def _count_elements(contents: Iterable[bytes]) -> None:
    elements = depth = 0

    def step(deeper: int) -> None:
        nonlocal elements, depth
        elements, depth = elements + (deeper > 0), depth + deeper
        if elements > limits.MOST_PIECES:
            raise too_large(f"{limits.MOST_PIECES:,} XML elements")
        if depth > limits.MOST_NESTING_LEVELS:
            raise too_deep()

    def refuse_doctype(*_: object) -> NoReturn:
        raise DeckError(f"this workbook declares XML entities, as no spreadsheet does. {SAVE_AS}")

    for content in contents:
        depth, parser = 0, expat.ParserCreate()
        parser.StartDoctypeDeclHandler = refuse_doctype
        parser.StartElementHandler = lambda *_: step(1)
        parser.EndElementHandler = lambda _: step(-1)
        with contextlib.suppress(expat.ExpatError):  # Pictures are parts too.
            parser.Parse(content, True)
