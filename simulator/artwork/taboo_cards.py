"""This module draws Taboo cards in designs of our own, like boxed editions and home-made ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from simulator.artwork.cartoons import Colour
from simulator.artwork.tacocat_cards import (
    FONT_NAMES,
    NOVEL_FONT_NAMES,
    hsv_colour,
    installed_fonts,
)
from simulator.common.arrays import Pixels
from simulator.common.seeds import FIRST_REPORT_SEED, random_stream

PX_PER_MM = 8
MARGIN_MM = 5
LIGHT_FONT_NAMES = ("ComicNeue-Regular", "DejaVuSerif", "LiberationSans-Regular", "Dosis-Medium")
# Their small letters are capitals too, or they have no accents.
UNFIT_FONT_NAMES = ("Humor-Sans", "TomsonTalks")
SMALL_PRINT = ("© Parlour Games Ltd", "No. 214", "137", "Família · 12+", "Party edition")
LOGOS = ("TABOO", "Tabu", "Hush!", "WORDPLAY")

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


@dataclass(frozen=True)
class CardDesign:
    """`band` lies behind the target, and `frame` round the list. A `double` holds two cards."""

    fonts: tuple[Path | None, Path | None]
    target_mm: float
    word_mm: float
    line_spacing: float
    capitals: tuple[bool, bool]
    band: Colour
    target_ink: Colour
    paper: Colour
    ink: Colour
    has_frame: bool
    has_rules: bool
    is_left_aligned: bool
    is_double: bool
    logo: str | None
    small_print: str | None


def choose_design(seed: int) -> CardDesign:
    """Choose a design. Report seeds add fonts that tuning never saw."""
    rng = random_stream(seed, "taboo design")
    novel = tuple(name for name in NOVEL_FONT_NAMES if name not in UNFIT_FONT_NAMES)
    names = (*FONT_NAMES, *LIGHT_FONT_NAMES, *(novel * 2 if seed >= FIRST_REPORT_SEED else ()))
    fonts = installed_fonts(names) or (None,)
    first, second = (fonts[rng.integers(len(fonts))] for _ in range(2))
    hue = rng.choice([0.77, 0.35, rng.random()])
    deep = hsv_colour(hue, rng.uniform(0.55, 0.9), rng.uniform(0.35, 0.7))
    paper = hsv_colour(rng.choice([hue, 0.13]), rng.uniform(0, 0.18), rng.uniform(0.92, 1))
    white, black = (255, 255, 255), (25, 22, 28)
    looks = (
        (deep, white, paper, black),
        (deep, white, paper, deep),
        (hsv_colour(hue, 0.45, 0.95), black, paper, black),
        (paper, deep, paper, black),
        (paper, deep, deep, white),
    )
    band, target_ink, paper, ink = looks[rng.choice(len(looks), p=[0.45, 0.2, 0.1, 0.15, 0.1])]
    word_mm, in_capitals = rng.uniform(4.2, 6), rng.random() < 0.5
    return CardDesign(
        fonts=(first, first if rng.random() < 0.6 else second),
        target_mm=word_mm * rng.uniform(1.25, 1.8),
        word_mm=word_mm,
        line_spacing=rng.uniform(1.25, 2),
        capitals=(in_capitals or rng.random() < 0.5, in_capitals),
        band=band,
        target_ink=target_ink,
        paper=paper,
        ink=ink,
        has_frame=rng.random() < 0.5,
        has_rules=rng.random() < 0.2,
        is_left_aligned=rng.random() < 0.15,
        is_double=rng.random() < 0.2,
        logo=str(rng.choice(LOGOS)) if rng.random() < 0.3 else None,
        small_print=str(rng.choice(SMALL_PRINT)) if rng.random() < 0.35 else None,
    )


def taboo_card(entries: Sequence[str], design: CardDesign, other: Sequence[str] = ()) -> Pixels:
    """Draw a card as BGRA.

    `entries` begin with the target. `other` is upside down on a double card's lower half.
    """
    card = _face(entries, design)
    if design.is_double and other:
        upper, lower = card, _face(other, design).rotate(180)
        card = Image.new("RGB", (upper.width, upper.height + lower.height))
        card.paste(upper)
        card.paste(lower, (0, upper.height))
    shape = Image.new("L", card.size)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, *card.size), 3 * PX_PER_MM, fill=255)
    return np.dstack([np.asarray(card)[..., ::-1], np.asarray(shape)])


def font_of(path: Path | None, size_px: float) -> Font:
    return ImageFont.truetype(path, size_px) if path else ImageFont.load_default(size_px)


def _face(entries: Sequence[str], design: CardDesign) -> Image.Image:
    mm, width = PX_PER_MM, 63 * PX_PER_MM
    room = width - 2 * MARGIN_MM * mm
    target = _cased(entries[0], design.capitals[0])
    words = [_cased(word, design.capitals[1]) for word in entries[1:]]
    heading = _wrapped(target, font_of(design.fonts[0], design.target_mm * mm), room)
    target_px = _fitted(heading, design.fonts[0], design.target_mm * mm, room)
    word_px = _fitted(words, design.fonts[1], design.word_mm * mm, room)
    top = (7 if design.logo and not design.is_double else 2) * mm
    band = top + 1.15 * target_px * len(heading) + (3 if design.is_double else 8) * mm
    pitch = word_px * (1.3 if design.is_double else design.line_spacing)
    height = round(band + pitch * len(words) + (9 if design.is_double else 15) * mm)
    card = Image.new("RGB", (width, height), design.band)
    pen, inset = ImageDraw.Draw(card), 2.5 * mm * design.has_frame
    pen.rounded_rectangle((inset, band, width - inset, height - inset), inset, fill=design.paper)

    def write(text: str, y: float, font: Font, ink: Colour, at_left: bool = False) -> None:
        x, anchor = (MARGIN_MM * mm, "lm") if at_left else (width / 2, "mm")
        pen.text((x, y), text, ink, font, anchor)

    if design.logo and not design.is_double:
        write(design.logo, 4.5 * mm, font_of(design.fonts[1], 3.2 * mm), design.target_ink)
    for number, line in enumerate(heading):
        y = (top + band) / 2 + 1.15 * target_px * (number - (len(heading) - 1) / 2)
        write(line, y, font_of(design.fonts[0], target_px), design.target_ink)
    for number, word in enumerate(words):
        y = band + (2 if design.is_double else 4) * mm + pitch * (number + 0.5)
        write(word, y, font_of(design.fonts[1], word_px), design.ink, design.is_left_aligned)
        if design.has_rules and number:
            pen.line((5 * mm, y - pitch / 2, width - 5 * mm, y - pitch / 2), design.band, 2)
    if design.small_print:
        write(design.small_print, height - 5 * mm, font_of(design.fonts[1], 2.2 * mm), design.ink)
    return card


def _cased(text: str, in_capitals: bool) -> str:
    return text.upper() if in_capitals else text[:1].upper() + text[1:]


def _wrapped(text: str, font: Font, room: float) -> list[str]:
    spaces = [at for at, char in enumerate(text) if char == " "]
    if font.getlength(text) <= room or not spaces:
        return [text]
    at = min(spaces, key=lambda at: abs(at - len(text) / 2))
    return [text[:at], text[at + 1 :]]


def _fitted(lines: Sequence[str], path: Path | None, size_px: float, room: float) -> float:
    longest = max((font_of(path, size_px).getlength(line) for line in lines), default=room)
    return size_px * min(1, room / longest)
