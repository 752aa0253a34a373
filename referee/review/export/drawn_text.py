"""Draws one run of text, in the first font of this computer that can."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont, features

from models.runtime.plain_path import plain_path
from referee.review.export.fonts import Font, fonts
from referee.review.export.text_runs import TextRun
from vision.frame import Image

Colour = tuple[int, int, int]  # The order is blue, green, red.

_THICKENING = 0.02  # A font with no bold face is thickened by this share of its size.
_LARGEST_BITMAP_PX = 160
_CACHED_RUNS = 2048


@dataclass(frozen=True)
class DrawnText:
    """The `ink` is BGRA, with its colours multiplied by the alpha. The text starts at `origin`."""

    ink: Image
    origin: tuple[int, int]
    advance: float

    def paste(self, image: Image, x: float, y: float) -> None:
        left, top = round(x) - self.origin[0], round(y) - self.origin[1]
        ink = self.ink[max(-top, 0) :, max(-left, 0) :]
        place = image[max(top, 0) :, max(left, 0) :][: ink.shape[0], : ink.shape[1]]
        ink = ink[: place.shape[0], : place.shape[1]]
        place[:] = np.minimum((place * (1 - ink[..., 3:] / 255) + ink[..., :3]).round(), 255)


@lru_cache(_CACHED_RUNS)
def draw_run(run: TextRun, size: int, colour: Colour, is_bold: bool) -> DrawnText | None:
    """Returns None if no one font has all of the run."""
    # Pillow shapes text only where the system has FriBiDi, which Windows and macOS lack.
    is_shaped = bool(features.check_feature("raqm"))
    for font in fonts(is_bold, run.is_emoji):
        if not font.has(run.visible):
            continue
        stroke = _THICKENING * size * (is_bold and not font.is_bold and not font.is_coloured)
        with suppress(OSError):  # FreeType cannot draw every kind of font.
            if run.needs_shaping and not is_shaped:
                drawn = _drawn_by_opencv(run.text, font, size, colour)
            else:
                text = run.text if is_shaped else run.visible
                drawn = _drawn_by_pillow(text, font, size, colour, stroke)
            if drawn and (drawn.ink.any() or run.visible.isspace()):
                return drawn
    return None


def _drawn_by_pillow(text: str, font: Font, size: int, colour: Colour, stroke: float) -> DrawnText:
    face = _face(font, size)
    left, top, right, bottom = map(round, face.getbbox(text, anchor="ls", stroke_width=stroke + 1))
    canvas = Pillow.new("RGBA", (right - left, bottom - top))
    ImageDraw.Draw(canvas).text(
        (-left, -top), text, colour[::-1], face, "ls",
        stroke_width=stroke, embedded_color=font.is_coloured,
    )  # fmt: skip
    zoom = size / face.size
    fitting = (max(round(zoom * canvas.width), 1), max(round(zoom * canvas.height), 1))
    ink = np.asarray(canvas.convert("RGBa").resize(fitting, Pillow.Resampling.BOX))
    origin = (round(-zoom * left), round(-zoom * top))
    return DrawnText(ink[..., [2, 1, 0, 3]], origin, zoom * face.getlength(text) + stroke)


def _drawn_by_opencv(text: str, font: Font, size: int, colour: Colour) -> DrawnText | None:
    face, path = cv2.FontFace(), font.path and plain_path(font.path)
    if not (_opencv_shapes() and path and face.set(path)):
        return None
    ascent, descent = _face(font, size).getmetrics()  # OpenCV's size is the ascent.
    how = (face, ascent, 0, cv2.PUT_TEXT_ALIGN_LEFT)
    advance = cv2.getTextSize((0, 0), text, (0, 0), *how)[2]
    origin = (size, ascent + size)
    cover = np.zeros((ascent + descent + 2 * size, advance + 2 * size, 3), np.uint8)
    cv2.putText(cover, text, origin, (255, 255, 255), *how)
    return DrawnText((cover[..., :1] / 255 * (*colour, 255)).astype(np.uint8), origin, advance)


@cache
def _opencv_shapes() -> bool:
    return "libharfbuzz" in cv2.getBuildInformation()


@cache
def _face(font: Font, size: int) -> ImageFont.FreeTypeFont:
    """Emoji that are stored as bitmaps open only at the bitmaps' own size. Raises OSError."""
    if font.path is None:
        own = ImageFont.load_default(size)
        assert isinstance(own, ImageFont.FreeTypeFont)
        return own
    for each in (size, *range(_LARGEST_BITMAP_PX * font.is_coloured, 0, -1)):
        with suppress(OSError):
            return ImageFont.FreeTypeFont(str(font.path), each)
    raise OSError(f"{font.path} cannot be opened")
