import cmath
import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from engine.events import Flip, Slap
from referee.games.registry import GAMES
from referee.games.tacocat.detectors import card_reader
from referee.media.file import open_media
from referee.pipeline.source import open_source
from tests.referee.live.running import DEMO
from vision.frame import Frame
from vision.setup.advice import advise
from vision.setup.new_cards import NewCardFinder
from vision.setup.practice import Practice, Progress, Proposal
from vision.setup.seating import SeatingDoubt, Trouble
from vision.table.watcher import TableWatcher

PILE = (0.4, 0.32, 0.6, 0.68)
NO_READER = SimpleNamespace(new_card=lambda *_: None)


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
    assert found.cards_read == found.cards_seen >= 2
    assert advise(frame.image, 30, found.pile, found) == []


def painted(cards, rng, step, flicker=0.04):
    """Each card is its left, top and the seed of its print. A sleeve lies beside them."""
    table = np.full((270, 480, 3), 150.0)
    table[200:240, :150] = 40 if step else 150
    for left, top, seed in cards:
        table[top - 1 : top + 57, left - 1 : left + 41] = 110
        table[top : top + 56, left : left + 40] = (205, 190, 200)
        for x, y in np.random.default_rng(seed).integers((6, 8), (28, 42), (5, 2)):
            table[top + y : top + y + 6, left + x : left + x + 6] = 60
    table *= 1 + flicker * np.sin(np.arange(270) / 30 + 2 * step)[:, None, None]
    return Frame(0.2 * step, rng.normal(table, 3).clip(0, 255).astype(np.uint8))


def test_a_pale_card_is_found_under_flicker_and_a_sleeve_is_not():
    rng = np.random.default_rng(0)
    finder = NewCardFinder(painted([], rng, 0))
    found = [finder.find(painted([(200, 100, 1)], rng, n, 0.15), [], True) for n in range(1, 5)]
    cards = [(card.centre, card.size, 10 * finder.came_at(card)) for card in found if card]
    assert cards == [pytest.approx((220 + 128j, 48, 2), abs=1.9)] * max(len(cards), 1)


@pytest.mark.parametrize(
    ("later", "flips"),
    [([(212, 108, 1)], 1), ([(200, 100, 1), (212, 108, 1)], 2), ([(200, 100, 2)], 2)],
    ids=["pushed", "twin", "square on top"],
)
def test_a_new_face_takes_a_turn_though_no_arm_was_seen(later, flips):
    practice, rng = Practice(4, NO_READER), np.random.default_rng(0)
    practice.process(painted([], rng, 0))
    for step in range(1, 14):
        practice.process(painted([(200, 100, 1)] if step < 6 else later, rng, step))
    assert practice.progress == Progress(flips, True, SeatingDoubt(Trouble.NO_ARM, (flips - 1,)))


def practised_on(path, since=0, change=lambda image: image):
    practice = Practice(3, NO_READER)
    for frame in open_media(path).frames():
        if frame.t >= since:
            practice.process(Frame(frame.t, np.ascontiguousarray(change(frame.image))))
        if practice.is_done:
            break
    return practice


@pytest.mark.parametrize("is_turned", [False, True], ids=["from bare", "turned, on a pile"])
def test_the_real_pile_is_found_and_its_one_dealer_is_not_three_players(real_data, is_turned):
    clip = real_data / "video" / "pile" / "pile_first15s.mp4"
    practice = practised_on(clip, 9.2, change=np.rot90) if is_turned else practised_on(clip)
    left, top, right, bottom = practice.proposal.pile
    x, y = (left + right) / 2, (top + bottom) / 2
    assert ((1 - y, x) if is_turned else (x, y)) == pytest.approx((0.27, 0.73), abs=0.06)
    assert practice.progress.doubt == SeatingDoubt(Trouble.TOO_FEW)
    assert practice.proposal.seats == (None,) * 3


def test_a_real_board_game_has_no_pile(real_data):
    practice = practised_on(real_data / "video" / "hands" / "ludo_entering.mp4")
    assert (practice.proposal, practice.progress) == (None, Progress())


@pytest.mark.parametrize(
    ("level", "fps", "pile", "practice", "codes"),
    [
        (150, 29.7, PILE, None, []),
        (30, 15, PILE, None, ["dark", "slow"]),
        (255, 7.5, None, None, ["glare", "too_slow"]),
        (150, 30, (0.46, 0.43, 0.54, 0.57), None, ["small_card"]),
        (150, 30, (0.4, 0.0, 0.6, 0.36), None, ["cramped"]),
        (150, 30, PILE, Proposal(PILE, ((0, 0),) * 3, 100, 3, 1), ["unreadable"]),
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
