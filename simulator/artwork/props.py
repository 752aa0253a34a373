"""Cups, bowls and heads are drawn as stacks of level slices, which perspective makes solid."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulator.common.arrays import Floats

SIDE_PX = 192
CHILD_HEAD_RADIUS_M = 0.075
# Blue, green, red.
DRINKS = ((20, 30, 55), (40, 160, 240), (225, 232, 236), (45, 35, 150), (60, 170, 205))
SNACKS = ((90, 195, 235), (190, 230, 245), (60, 110, 170), (70, 170, 110), (40, 50, 190))
HAIR = ((22, 20, 20), (30, 42, 62), (50, 80, 125), (110, 165, 200), (170, 170, 172), (40, 75, 160))
_AHEAD, _ASIDE = np.meshgrid(*[np.linspace(-1, 1, SIDE_PX)] * 2)
_RADIUS = np.hypot(_AHEAD, _ASIDE)


@dataclass(frozen=True)
class Slice:
    """A slice is a square picture of premultiplied BGRA, whose right is the prop's ahead."""

    picture: Floats
    half_width_m: float
    up_m: float
    ahead_m: float = 0.0


def cup_slices(rng: np.random.Generator) -> list[Slice]:
    """Returns a clear glass or a mug, with a drink in it."""
    radius_m, height_m = rng.uniform(0.033, 0.043), rng.uniform(0.08, 0.12)
    is_glass = rng.random() < 0.6
    wall = np.full(3, 225.0) if is_glass else rng.uniform(30, 240, 3)
    drink, level = np.array(DRINKS[rng.integers(len(DRINKS))]), rng.uniform(0.3, 0.8)
    slices = [_shadow(radius_m)]
    for share in np.linspace(0, 1, 12):
        picture = _disc(wall * (0.75 + 0.25 * share), 0.22 if is_glass else 1, hollow=0.72)
        if share < level:
            picture = _over(_disc(drink, 0.6 if is_glass else 1, size=0.9), picture)
        slices.append(Slice(picture, radius_m * (0.85 + 0.15 * share), share * height_m))
    return [*slices, Slice(_disc(wall, 0.85, hollow=0.9), radius_m, height_m)]


def bowl_slices(rng: np.random.Generator) -> list[Slice]:
    radius_m, glaze = rng.uniform(0.055, 0.08), rng.uniform(60, 245, 3)
    colour, heap = np.array(SNACKS[rng.integers(len(SNACKS))]), _disc(0.6 * glaze, 1)
    for _ in range(70):
        x, y = SIDE_PX / 2 * (1 + rng.uniform(-0.58, 0.58, 2))
        piece = ((x, y), tuple(rng.uniform(14, 36, 2)), rng.uniform(0, 180))
        cv2.ellipse(heap, piece, (*(colour * rng.uniform(0.65, 1.05)), 255), cv2.FILLED)
    return [
        _shadow(radius_m),
        Slice(_disc(0.7 * glaze, 1), 0.85 * radius_m, 0.015),
        Slice(heap, 0.95 * radius_m, 0.03),
        Slice(_disc(glaze, 1, hollow=0.84), radius_m, 0.04),
    ]


def head_slices(
    skin: Floats, shirt: Floats, radius_m: float, rng: np.random.Generator
) -> list[Slice]:
    """Returns a bowed head from above: the back, the forehead and nose, and the hair."""
    back = _oval(shirt, 1, 0.62)
    back[..., :3] *= (1 + 0.08 * np.sin(9 * _ASIDE + 4 * np.sin(5 * _AHEAD)))[..., None]
    face = _over(_oval(skin, 0.88, 0.72), _oval(0.9 * skin, 1, 0.2))
    hair = _oval(np.array(HAIR[rng.integers(len(HAIR))]), 1, 0.85)
    from_crown = np.arctan2(_ASIDE, _AHEAD + 0.35) + 0.5 * _RADIUS
    strands = np.interp(from_crown, np.linspace(-4, 4, 400), rng.normal(1, 0.14, 400))
    hair[..., :3] *= strands[..., None]
    return [
        Slice(back, 3.2 * radius_m, -0.06, -3.5 * radius_m),
        Slice(face, 1.1 * radius_m, -0.03, 0.15 * radius_m),
        Slice(hair, 1.1 * radius_m, 0, -0.1 * radius_m),
    ]


def child_slices(skin: Floats, shirt: Floats, rng: np.random.Generator) -> list[Slice]:
    """Returns a child's back, shoulders and head, round the point between the shoulders."""
    back, *head = head_slices(skin, shirt, CHILD_HEAD_RADIUS_M, rng)
    return [
        replace(back, up_m=0, ahead_m=-0.22),
        Slice(_oval(shirt, 0.5, 1), 0.21, 0.02, -0.02),
        *(replace(each, up_m=each.up_m + 0.12, ahead_m=each.ahead_m - 0.05) for each in head),
    ]


def _shadow(radius_m: float) -> Slice:
    return Slice(_coloured(np.zeros(3), 0.45 * np.clip(3 * (1 - _RADIUS), 0, 1)), 1.3 * radius_m, 0)


def _disc(colour: Floats, opacity: float, size: float = 1, hollow: float = -1) -> Floats:
    return _coloured(colour, opacity * _inside(_RADIUS / size) * (hollow < _RADIUS))


def _oval(colour: Floats, length: float, width: float) -> Floats:
    """Returns a solid that is darker where it curves away."""
    radius = np.hypot(_AHEAD / length, _ASIDE / width)
    picture = _coloured(colour, _inside(radius))
    picture[..., :3] *= (0.6 + 0.4 * np.sqrt(np.clip(1 - radius**2, 0, 1)))[..., None]
    return picture


def _inside(radius: Floats) -> Floats:
    return np.asarray(np.clip((0.99 - radius) * SIDE_PX / 4, 0, 1))


def _coloured(colour: Floats, cover: Floats) -> Floats:
    return np.asarray(cover[..., None] * np.append(colour, 255))


def _over(top: Floats, bottom: Floats) -> Floats:
    return np.asarray(top + bottom * (1 - top[..., 3:] / 255))
