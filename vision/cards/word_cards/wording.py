"""This module reads what a line of print says, and measures how it looks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from vision.cards.ocr import Line, Ocr, plain
from vision.cards.word_cards import thresholds as tuned
from vision.cards.word_cards.columns import ground_of
from vision.frame import Image, mirrored

_LAST_LATIN_LETTER = 0x17F
_MARKS = " -'.,:!?&/()©®™•·*+#@"
_TILDES = str.maketrans("āĀōŌ", "ãÃõÕ")  # a blurred tilde is read as a bar
_LONGEST_LINE_HEIGHTS = 22  # bounds the work; no card's entry is longer
_END_MARGIN_HEIGHTS = 0.25  # the finder's box may clip the first or last letter
# Heights of letters, where a capital's is 1.
_SHORT_LETTERS, _SHORT_HEIGHT = "acemnorsuvwxzi", 0.74
_INK_PERCENTILE = 90


@dataclass(frozen=True)
class Wording:
    """`sureness` is the mean chance of its letters, and `weakest` the least.

    `size` is the height of a capital in pixels. `ground` and `ink` are BGR.
    """

    line: Line
    text: str
    sureness: float
    weakest: float
    size: float
    ground: Image
    ink: Image

    @property
    def letters(self) -> str:
        return plain(self.text)

    @property
    def evidence(self) -> float:
        """This is higher for the right way up than for the wrong one."""
        return self.sureness**4 * len(self.letters)


def turned_round(line: Line) -> Line:
    return replace(line, angle=line.angle + 180)


def mirrored_line(line: Line, picture: Image) -> Line:
    """Returns where the line stands in the picture's mirror image, with the same side up."""
    x, y = line.centre
    return replace(line, centre=(picture.shape[1] - 1 - x, y), angle=-line.angle)


def is_mirrored(ocr: Ocr, picture: Image, lines: Sequence[Line]) -> bool:
    """Returns whether the two longest lines both read better in the picture's mirror image."""

    def best_way_up(image: Image, line: Line) -> Wording:
        ways = (read_line(ocr, image, way) for way in (line, turned_round(line)))
        return max(ways, key=lambda wording: wording.evidence)

    mirror = mirrored(picture)
    for line in sorted(lines, key=lambda line: -line.length)[:2]:
        there = best_way_up(mirror, mirrored_line(line, picture))
        if there.sureness < tuned.LEAST_MEAN_SURENESS:
            return False
        if there.evidence <= best_way_up(picture, line).evidence:
            return False
    return True


def read_line(ocr: Ocr, picture: Image, line: Line) -> Wording:
    """Read the line in the Latin alphabet, and the way up that its angle says."""
    wider = replace(line, length=line.length + 2 * _END_MARGIN_HEIGHTS * line.height)
    strip = wider.strip(picture)
    text, chances = "", np.zeros(1)
    if line.length <= _LONGEST_LINE_HEIGHTS * line.height:
        text, chances = _spelt(ocr, cv2.normalize(strip, strip.copy(), 0, 255, cv2.NORM_MINMAX))
    margin = round(_END_MARGIN_HEIGHTS * len(strip))
    core = strip[:, margin:-margin]
    size = _capital_share(core, text) * line.height
    return Wording(line, text, float(chances.mean()), float(chances.min()), size, *colours_of(core))


@cache
def _latin(ocr: Ocr) -> list[int]:
    return [
        index
        for index, char in enumerate(ocr.characters)
        if char in _MARKS or (char.isalnum() and ord(char[0]) <= _LAST_LATIN_LETTER)
    ]


def _spelt(ocr: Ocr, strip: Image) -> tuple[str, Image]:
    """Returns the text, and each letter's chance. Doubt between cases or accents is no doubt."""
    steps = ocr.chances(strip)[:, _latin(ocr)]
    chars = [ocr.characters[index] for index in _latin(ocr)]
    bases = np.array([plain(char) for char in chars])
    likeliest = steps.argmax(axis=1)
    starts = np.flatnonzero(np.diff(likeliest, prepend=-1))
    text, chances = "", []
    for index, run in zip(likeliest[starts], np.split(steps, starts[1:]), strict=True):
        text += chars[index]
        if bases[index]:
            chances.append(run[:, bases == bases[index]].sum(axis=1).max())
    return " ".join(text.translate(_TILDES).split()), np.array(chances or [0.0])


def _capital_share(strip: Image, text: str) -> float:
    """Measure a capital against the strip's height, by upright strokes, which rules do not have."""
    grey = cv2.GaussianBlur(cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY).astype(np.float32), (5, 5), 0)
    strokes = np.abs(np.diff(grey, axis=1)).mean(axis=1)
    strokes = np.maximum(strokes - strokes.min(), 0)
    full = np.sort(strokes)[-len(strokes) // 3]
    mean_share = float(np.minimum(strokes / max(full, 1e-3), 1).mean())
    heights = [_SHORT_HEIGHT if char in _SHORT_LETTERS else 1 for char in text if char.isalnum()]
    return max(mean_share, 0.1) / float(np.mean(heights or [1]))


def colours_of(strip: Image) -> tuple[Image, Image]:
    """The ground is what surrounds the letters, and the ink what is least like it."""
    rim, ground = len(strip) // 6, ground_of(strip)
    pixels = strip[rim:-rim].reshape(-1, 3)
    away = np.abs(pixels - ground).sum(axis=1)
    return ground, np.median(pixels[away >= np.percentile(away, _INK_PERCENTILE)], axis=0)
