from dataclasses import replace

import numpy as np
import pytest

from simulator.optics.camera import choose_camera
from vision.setup.advice import advise
from vision.setup.practice import Proposal
from vision.setup.slant import slant_of

CARD_M = np.array([-1 - 1.4j, 1 - 1.4j, 1 + 1.4j, -1 + 1.4j]) * 0.063 / 2
PILE = (0.35, 0.42, 0.65, 0.58)


def outlines(degrees, seed):
    """Four cards lie every way on a pile, and their corners are found to about a pixel."""
    rng = np.random.default_rng(seed)
    camera = replace(choose_camera(seed), tilt=np.radians(degrees), pile_at=(0.5, 0.5))
    cards = CARD_M * np.exp(1j * rng.uniform(0, np.pi, (4, 1)))
    seen = camera.project(np.stack([cards.real, cards.imag, 0 * cards.real], axis=-1))
    return list(seen + rng.normal(0, 0.7, seen.shape))


@pytest.mark.parametrize(("degrees", "within"), [(0, 18), (30, 6), (45, 4), (60, 4), (70, 4)])
def test_the_cards_shapes_show_the_slant_from_any_side(degrees, within):
    slants = [slant_of(outlines(degrees, seed)) for seed in range(10)]
    assert slants == pytest.approx([degrees] * 10, abs=within)


def test_one_bad_outline_does_not_make_a_high_camera_low():
    sliver = np.array([(0, 0), (200, 0), (260, 40), (60, 40)])
    assert slant_of([*outlines(10, 1), sliver]) < 25


def test_cards_that_all_lie_one_way_under_the_camera_show_no_slant():
    assert slant_of([np.array([(0, 0), (140, 0), (140, 100), (0, 100)])] * 3) == 0


@pytest.mark.parametrize(
    ("slant", "card_px", "codes"),
    [(45, 90, []), (55, 90, ["too_low"]), (55, 60, ["too_low"]), (30, 60, ["small_card"])],
)
def test_a_low_camera_is_to_be_raised_and_not_brought_closer(slant, card_px, codes):
    upright = np.full((1280, 720, 3), 150, np.uint8)
    found = Proposal(PILE, ((0, 0),) * 3, card_px, 3, 3, slant)
    assert [each.code for each in advise(upright, 30, PILE, found)] == codes
