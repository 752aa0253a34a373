import cmath
import math
from dataclasses import replace

import numpy as np
import pytest

from engine.events import Flip, Slap
from referee.games.registry import GAMES
from referee.games.tacocat.detectors import card_reader
from referee.pipeline.source import open_source
from tests.referee.live.running import DEMO
from vision.frame import Frame
from vision.setup.advice import advise
from vision.setup.new_cards import NewCardFinder
from vision.setup.practice import Practice, Proposal
from vision.table.watcher import TableWatcher

PILE = (0.4, 0.32, 0.6, 0.68)


@pytest.fixture(scope="module")
def demo():
    return open_source(GAMES, DEMO, None, pytest.fail)


def middle(box):
    return complex((box[0] + box[2]) * 640, (box[1] + box[3]) * 360)


def test_a_round_of_flips_shows_the_pile_and_the_seats(demo):
    practice, (marked,) = Practice(3, card_reader(demo.table.setup.edition)), demo.table.cameras
    for frame in demo.picture.frames():
        practice.process(frame)
        if practice.is_done:
            break
    found = practice.proposal
    assert abs(middle(found.pile) - middle(marked.pile)) < found.card_px / 3
    for own, true in zip(found.seats, marked.seats.values(), strict=True):
        ways = [complex(1280 * x, 720 * y) - middle(marked.pile) for x, y in (own, true)]
        assert abs(cmath.phase(ways[0] / ways[1])) < math.radians(25)
    assert (found.cards_read, advise(frame.image, 30, found.pile, found)) == (3, [])


@pytest.mark.parametrize("noise", [0, 5])
def test_a_pale_card_is_found_under_flicker_and_a_sleeve_is_not(noise):
    finder, rng = NewCardFinder(), np.random.default_rng(0)
    for step in range(4):
        table = np.full((270, 480, 3), 170.0)
        if step:
            table[100:156, 200:240] = (205, 190, 200)
            table[200:240, :150] = 40
        table *= 1 + 0.15 * np.sin(np.arange(270) / 30 + 2 * step)[:, None, None]
        image = rng.normal(table, noise).clip(0, 255).astype(np.uint8)
        found = finder.process(Frame(0.2 * step, image))
    (card,) = found
    assert (card.centre, card.width_px) == pytest.approx((220 + 128j, 40), abs=3)


@pytest.mark.parametrize(
    ("level", "fps", "pile", "practice", "codes"),
    [
        (150, 29.7, PILE, None, []),
        (30, 15, PILE, None, ["dark", "slow"]),
        (255, 7.5, None, None, ["glare", "too_slow"]),
        (150, 30, (0.46, 0.43, 0.54, 0.57), None, ["small_card"]),
        (150, 30, (0.4, 0.0, 0.6, 0.36), None, ["cramped"]),
        (150, 30, PILE, Proposal(PILE, ((0, 0),) * 3, 100, 1), ["unreadable"]),
    ],
)
def test_advice_names_what_is_not_enough(level, fps, pile, practice, codes):
    image = np.full((720, 1280, 3), level, np.uint8)
    assert [each.code for each in advise(image, fps, pile, practice)] == codes


def test_a_camera_that_reads_no_cards_still_counts_flips_and_times_slaps(demo):
    camera = replace(demo.table.cameras[0], reads_cards=False)
    watcher, events = TableWatcher(camera, camera.pile, object()), []
    for frame in demo.picture.frames():
        events += watcher.process(frame)
        if frame.t > 5:
            break
    assert [each.card for each in events if isinstance(each, Flip)] == [None] * 3
    slaps = sorted((each for each in events if isinstance(each, Slap)), key=lambda slap: slap.t)
    assert [slap.player for slap in slaps] == ["Ana", "Cleo", "Ben"]
