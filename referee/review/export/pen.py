"""Writes on a picture in any script that this computer has a font for."""

import math
from dataclasses import dataclass, replace

import numpy as np

from referee.review.export.drawn_text import Colour as Colour
from referee.review.export.drawn_text import DrawnText, draw_run
from referee.review.export.text_runs import letters_of, runs_of
from vision.frame import Image

_SPARE_SHARE = 0.96  # Widths do not quite follow sizes.
_PROBE_PX = 16


@dataclass(frozen=True)
class Pen:
    size: int
    colour: Colour
    is_bold: bool = False

    def width(self, text: str) -> int:
        return math.ceil(sum(piece.advance for piece in self._pieces(text)))

    def write(self, image: Image, text: str, x: float, y: float, anchor: float = 0) -> None:
        """`y` is the baseline. An `anchor` of 0.5 centres it on `x`, and 1 ends it there."""
        x -= anchor * self.width(text)
        for piece in self._pieces(text):
            piece.paste(image, x, y)
            x += piece.advance

    def shrunk_for(self, text: str, width: float, least_share: float = 0.7) -> "Pen":
        """Returns a pen that fits the text in the width, but keeps a `least_share` of the size."""
        share = np.clip(_SPARE_SHARE * width / max(self.width(text), 1), least_share, 1)
        return replace(self, size=int(share * self.size))

    def fitted(self, text: str, width: float) -> str:
        """Cuts a wide text in its middle, since a Vietnamese name ends with the given name."""
        if self.width(text) <= width:
            return text
        letters = letters_of(text)
        cuts = (shortened(text, length) for length in range(len(letters) - 1, 2, -1))
        return next((each for each in cuts if self.width(each) <= width), letters[0])

    def wrapped(self, text: str, width: float) -> list[str]:
        """Returns lines of about one length, so that no word is left alone on the last."""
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

    def _pieces(self, text: str) -> list[DrawnText]:
        """A word is drawn letter by letter only if no one font has all of it."""
        pieces, style = [], (self.size, self.colour, self.is_bold)
        for run in runs_of(text):
            if whole := draw_run(run, *style):
                pieces.append(whole)
                continue
            letters = letters_of(run.text)[:: -1 if run.is_right_to_left else 1]
            pieces += filter(None, (draw_run(replace(run, text=each), *style) for each in letters))
        return pieces


def shortened(text: str, length: int) -> str:
    letters = letters_of(text)
    if len(letters) <= length:
        return text
    start, end = letters[: length // 2], letters[len(letters) - (length - 1) // 2 :]
    return f"{''.join(start).rstrip()}…{''.join(end).lstrip()}"


def can_write(letter: str) -> bool:
    return all(draw_run(run, _PROBE_PX, (0, 0, 0), False) for run in runs_of(letter))
