"""Checks that a zip file is a workbook of a sane size, before any library opens it."""

import contextlib
import io
import re
import zipfile
from collections.abc import Iterable
from typing import NoReturn
from xml.parsers import expat

from referee.games.taboo.decks import limits
from referee.games.taboo.decks.limits import too_deep, too_large
from referee.games.taboo.decks.messages import DeckError, Message

_OTHER_KINDS = {
    "word/document.xml": "kind.word",
    "ppt/presentation.xml": "kind.slides",
    "content.xml": "kind.open_document",
    "xl/workbook.bin": "kind.binary_workbook",
    "Index/Document.iwa": "kind.apple",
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
            raise DeckError("other_kind", kind=Message(_OTHER_KINDS[name]))
        is_bounded = all(part.compress_type in _BOUNDED_METHODS for part in parts)
        if "[Content_Types].xml" not in names or not is_bounded:
            raise DeckError("zip")
        if len(parts) > _MOST_PARTS:
            raise too_large(_MOST_PARTS, "unit.parts")
        if sum(part.file_size for part in parts) > limits.MOST_UNPACKED_BYTES:
            raise too_large(limits.MOST_UNPACKED_BYTES // 10**6, "unit.unpacked")
        contents = [archive.open(part).read(part.file_size + 1) for part in parts]
    _count_elements(contents)
    return [cell.decode() for content in contents for cell in _UNSAVED.findall(content)]


def _count_elements(contents: Iterable[bytes]) -> None:
    elements = depth = 0

    def step(deeper: int) -> None:
        nonlocal elements, depth
        elements, depth = elements + (deeper > 0), depth + deeper
        if elements > limits.MOST_PIECES:
            raise too_large(limits.MOST_PIECES, "unit.elements")
        if depth > limits.MOST_NESTING_LEVELS:
            raise too_deep()

    def refuse_doctype(*_: object) -> NoReturn:
        raise DeckError("entities")

    for content in contents:
        depth, parser = 0, expat.ParserCreate()
        parser.StartDoctypeDeclHandler = refuse_doctype
        parser.StartElementHandler = lambda *_: step(1)
        parser.EndElementHandler = lambda _: step(-1)
        with contextlib.suppress(expat.ExpatError):  # Pictures are parts too.
            parser.Parse(content, True)
