"""This module quickly draws piles of any cards on any ground, with the top card's shape."""

import functools

import cv2
import numpy as np

from simulator.artwork.cartoons import CARTOONS
from simulator.artwork.tacocat_cards import card_picture
from simulator.common.arrays import Floats, Pixels
from simulator.optics.surroundings import mottle
from simulator.people.arm_outfit import cloth_colour, skin_colour
from vision.cards.top_card import MASK_PX, VIEW_PX

Rng = np.random.Generator

_DRAWN_PX = 2 * VIEW_PX
_FACE_PX, _RIM_PX = (76, 106), 5
_FIRST_STYLE, _STYLES = 100_000, 120
_OUTLINE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_EMPTY_SHARE, _CLOSE_SHARE = 0.05, 0.55
_ONE_COLOUR_SHARE = 0.3  # then only a faint shadow and the drawings tell the cards apart


def draw_pile(rng: Rng) -> tuple[Pixels, Pixels]:
    """Returns a picture, and a mask of its top card, fingers and all."""
    canvas, mask = _ground(rng), np.zeros((_DRAWN_PX,) * 2, np.float32)
    is_close = rng.random() < _CLOSE_SHARE
    width = _DRAWN_PX * (rng.uniform(0.33, 0.47) if is_close else np.exp(rng.uniform(-2, -0.5)))
    count = 0 if rng.random() < _EMPTY_SHARE else rng.choice([1, 1, 2, 2, 3, 4, 5, 7])
    middle = _DRAWN_PX / 2 + rng.normal(0, 5 if is_close else 22, 2)
    offsets = rng.normal(0, rng.uniform(0.06, 0.3) * width, (count, 2))
    if is_close and count:  # a first look may have picked the wrong card
        offsets -= offsets[-1 if rng.random() < 0.55 else rng.integers(count)].copy()
    slant = _turn(rng.uniform(0, np.pi)) * (1, rng.uniform(0.62, 1))
    depth, shape = rng.normal(0, 0.07 / width, 2), rng.uniform(1.3, 1.7)
    deck, turns = int(rng.integers(2 * _STYLES)), rng.choice([0.15, np.pi, np.pi])
    first_turn, shadow, corners = rng.uniform(0, 7), rng.uniform(0.25, 0.8) ** 2, middle[None]
    grounds = 1 if rng.random() < _ONE_COLOUR_SHARE else 3
    for offset in offsets:
        flat = (_OUTLINE - 0.5) * (width, shape * width) @ _turn(first_turn + rng.normal(0, turns))
        flat = (flat + offset) @ slant.T
        corners = middle + flat / (1 + flat @ depth)[:, None]
        face = _face(deck, int(rng.integers(5)), int(rng.integers(grounds)))
        on_face = _OUTLINE * _FACE_PX + _RIM_PX - 0.5
        warp = cv2.getPerspectiveTransform(on_face.astype(np.float32), corners.astype(np.float32))
        laid = cv2.warpPerspective(face, warp.astype(np.float32), (_DRAWN_PX,) * 2)
        mask = np.asarray(laid[..., 3], np.float32)
        under = (1 - mask) * (1 - shadow * cv2.blur(mask, (int(rng.integers(3, 7)),) * 2))
        canvas = canvas * under[..., None] + laid[..., :3]
    picture = _with_flaws(canvas, corners, width, rng)
    small = cv2.resize(mask, (MASK_PX,) * 2, interpolation=cv2.INTER_AREA)
    return picture, np.round(255 * small).astype(np.uint8)


def _turn(angle: float) -> Floats:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


@functools.cache
def _face(deck: int, card: int, ground: int) -> Floats:
    """Draw a premultiplied face. Half of the decks are the simulator's, and half are any shapes."""
    rng = np.random.default_rng([deck, card])
    name = str(rng.choice(list(CARTOONS)))
    art = (deck, name, 2 * ground + deck % 2) if deck < _STYLES else (0, "cat", 0)
    face = _simulated(*art).astype(np.float32)
    if deck >= _STYLES:
        own = np.random.default_rng(deck)
        border, is_one_colour = own.integers(7) * (own.random() < 0.6), own.random() < 0.3
        colours = np.random.default_rng([deck, _STYLES + ground])
        panel = np.empty((_FACE_PX[1] - 2 * border, _FACE_PX[0] - 2 * border, 3), np.uint8)
        panel[:] = (own if is_one_colour else colours).uniform(10, 255, 3)
        _scribble(panel, rng.integers(2, 9), 0.45, rng)
        face[..., :3] = own.choice([245, 245, 20])
        face[border : _FACE_PX[1] - border, border : _FACE_PX[0] - border, :3] = panel
    face[..., 3] /= 255
    face[..., :3] *= face[..., 3:]
    return np.pad(face, ((_RIM_PX,) * 2, (_RIM_PX,) * 2, (0, 0)))


@functools.cache
def _simulated(style: int, name: str, ground: int) -> Pixels:
    art = card_picture(name, _FIRST_STYLE + style, ground)
    return cv2.resize(art, _FACE_PX, interpolation=cv2.INTER_AREA)


def _scribble(image: Pixels, count: int | np.integer, largest: float, rng: Rng) -> None:
    size = np.array(image.shape[1::-1])
    for _ in range(count):
        colour, middle = rng.uniform(0, 255, 3).tolist(), rng.uniform(0.1, 0.9, 2) * size
        reach, thickness = rng.uniform(0.03, largest) * size[0], int(rng.choice([-1, -1, 1, 2]))
        if (kind := rng.random()) < 0.4:
            axes = (2 * reach, 2 * reach * rng.uniform(0.3, 1.3))
            cv2.ellipse(image, (tuple(middle), axes, rng.uniform(0, 180)), colour, thickness)
        elif kind < 0.75:
            points = (middle + rng.normal(0, reach, (rng.integers(2, 7), 2))).astype(np.int32)
            cv2.drawContours(image, [points], 0, colour, thickness)
        else:
            text = "".join(map(chr, rng.integers(48, 91, rng.integers(1, 7))))
            cv2.putText(image, text, (middle - (reach, 0)).astype(int), 0, reach / 25, colour, 1)


def _ground(rng: Rng) -> Floats:
    size = (_DRAWN_PX, _DRAWN_PX)
    ground = np.full((*size, 3), cloth_colour(rng) * rng.uniform(0.6, 1.2), np.float32)
    ground = ground.clip(0, 255).astype(np.uint8)
    _scribble(ground, rng.choice([0, 0, 0, 3, 10]), 0.6, rng)
    places = np.dstack(np.meshgrid(*[np.arange(_DRAWN_PX)] * 2)) @ _turn(rng.uniform(0, np.pi))
    stripes = (
        places // rng.uniform(3, 45, 2) % 2 @ (rng.uniform(0, 0.3, 2) * rng.integers(2, size=2))
    )
    grain = rng.uniform(0, 0.1) * mottle(
        rng, (int(rng.integers(3, 90)), int(rng.integers(3, 90))), size
    )
    return np.asarray(ground * (1 - stripes + grain)[..., None], np.float32)


def _with_flaws(canvas: Floats, corners: Floats, width: float, rng: Rng) -> Pixels:
    """Add fingers, glare, uneven light and blur. Noise is added later, to each example."""
    picture = canvas.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.45:
        skin, inner = skin_colour(rng.random()), corners.mean(axis=0)
        tip = inner + rng.uniform(0.5, 0.9) * (corners[rng.integers(len(corners))] - inner)
        way = (tip - inner + rng.normal(0, 0.3 * width, 2)) * 9
        for finger in range(rng.choice([1, 1, 2, 4])):
            start = tip + finger * 0.3 * width * way[::-1] * (1, -1) / np.linalg.norm(way)
            ends, thick = (start.astype(int), (start + way).astype(int)), rng.uniform(0.25, 0.38)
            for share, light in ((1.15, 0.55), (1, 0.8), (0.7, 1)):
                cv2.line(picture, *ends, (skin * light).tolist(), round(share * thick * width) + 1)
    lit = cv2.resize(picture, (VIEW_PX,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32)
    if rng.random() < 0.4:
        places = np.dstack(np.meshgrid(*[np.arange(VIEW_PX)] * 2))
        away = np.linalg.norm(places - rng.normal(corners.mean(axis=0), 0.4 * width) / 2, axis=2)
        glare = np.exp(-((2 * away / (rng.uniform(0.12, 0.4) * width)) ** 2))
        lit += rng.uniform(0.4, 1) * glare[..., None] * (255 - lit)
    shade = 1 + rng.uniform(0, 0.15) * mottle(rng, (3, 3), (VIEW_PX, VIEW_PX))
    soft = cv2.GaussianBlur(lit * shade[..., None], (5, 5), *rng.uniform(0.2, 0.9, 1))
    return soft.clip(0, 255).astype(np.uint8)
