"""Finds lines of print at any angle, and says which of a few known names each one spells."""

import math
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

import cv2
import numpy as np

from models import CARD_READER, fetch
from models.runtime.onnx import open_session
from vision.frame import Image, Point

SURE_PROBABILITY = 0.9  # a name read this well needs no second look

_FINDER_STRIDE_PX = 32  # the finder's input sides must be multiples of this
_READER_HEIGHT_PX = 48  # the height that the reader was trained on
_READER_MAX_WIDTH_PX = 480  # ten times the height holds the longest name
_PRINT_PROBABILITY = 0.25  # a little under the finder's usual 0.3, since the reader checks it
# The finder marks a shrunken core of each line; this grows it back, as a share of area/perimeter.
_REGROW = 1.6
_MIN_LINE_SHAPE = 1.2  # length over height; three narrow capitals are longer than that
_MOST_LINES = 12  # bounds the work on a busy picture
_MIN_NAME_PROBABILITY = 0.25  # other print scores under 0.01, blurred names from 0.3 up
# A long name is still itself with a letter or two hidden, but short ones are not (goat, coat).
_NEAR_NAME_LETTERS = 6
_NEAR_NAME_LIKENESS = 0.8
_NEAR_NAME_PROBABILITY = 0.6
_LOOKALIKES = {"0": "o", "1": "i", "2": "z", "5": "s"}


class View(NamedTuple):
    """A way to look for print: scaled to `side_px`, turned, and enlarged about the middle."""

    side_px: int
    turn_deg: float
    closeness: float = 1.0


@dataclass(frozen=True)
class Line:
    """A box round a line of print, in pixels; `angle` is in degrees, along the line."""

    centre: Point
    length: float
    height: float
    angle: float

    def cut(self, image: Image, zoom: float = 1.0, margin_px: int = 0) -> Image:
        """The line as a level strip."""
        width = round(self.length * zoom) + 2 * margin_px
        height = round(self.height * zoom) + 2 * margin_px
        to_strip = cv2.getRotationMatrix2D(self.centre, self.angle, zoom)
        to_strip[:, 2] += np.array([width - 1, height - 1]) / 2 - self.centre
        return cv2.warpAffine(
            image, to_strip, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )

    def strip(self, image: Image) -> Image:
        """Cut to the height that the reader wants."""
        zoom = _READER_HEIGHT_PX / self.height
        strip = self.cut(image, zoom)
        if zoom < 0.7:  # shrinking in one step would alias
            return cv2.resize(self.cut(image), strip.shape[1::-1], interpolation=cv2.INTER_AREA)
        return strip


@dataclass(frozen=True)
class PrintedName:
    name: str
    probability: float
    line: Line


def _letters(text: str) -> str:
    """Lower case without accents, spaces or punctuation."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return "".join(_LOOKALIKES.get(char, char) for char in plain if char.isalnum())


class Ocr:
    """The two networks: one finds lines of print, and one reads them."""

    def __init__(self) -> None:
        folder = fetch(CARD_READER)
        self._finder = open_session(folder / "PP-OCRv6_det_small.onnx")
        self._reader = open_session(folder / "PP-OCRv6_rec_small.onnx")
        characters = self._reader.get_modelmeta().custom_metadata_map["character"].splitlines()
        self.characters = ["", *characters, " "]  # blank first

    def chances(self, strip: Image) -> Image:
        """For each step along a level strip, the chance of each of the `characters`."""
        return np.asarray(self._reader.run(None, {"x": _as_input([strip])})[0][0])

    def find_lines(self, image: Image, how: View, most: int = _MOST_LINES) -> list[Line]:
        """The surest first."""
        side_px, turn_deg, closeness = how
        height, width = image.shape[:2]
        zoom = closeness * side_px / max(height, width)
        turn = math.radians(turn_deg)
        cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
        view_width, view_height = (
            math.ceil(min(side * zoom, 1.15 * side_px) / _FINDER_STRIDE_PX) * _FINDER_STRIDE_PX
            for side in (width * cos + height * sin, width * sin + height * cos)
        )
        whole = Line(((width - 1) / 2, (height - 1) / 2), view_width / zoom, view_height / zoom, 0)
        smooth = cv2.GaussianBlur(image, (0, 0), 0.4 / zoom) if zoom < 0.8 else image
        view = Line(whole.centre, whole.length, whole.height, turn_deg).cut(smooth, zoom)
        heat = self._finder.run(None, {"x": _as_input([view])})[0][0, 0]
        from_view = cv2.getRotationMatrix2D((0, 0), -turn_deg, 1 / zoom)[:, :2]
        view_centre = np.array([view_width - 1, view_height - 1]) / 2
        found = []
        cores = (heat > _PRINT_PROBABILITY).astype(np.uint8)
        for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            middle, (length, thickness), angle = cv2.minAreaRect(outline)
            if length < thickness:
                length, thickness, angle = thickness, length, angle + 90
            length, thickness = length + 1, thickness + 1
            if thickness < 3 or length < _MIN_LINE_SHAPE * thickness:
                continue
            regrown = _REGROW * length * thickness / (length + thickness)
            x, y = from_view @ (middle - view_centre) + whole.centre
            size = ((length + regrown) / zoom, (thickness + regrown) / zoom)
            sureness = float(heat[round(middle[1]), round(middle[0])])
            found.append((sureness, Line((float(x), float(y)), *size, angle + turn_deg)))
        found.sort(key=lambda scored: -scored[0])
        return [line for _, line in found[:most]]


class Lettering(Ocr):
    """`names` pairs each way that a card may be printed with the card's label."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        super().__init__()
        self._names = {_letters(printed): label for printed, label in names}
        self._spelling = [_letters(char) for char in self.characters]
        wanted = {"", *"".join(self._names)}
        self._classes = {
            letter: [index for index, spelt in enumerate(self._spelling) if spelt == letter]
            for letter in wanted
        }

    def read(self, image: Image, line: Line) -> PrintedName | None:
        """The known name that the line spells, either way up."""
        if line.length * _READER_HEIGHT_PX / line.height > _READER_MAX_WIDTH_PX:
            return None
        strip = line.strip(image)
        strip = cv2.normalize(strip, strip, 0, 255, cv2.NORM_MINMAX)
        best: tuple[float, str] = (0.0, "")
        for way_up in (strip, strip[::-1, ::-1]):
            best = max(best, self._best_name(self.chances(way_up)))
            if best[0] > SURE_PROBABILITY:
                break
        probability, name = best
        return (
            PrintedName(name, probability, line) if probability >= _MIN_NAME_PROBABILITY else None
        )

    def _best_name(self, steps: Image) -> tuple[float, str]:
        chances = {letter: steps[:, ids].sum(axis=1) for letter, ids in self._classes.items()}
        likeliest = steps.argmax(axis=1)
        fresh = likeliest[np.diff(likeliest, prepend=-1) != 0]
        text = "".join(self._spelling[index] for index in fresh)
        scores = []
        for printed, label in self._names.items():
            probability = _chance_of_spelling(printed, chances)
            likeness = SequenceMatcher(None, printed, text).ratio()
            is_near = len(text) <= len(printed) and likeness >= _NEAR_NAME_LIKENESS
            if len(printed) >= _NEAR_NAME_LETTERS and is_near:
                probability = max(probability, _NEAR_NAME_PROBABILITY * likeness)
            scores.append((probability, label))
        return max(scores)


def _as_input(images: list[Image]) -> Image:
    return (np.stack(images).astype(np.float32) / 127.5 - 1).transpose(0, 3, 1, 2)


def _chance_of_spelling(word: str, chances: dict[str, Image]) -> float:
    """The CTC forward sum: every way of spreading `word` over the reader's steps."""
    path = ["", *(symbol for letter in word for symbol in (letter, ""))]
    may_skip_blank = np.array([path[i] not in ("", path[i - 2]) for i in range(2, len(path))])
    reached = np.zeros(len(path))
    reached[0] = 1.0
    for step in np.stack([chances[symbol] for symbol in path], axis=1):
        arriving = reached.copy()
        arriving[1:] += reached[:-1]
        arriving[2:] += reached[:-2] * may_skip_blank
        reached = arriving * step
    return min(1.0, float(reached[-2:].sum()))
