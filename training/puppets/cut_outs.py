"""This module draws the cut-outs: tables, arms and cards, in any colours."""

import cmath
import functools

import cv2
import numpy as np

from simulator.artwork.tacocat_cards import (
    CARD_HEIGHT_MM,
    CARD_WIDTH_MM,
    GROUND_COLOURS,
    card_picture,
)
from simulator.common.arrays import Floats, Pixels
from simulator.optics.surroundings import mottle
from simulator.scripts.acts import CARD_NAMES

ARM_SIZE_MM = (800, 360)
PALM_AT_MM = complex(660, 180)
FLAT, RELAXED, CURLED = range(3)
_FINGER_SHARES = {FLAT: (0.85, 1.1), RELAXED: (0.55, 0.95), CURLED: (0.15, 0.6)}
_DRAWN_PX_PER_MM = 0.5
_LIGHTEST_SKIN, _DARKEST_SKIN = np.array([195, 212, 245]), np.array([30, 40, 62])
_STYLE_SEEDS = range(100_000, 100_012)


def any_colour(rng: np.random.Generator) -> Floats:
    grey = rng.uniform(5, 250)
    return np.asarray(grey + rng.choice([0.05, 0.4, 0.9]) * (rng.uniform(0, 255, 3) - grey))


def skin_colour(rng: np.random.Generator) -> Floats:
    tone = _LIGHTEST_SKIN + rng.random() * (_DARKEST_SKIN - _LIGHTEST_SKIN)
    return np.asarray(tone * rng.normal(1, 0.05, 3))


def table(rng: np.random.Generator, side: int) -> Floats:
    colour = skin_colour(rng) if rng.random() < 0.4 else any_colour(rng)
    if rng.random() < 0.06:
        colour = rng.uniform(0, 14, 3)
    picture = np.clip(_cloth(rng, colour, (side, side)), 0, 255).astype(np.uint8)
    for _ in range(rng.choice([0, 0, 2, 8])):  # glasses, boxes, print on the cloth
        _blot(rng, picture, side / 12)
    return picture.astype(np.float32)


def arm(rng: np.random.Generator, px_per_mm: float, size: float) -> list[Pixels]:
    """Returns one picture for each shape of the hand, which points right."""
    skin = skin_colour(rng) if rng.random() < 0.9 else any_colour(rng)
    drawn = (round(ARM_SIZE_MM[0] * _DRAWN_PX_PER_MM), round(ARM_SIZE_MM[1] * _DRAWN_PX_PER_MM))
    paint = skin * (1 + rng.uniform(0, 0.12) * mottle(rng, (30, 14), drawn))[..., None]
    wrist = complex(-52 * size, 0)
    elbow = wrist - cmath.rect(250 * size, rng.normal(0, 0.14))
    wrist_mm, elbow_mm = rng.uniform(44, 70) * size, rng.uniform(62, 105) * size
    limb = np.zeros(drawn[::-1], np.uint8)
    reach = 1.0 if rng.random() < 0.85 else rng.uniform(0.0, 0.6)  # some arms fade from sight
    for share in np.linspace(0, reach, 14):
        width = wrist_mm + share * (elbow_mm - wrist_mm)
        _stroke(limb, wrist + share * (elbow - wrist), wrist + share * 0.9 * (elbow - wrist), width)
    if reach == 1:
        _stroke(limb, elbow, complex(-PALM_AT_MM.real, 0), elbow_mm)
    if rng.random() < 0.6:
        cuff = round((PALM_AT_MM.real - rng.triangular(40, 60, 280) * size) * _DRAWN_PX_PER_MM)
        paint[:, :cuff] = _cloth(rng, any_colour(rng), drawn)[:, :cuff]
        bagginess = np.ones((rng.integers(1, 12), 1), np.uint8)
        limb[:, :cuff] = cv2.dilate(limb, bagginess)[:, :cuff]
    thumb_side, roundness, twist = rng.choice([-1, 1]), rng.uniform(0, 0.5), rng.normal(0, 0.2)
    pictures, ruggedness = [], rng.choice([0, 0.5, 1])
    for shape in _FINGER_SHARES:
        hand = _hand(rng, limb.shape, shape, size, thumb_side, twist)
        hand, relief = _roughened(rng, hand, ruggedness)
        mask = np.maximum(limb, hand)
        inside = cv2.blur(mask, (9, 9)).astype(np.float32)[..., None] / 255
        shading = relief * (1 - 2 * roundness * (1 - inside))
        pictures.append(_cut_out(paint * shading, mask, px_per_mm))
    return pictures


def card_face(rng: np.random.Generator, px_per_mm: float, kind: int, style: int) -> Pixels:
    """`kind` 0 is a game card, 1 a white card with pips, and 2 anything."""
    size = (round(CARD_WIDTH_MM * _DRAWN_PX_PER_MM), round(CARD_HEIGHT_MM * _DRAWN_PX_PER_MM))
    if kind == 0:
        name = CARD_NAMES[rng.integers(len(CARD_NAMES))]
        ground = int(rng.integers(GROUND_COLOURS))
        face = _game_card(name, _STYLE_SEEDS[style % len(_STYLE_SEEDS)], ground, size)
    else:
        face = np.empty((*size[::-1], 3), np.uint8)
        face[:] = 232 if kind == 1 else 255 - rng.uniform(0.2, 1) * (255 - any_colour(rng))
        ink = (20.0, 20.0, float(rng.choice([20, 200]))) if kind == 1 else None
        for _ in range(rng.integers(2, 10)):
            _blot(rng, face[4:-4, 4:-4], 3 if kind == 1 else 10, ink)
    padded = cv2.copyMakeBorder(face, 4, 4, 4, 4, cv2.BORDER_REPLICATE)
    mask = np.pad(np.full(face.shape[:2], 255, np.uint8), 4)
    return _cut_out(padded.astype(np.float32), mask, px_per_mm)


@functools.cache
def _game_card(name: str, style_seed: int, ground: int, size: tuple[int, int]) -> Pixels:
    face = card_picture(name, style_seed, ground)[..., :3]
    return cv2.resize(face, size, interpolation=cv2.INTER_AREA)


def _hand(
    rng: np.random.Generator,
    canvas: tuple[int, ...],
    shape: int,
    size: float,
    thumb_side: int,
    twist: float,
) -> Pixels:
    mask = np.zeros(canvas, np.uint8)
    turn, spread = cmath.rect(size, twist), rng.uniform(0, 0.25)
    finger_mm = rng.uniform(16, 26) * size
    _stroke(mask, -18 * turn, 8 * turn, rng.uniform(68, 92) * size)
    for place, length in zip((-1.5, -0.5, 0.5, 1.5), (66, 84, 88, 78), strict=True):
        root = complex(32, 20 * place * thumb_side)
        along = cmath.rect(
            length * rng.uniform(*_FINGER_SHARES[shape]), spread * place * thumb_side
        )
        _stroke(mask, root * turn, (root + along) * turn, finger_mm)
    root = complex(-22, 28 * thumb_side)
    thumb = cmath.rect(rng.uniform(45, 80), thumb_side * rng.uniform(0.3, 1.1))
    _stroke(mask, root * turn, (root + thumb) * turn, 1.2 * finger_mm)
    return mask


def _roughened(rng: np.random.Generator, hand: Pixels, amount: float) -> tuple[Pixels, Floats]:
    """Returns a lumpier outline and its shading, since real hands have knuckles and hollows."""
    hand, creases = hand.copy(), np.zeros_like(hand)
    for _ in range(round(amount * rng.integers(5))):
        start = complex(rng.uniform(-30, 70), rng.normal(0, 22))
        _stroke(hand, start, start + cmath.rect(35, rng.uniform(0, 7)), rng.uniform(25, 70))
    for _ in range(round(amount * rng.integers(9))):
        start = complex(rng.uniform(-30, 80), rng.normal(0, 25))
        _stroke(creases, start, start + cmath.rect(45, rng.normal(0, 0.8)), rng.uniform(3, 16))
    relief = amount * (rng.normal(0, 0.15) + 0.22 * mottle(rng, (22, 10), hand.shape[::-1]))
    relief -= cv2.blur(creases, (5, 5)) / 255 * rng.uniform(0.3, 1.1)
    return hand, np.exp(relief * (hand > 0))[..., None]


def _stroke(mask: Pixels, start: complex, end: complex, width_mm: float) -> None:
    a, b = ((point + PALM_AT_MM) * _DRAWN_PX_PER_MM for point in (start, end))
    width = max(1, round(width_mm * _DRAWN_PX_PER_MM))
    cv2.line(mask, (round(a.real), round(a.imag)), (round(b.real), round(b.imag)), (255,), width)


def _cloth(rng: np.random.Generator, colour: Floats, size: tuple[int, int]) -> Floats:
    """Returns a plain, grained, blotchy, striped or checked cloth."""
    cells = (int(rng.integers(2, 70)), int(rng.integers(2, 70)))
    pattern = rng.choice([0.01, 0.04, 0.12]) * mottle(rng, cells, size)
    pattern += rng.uniform(0, 0.07) * mottle(rng, (3, 3), size)
    picture = colour.astype(np.float32) * (1 + pattern[..., None])
    if rng.random() < 0.2:
        y, x = np.indices(size[::-1]) // rng.integers(2, 16)
        stripes = (x % 2 + rng.integers(2) * (y % 2))[..., None] / 2
        picture += rng.uniform(0.2, 1) * stripes * (any_colour(rng) - colour)
    return np.asarray(picture)


def _blot(
    rng: np.random.Generator, picture: Pixels, size: float, ink: tuple[float, ...] | None = None
) -> None:
    centre = (int(rng.integers(picture.shape[1])), int(rng.integers(picture.shape[0])))
    axes = (round(size * rng.uniform(0.3, 1)), round(size * rng.uniform(0.3, 1)))
    colour = ink or any_colour(rng).tolist()
    cv2.ellipse(picture, centre, axes, rng.uniform(0, 180), 0, 360, colour, -1)


def _cut_out(paint: Floats, mask: Pixels, px_per_mm: float) -> Pixels:
    colours = np.clip(paint, 0, 255) * (mask[..., None] / np.float32(255))
    zoom = px_per_mm / _DRAWN_PX_PER_MM
    picture = np.dstack([colours.astype(np.uint8), mask])
    return cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
