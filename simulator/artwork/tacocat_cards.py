"""This module draws faces and backs. A style seed fixes a deck's lettering, layout and cartoons."""

import colorsys
import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from simulator.artwork.cartoons import CARTOONS, INK, WHITE, CartoonPen, Colour
from simulator.common.arrays import Pixels
from simulator.common.seeds import random_stream

CARD_WIDTH_MM = 63
CARD_HEIGHT_MM = 88
PX_PER_MM = 8
CORNER_RADIUS_MM = 3.5
GROUND_COLOURS = 6
FONT_SIZE_PX = 96

FONT_FOLDERS = ("/usr/share/fonts", "/Library/Fonts", "/System/Library/Fonts", "C:/Windows/Fonts")
# Named one by one, so that installing some other font changes no film.
FONT_NAMES = (
    "ComicNeue-Bold", "ComicNeue-BoldItalic", "DejaVuSans", "DejaVuSans-Bold",
    "DejaVuSansCondensed-Bold", "DejaVuSerif-Bold", "Dosis-Bold", "Dosis-ExtraBold",
    "Dosis-SemiBold", "LeagueSpartan-Bold", "LeagueSpartan-Medium", "LiberationMono-Bold",
    "LiberationSans-Bold", "LiberationSansNarrow-Bold", "LiberationSerif-Bold", "Quicksand-Bold",
    "Quicksand-Medium", "Arial Bold", "Comic Sans MS Bold", "arialbd", "comicbd",
)  # fmt: skip
# For reports: no network learns from these, and the fonts are not those of the tuning decks.
NOVEL_STYLES = range(1_000_000, 2_000_000)
NOVEL_FONT_NAMES = (
    "Andika-Bold", "BebasNeue-Bold", "CabinSketch-Bold", "Humor-Sans", "Jura-Bold",
    "RobotoSlab-Bold", "TomsonTalks", "YanoneKaffeesatz-Bold",
)  # fmt: skip


@dataclass(frozen=True)
class CardStyle:
    """`font` is None for Pillow's own. `name_runs_down` sets the name along the long edge."""

    font: Path | None
    letter_height_mm: float
    letter_spacing: float
    letter_bounce: float
    margin_mm: float
    border_mm: float
    name_on_right: bool
    name_runs_down: bool
    cartoon_radius_mm: float
    grounds: tuple[Colour, ...]


@functools.cache
def choose_style(style_seed: int) -> CardStyle:
    rng = random_stream(style_seed, "card style")
    fonts = installed_fonts(NOVEL_FONT_NAMES) if style_seed in NOVEL_STYLES else ()
    fonts = fonts or (*installed_fonts(FONT_NAMES), None)
    border_mm = rng.uniform(1.5, 3) if rng.random() < 0.4 else 0.0
    name_runs_down = rng.random() < 0.15
    hues = rng.random() + np.arange(GROUND_COLOURS) / GROUND_COLOURS
    return CardStyle(
        font=fonts[int(rng.random() * len(fonts))],
        letter_height_mm=rng.uniform(5, 8),
        letter_spacing=rng.uniform(0, 0.1),
        letter_bounce=rng.uniform(0, 0.05) if rng.random() < 0.4 else 0.0,
        margin_mm=border_mm + rng.uniform(2.5, 4),
        border_mm=border_mm,
        name_on_right=rng.random() < 0.2,
        name_runs_down=name_runs_down,
        cartoon_radius_mm=rng.uniform(16, 19) if name_runs_down else rng.uniform(20, 26),
        grounds=tuple(
            hsv_colour(hue, rng.uniform(0.2, 0.5), rng.uniform(0.86, 0.98)) for hue in hues
        ),
    )


def card_picture(name: str, style_seed: int, ground: int = 0, has_print: bool = True) -> Pixels:
    """Draw an upright face as BGRA, PX_PER_MM to the millimetre, on its `ground`th colour."""
    if name not in CARTOONS:
        raise ValueError(f"there is no {name!r} card; there are {', '.join(CARTOONS)}")
    style = choose_style(style_seed)
    card = _blank(style.grounds[ground % GROUND_COLOURS], style.border_mm)
    rng = random_stream(style_seed, name)
    centre = (card.width / 2, card.height / 2)
    CARTOONS[name](
        CartoonPen(ImageDraw.Draw(card), centre, style.cartoon_radius_mm * PX_PER_MM, rng)
    )
    lettering = _lettering(name.upper().replace("_", " "), style, rng)
    margin = round(style.margin_mm * PX_PER_MM)
    left = card.width - margin - lettering.width if style.name_on_right else margin
    for _ in range(2 * has_print):
        card.paste(INK, (left, margin), lettering)
        card = card.transpose(Image.Transpose.ROTATE_180)
    return _cut_out(card)


def card_back(style_seed: int) -> Pixels:
    """Draw the deck's back as BGRA. Some backs show the characters, as a face does."""
    rng = random_stream(style_seed, "card back")
    ground = hsv_colour(rng.random(), rng.uniform(0.4, 0.85), rng.uniform(0.4, 0.9))
    card = _blank(ground, choose_style(style_seed).border_mm)
    canvas = ImageDraw.Draw(card)
    if rng.random() < 0.5:
        for row, draw in enumerate(list(CARTOONS.values())[:5]):
            centre = (card.width * (0.32 + 0.36 * (row % 2)), card.height * (0.18 + 0.16 * row))
            draw(CartoonPen(canvas, centre, 9 * PX_PER_MM, rng))
    else:
        for x in np.linspace(0.17, 0.83, rng.integers(3, 6)) * card.width:
            for y in np.linspace(0.12, 0.88, 7) * card.height:
                canvas.regular_polygon((x, y, 3 * PX_PER_MM), 4, 45, fill=WHITE)
    return _cut_out(card)


def _blank(ground: Colour, border_mm: float) -> Image.Image:
    size = (CARD_WIDTH_MM * PX_PER_MM, CARD_HEIGHT_MM * PX_PER_MM)
    card = Image.new("RGB", size, WHITE if border_mm else ground)
    inset = border_mm * PX_PER_MM
    panel = (inset, inset, card.width - inset, card.height - inset)
    ImageDraw.Draw(card).rounded_rectangle(panel, 2 * PX_PER_MM, fill=ground)
    return card


def _cut_out(card: Image.Image) -> Pixels:
    shape = Image.new("L", card.size)
    outline = (0, 0, card.width - 1, card.height - 1)
    ImageDraw.Draw(shape).rounded_rectangle(outline, CORNER_RADIUS_MM * PX_PER_MM, fill=255)
    return np.dstack([np.asarray(card)[..., ::-1], np.asarray(shape)])


def _lettering(text: str, style: CardStyle, rng: np.random.Generator) -> Image.Image:
    """Draw the name as a mask at its printed size, narrowed where it would not fit."""
    font = (
        ImageFont.truetype(style.font, FONT_SIZE_PX)
        if style.font
        else ImageFont.load_default(FONT_SIZE_PX)
    )
    mask = Image.new("L", (FONT_SIZE_PX * (len(text) + 2), FONT_SIZE_PX * 2))
    x = FONT_SIZE_PX / 2
    for letter in text:
        y = FONT_SIZE_PX * (0.3 + style.letter_bounce * rng.uniform(-1, 1))
        ImageDraw.Draw(mask).text((x, y), letter, fill=255, font=font)
        x += font.getlength(letter) + style.letter_spacing * FONT_SIZE_PX
    mask = mask.crop(mask.getbbox())
    height = style.letter_height_mm * PX_PER_MM
    room = (CARD_WIDTH_MM - 2 * style.margin_mm) * PX_PER_MM
    mask = mask.resize((round(min(mask.width * height / mask.height, room)), round(height)))
    return mask.transpose(Image.Transpose.ROTATE_270) if style.name_runs_down else mask


@functools.cache
def installed_fonts(names: tuple[str, ...]) -> tuple[Path | None, ...]:
    found = {path.stem: path for folder in FONT_FOLDERS for path in Path(folder).rglob("*.[ot]tf")}
    return tuple(found[name] for name in names if name in found)


def hsv_colour(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return round(255 * red), round(255 * green), round(255 * blue)
