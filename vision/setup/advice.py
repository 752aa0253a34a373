"""This module says when the light, the frame rate or the view of the card is not enough."""

import math
from dataclasses import dataclass

import numpy as np

from vision.frame import Box, Image
from vision.setup.practice import Proposal
from vision.setup.thresholds import PILE_IN_CARD_WIDTHS

# A little under what docs/accuracy.md was measured with: 30 fps, 15 fps, and cards of 80 px.
FULL_RATE_FPS, LEAST_FPS, LEAST_CARD_PX = 24, 12, 70
# In degrees. Simulated views at 45 were measured as 40 to 42, and those at 60 as 50 to 65.
MOST_SLANT = 48
_DARKEST_LEVEL = 60  # of the brightest hundredth of the picture, out of 255. A card is brighter
_BURNT_LEVEL, _MOST_BURNT_SHARE = 250, 0.4
_NEAREST_EDGE_SPANS = 1.8  # a hand's length from the pile's middle
_LEAST_READ_SHARE, _FLIPS_TO_TELL = 0.5, 2
_EVERY_PX = 8

CODES = ("dark", "glare", "slow", "too_slow", "too_low", "small_card", "unreadable", "cramped")


@dataclass(frozen=True)
class Advice:
    """`code` is one of CODES. `measured` is in its own unit, and `needed` is what would do."""

    code: str
    measured: int = 0
    needed: int = 0


def advise(
    image: Image, fps: float | None, pile: Box | None = None, practice: Proposal | None = None
) -> list[Advice]:
    advice = []
    levels = image[::_EVERY_PX, ::_EVERY_PX]
    if np.quantile(levels.max(axis=2), 0.99) < _DARKEST_LEVEL:
        advice.append(Advice("dark"))
    if np.mean(levels.min(axis=2) >= _BURNT_LEVEL) > _MOST_BURNT_SHARE:
        advice.append(Advice("glare"))
    if fps is not None and round(fps) < FULL_RATE_FPS:
        advice.append(Advice("slow" if round(fps) >= LEAST_FPS else "too_slow", round(fps), 30))
    return advice + ([] if pile is None else _about_the_pile(image, pile, practice))


def _about_the_pile(image: Image, pile: Box, practice: Proposal | None) -> list[Advice]:
    size = np.array(image.shape[1::-1])
    corners = np.reshape(pile, (2, 2)) * size
    side, middle = math.sqrt(np.prod(corners[1] - corners[0])), corners.mean(axis=0)
    card_px = practice.card_px if practice else round(side / PILE_IN_CARD_WIDTHS)
    flips = practice.cards_seen if practice else 0
    advice = []
    # A slant also makes a card look small, and to come closer at the same height would not do.
    if practice and practice.slant > MOST_SLANT:
        advice.append(Advice("too_low", practice.slant, MOST_SLANT))
    elif card_px < LEAST_CARD_PX:
        advice.append(Advice("small_card", card_px, LEAST_CARD_PX))
    if practice and flips >= _FLIPS_TO_TELL and practice.cards_read < _LEAST_READ_SHARE * flips:
        advice.append(Advice("unreadable", practice.cards_read, flips))
    if min(*middle, *(size - middle)) < _NEAREST_EDGE_SPANS * side / 2:
        advice.append(Advice("cramped"))
    return advice
