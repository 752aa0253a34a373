"""Finds the fonts of this computer, the likeliest first, and the letters that each one has."""

import logging
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
# These are the plain faces of Windows, macOS and Linux, by their files' names.
_BOLD = ("segoeuib", "arialbd", "arial bold", "notosans-bold", "dejavusans-bold")
_REGULAR = (
    "segoeui", "arial", "notosans-regular", "dejavusans", "liberationsans-regular",
    "msyh", "malgun", "nirmala", "leelawui", "ebrima",
    "hiragino sans gb", "applesdgothicneo", "arial unicode",
    "notosanscjk-regular",
)  # fmt: skip
_EMOJI = ("emoji", "seguiemj")
_ODD_STYLES = ("italic", "oblique", "serif", "mono", "light", "thin", "black", "bold", "condensed")
_PLACEHOLDERS = ("lastresort", "blank", "notdef")  # They claim every letter, and draw a box for it.
_COLOUR_TABLES = ("COLR", "CBDT", "sbix")

logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # It would list each font's small flaws.


@dataclass(frozen=True)
class Font:
    """Pillow's own font has no `path`."""

    path: Path | None
    letters: frozenset[int] = field(compare=False, repr=False)
    is_bold: bool
    is_coloured: bool

    def has(self, text: str) -> bool:
        return self.letters.issuperset(map(ord, text))


def fonts(is_bold: bool, is_emoji: bool) -> Iterator[Font]:
    """Each file is read only when its turn comes, since a computer may have thousands."""
    for path in (*_files(font_folders(), is_bold, is_emoji), None):
        if font := _read(path):
            yield font


def font_folders() -> tuple[Path, ...]:
    if sys.platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA", "~"), "Microsoft/Windows/Fonts")
        folders = [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), own]
    elif sys.platform == "darwin":
        folders = [Path(root, "Library/Fonts") for root in ("/System", "/", "~")]
    else:
        roots = ["/usr/share", "/usr/local/share", *os.environ.get("XDG_DATA_DIRS", "").split(":")]
        roots.append(os.environ.get("XDG_DATA_HOME") or "~/.local/share")
        folders = [*(Path(root, "fonts") for root in roots if root), Path("~/.fonts")]
    return tuple(dict.fromkeys(each.expanduser() for each in folders))


@cache
def _files(folders: tuple[Path, ...], is_bold: bool, is_emoji: bool) -> list[Path]:
    favourites = (*_BOLD, *_REGULAR) if is_bold else _REGULAR

    def rank(path: Path) -> tuple[bool, int, int, bool, Path]:
        name = path.stem.lower()
        place = favourites.index(name) if name in favourites else len(favourites)
        oddness = sum(style in name for style in _ODD_STYLES)
        is_misplaced = any(word in name for word in _EMOJI) != is_emoji
        return is_misplaced, place, oddness, "sans" not in name, path

    found = (
        Path(parent, name)
        for folder in folders
        for parent, _, names in os.walk(folder)
        for name in names
        if name.lower().endswith(_SUFFIXES) and not any(w in name.lower() for w in _PLACEHOLDERS)
    )
    return sorted(found, key=rank)


@cache
def _read(path: Path | None) -> Font | None:
    """Of a collection, the first face is used."""
    try:
        with path.open("rb") if path else _pillows_own() as file:
            font = TTFont(file, fontNumber=0, lazy=True)
            letters = frozenset(font.getBestCmap() or ())
            is_bold = "head" in font and bool(font["head"].macStyle & 1)
            return Font(path, letters, is_bold, any(table in font for table in _COLOUR_TABLES))
    except Exception:  # fontTools has no one error for a damaged font.
        return None


def _pillows_own() -> BytesIO:
    font = ImageFont.load_default(1)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return BytesIO(font.font_bytes)
