"""Two networks find lines of print at any angle, and read them."""

import functools
import math
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from models import CARD_READER, fetch
from models.derived import derived
from models.runtime.onnx import Session, open_session
from vision.cards import thresholds as tuned
from vision.frame import Image, Point, resized

_FINDER_STRIDE_PX = 32  # the finder's input sides must be multiples of this
READER_HEIGHT_PX = 48  # the height that the reader was trained on
# The finder marks a shrunken core of each line; this grows it back, as a share of area/perimeter.
_REGROW = 1.6
_MOST_LINES = 12  # bounds the work on a busy picture


class View(NamedTuple):
    """A view is a way to look for print: scaled to `side_px`, turned, and enlarged."""

    side_px: int
    turn_deg: float
    closeness: float = 1.0


@dataclass(frozen=True)
class Line:
    """This is the box round a line of print, in pixels. `angle` is in degrees, along the line."""

    centre: Point
    length: float
    height: float
    angle: float

    def cut(self, image: Image, zoom: float = 1.0, margin_px: int = 0) -> Image:
        """Returns the line as a level strip."""
        width = round(self.length * zoom) + 2 * margin_px
        height = round(self.height * zoom) + 2 * margin_px
        to_strip = cv2.getRotationMatrix2D(self.centre, self.angle, zoom)
        to_strip[:, 2] += np.array([width - 1, height - 1]) / 2 - self.centre
        return cv2.warpAffine(
            image, to_strip, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )

    def strip(self, image: Image) -> Image:
        """Returns the line as a level strip of the height that the reader wants."""
        zoom = READER_HEIGHT_PX / self.height
        strip = self.cut(image, zoom)
        if zoom < 0.7:  # shrinking in one step would alias
            return resized(self.cut(image), strip.shape[1::-1])
        return strip


def plain(text: str) -> str:
    """Returns the text in lower case, without accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


_session = functools.cache(open_session)  # Loading takes longer than judging a short film.


class Ocr:
    def __init__(self) -> None:
        folder = fetch(CARD_READER)
        self._finder = _session(derived(CARD_READER, "finder", _finder_without_subnormals))
        self._reader = _session(folder / "PP-OCRv6_rec_small.onnx")
        characters = self._reader.get_modelmeta().custom_metadata_map["character"].splitlines()
        self.characters = ["", *characters, " "]  # blank first

    def chances(self, strip: Image) -> Image:
        """Returns the chance of each of the `characters`, at each step along a level strip."""
        return _run(self._reader, strip)

    def find_lines(self, image: Image, how: View, most: int = _MOST_LINES) -> list[Line]:
        """The surest lines come first."""
        side_px, turn_deg, closeness = how
        height, width = image.shape[:2]
        zoom = closeness * side_px / max(height, width)
        turn = math.radians(turn_deg)
        cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
        view_width, view_height = (
            math.ceil(min(side * zoom, 1.15 * side_px) / _FINDER_STRIDE_PX) * _FINDER_STRIDE_PX
            for side in (width * cos + height * sin, width * sin + height * cos)
        )
        centre = ((width - 1) / 2, (height - 1) / 2)
        smooth = cv2.GaussianBlur(image, (0, 0), 0.4 / zoom) if zoom < 0.8 else image
        view = Line(centre, view_width / zoom, view_height / zoom, turn_deg).cut(smooth, zoom)
        heat = _run(self._finder, view)[0]
        from_view = cv2.getRotationMatrix2D((0, 0), -turn_deg, 1 / zoom)[:, :2]
        view_centre = np.array([view_width - 1, view_height - 1]) / 2
        found = []
        cores = (heat > tuned.PRINT_PROBABILITY).astype(np.uint8)
        for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            middle, (length, thickness), angle = cv2.minAreaRect(outline)
            if length < thickness:
                length, thickness, angle = thickness, length, angle + 90
            length, thickness = length + 1, thickness + 1
            if thickness < 3 or length < tuned.MIN_LINE_SHAPE * thickness:
                continue
            regrown = _REGROW * length * thickness / (length + thickness)
            x, y = from_view @ (middle - view_centre) + centre
            size = ((length + regrown) / zoom, (thickness + regrown) / zoom)
            sureness = float(heat[round(middle[1]), round(middle[0])])
            found.append((sureness, Line((float(x), float(y)), *size, angle + turn_deg)))
        found.sort(key=lambda scored: -scored[0])
        return [line for _, line in found[:most]]


def _finder_without_subnormals(folder: Path) -> bytes:
    """A tenth of its weights are too small to change any result, but triple its time on Intel."""
    import onnx  # It is slow to load, and needed only once.

    network = onnx.load_model_from_string((folder / "PP-OCRv6_det_small.onnx").read_bytes())
    for tensor in network.graph.initializer:
        if (weights := onnx.numpy_helper.to_array(tensor)).dtype == np.float32:
            normal = np.where(np.abs(weights) < np.finfo(np.float32).tiny, np.float32(0), weights)
            tensor.CopyFrom(onnx.numpy_helper.from_array(normal, tensor.name))
    return bytes(network.SerializeToString())


def _run(network: Session, image: Image) -> Image:
    batch = (image[None].astype(np.float32) / 127.5 - 1).transpose(0, 3, 1, 2)
    return np.asarray(network.run(None, {"x": batch})[0][0])
