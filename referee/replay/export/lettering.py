"""Writes on a picture with the font that OpenCV carries, so that every system gives the same.

That font has no Vietnamese. A letter that it lacks is built from one that it has, and drawn marks.
"""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import cv2
import numpy as np

from vision.frame import Image, Point

Colour = tuple[int, int, int]  # BGR

REGULAR, BOLD = 400, 700
_DOT_BELOW, _HORN = "\u0323", "\u031b"
# In font sizes, right and down from the middle of the letter's top.
_ABOVE: Mapping[str, tuple[Point, ...]] = {
    "\u0300": ((-0.07, -0.19), (0.04, -0.09)),
    "\u0301": ((-0.04, -0.09), (0.07, -0.19)),
    "\u0303": ((-0.15, -0.11), (-0.07, -0.17), (0.07, -0.11), (0.15, -0.17)),
    "\u0309": ((-0.07, -0.24), (0.02, -0.27), (0.08, -0.22), (0.06, -0.16), (0, -0.13), (0, -0.09)),
}
_HORN_STROKE = ((-0.06, 0.07), (0.04, 0.04), (0.08, -0.02), (0.08, -0.09))  # from the top right
_DOT_DROP, _STROKE_A_WEIGHT = 0.15, 0.00013
_FINE = 4  # marks are drawn so much larger, and shrunk
_PROBE_PX = 40
_SPARE_SHARE = 0.96  # widths do not quite follow sizes


@dataclass(frozen=True)
class Pen:
    size: int
    colour: Colour
    weight: int = REGULAR

    def width(self, text: str) -> int:
        plain = "".join(letter for letter, _ in map(_built, _composed(text)))
        return self._advance(plain)

    def write(self, image: Image, text: str, x: float, y: float, anchor: float = 0) -> None:
        """`y` is the baseline. An `anchor` of 0.5 centres it on `x`, and 1 ends it there."""
        letters = [_built(each) for each in _composed(text)]
        plain = "".join(letter for letter, _ in letters)
        left, base = round(x - anchor * self._advance(plain)), round(y)
        _put(image, plain, (left, base), self)
        for place, (letter, marks) in enumerate(letters):
            if marks:
                start = left + self._advance(plain[: place + 1]) - self._advance(letter)
                self._mark(image, letter, marks, start, base)

    def shrunk_for(self, text: str, width: float, least_share: float = 0.7) -> "Pen":
        """Small enough to write it within the width, if a `least_share` of its size is."""
        share = np.clip(_SPARE_SHARE * width / max(self.width(text), 1), least_share, 1)
        return replace(self, size=int(share * self.size))

    def fitted(self, text: str, width: float) -> str:
        """Cut short in the middle, if it is wider: a Vietnamese name ends with the given name."""
        if self.width(text) <= width:
            return text
        cuts = (shortened(text, length) for length in range(len(text) - 1, 2, -1))
        return next((each for each in cuts if self.width(each) <= width), text[:1])

    def wrapped(self, text: str, width: float) -> list[str]:
        """In lines of about one length, so that no word is left alone on the last."""
        lines = self._filled(text, width)
        widest = max(map(self.width, text.split()), default=0)
        even = self._filled(text, min(self.width(text) / max(len(lines), 1) + widest, width))
        return even if len(even) == len(lines) else lines

    def _filled(self, text: str, width: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(self.fitted(word, width))
        return lines

    def _advance(self, plain: str) -> int:
        return (
            cv2.getTextSize((0, 0), plain, (0, 0), _font(), self.size, self.weight)[2]
            if plain
            else 0
        )

    def _mark(self, image: Image, letter: str, marks: str, x: int, y: int) -> None:
        size = _FINE * self.size
        rows, columns = np.nonzero(_glyph(letter, size, self.weight) > 127)
        top, middle = rows.min(), (columns.min() + columns.max()) / 2
        mask = np.zeros((2 * size, 2 * size), np.uint8)
        thickness = max(round(_STROKE_A_WEIGHT * self.weight * size), _FINE)
        for mark in marks:
            if mark == _DOT_BELOW:
                dot = (round(middle), round((1.5 + _DOT_DROP) * size))
                cv2.circle(mask, dot, round(0.8 * thickness), (255,), cv2.FILLED)
                continue
            start = (columns.max(), top) if mark == _HORN else (middle, top)
            points = start + size * np.array(_ABOVE.get(mark, _HORN_STROKE))
            cv2.polylines(mask, [points.round().astype(np.int32)], False, (255,), thickness)
        small = cv2.resize(mask, (2 * self.size,) * 2, interpolation=cv2.INTER_AREA)
        place = np.array([[1, 0, x - 0.5 * self.size], [0, 1, y - 1.5 * self.size]])
        cover = cv2.warpAffine(small, place, image.shape[1::-1])
        inked = cover > 0
        share = cover[inked, None] / 255
        image[inked] = (1 - share) * image[inked] + share * self.colour


def shortened(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return f"{text[: length // 2].rstrip()}…{text[len(text) - (length - 1) // 2 :].lstrip()}"


def can_write(letter: str) -> bool:
    return _has(_built(letter)[0])


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


@cache
def _built(letter: str) -> tuple[str, str]:
    """The most of it that the font has, and the marks that are left to draw."""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if _has(letter):
        return letter, ""
    for count in reversed(range(len(marks))):
        for kept in combinations(marks, count):
            known, rest = _composed(base + "".join(kept)), [m for m in marks if m not in kept]
            is_drawn = {*_ABOVE, _DOT_BELOW, _HORN}.issuperset(rest)
            # A horn hangs on the bare letter, below any accent.
            if is_drawn and len(known) == 1 and _has(known) and not (kept and _HORN in rest):
                is_dotless = known == "i" and _DOT_BELOW not in rest
                return "\u0131" if is_dotless else known, "".join(rest)
    return letter, ""


@cache
def _has(letter: str) -> bool:
    """OpenCV draws a question mark for what it lacks."""
    unknown = _glyph("?", _PROBE_PX, REGULAR)
    return letter == "?" or not np.array_equal(_glyph(letter, _PROBE_PX, REGULAR), unknown)


def _glyph(letter: str, size: int, weight: int) -> Image:
    """In a square of two sizes, with its origin half a size from the left and from the bottom."""
    mask = np.zeros((2 * size, 2 * size, 3), np.uint8)
    _put(mask, letter, (size // 2, size * 3 // 2), Pen(size, (255, 255, 255), weight))
    return mask[..., 0]


def _put(image: Image, plain: str, origin: tuple[int, int], pen: Pen) -> None:
    cv2.putText(image, plain, origin, pen.colour, _font(), pen.size, pen.weight)


def _font() -> cv2.FontFace:
    """A new one each time, since threads must not share one."""
    return cv2.FontFace("sans")
