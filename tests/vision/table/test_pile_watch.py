"""Playing cards are drawn here, so that nothing rests on the simulator's looks."""

import cv2
import numpy as np
import pytest

from vision.frame import Frame
from vision.table.pile.sighting import Top
from vision.table.pile.watch import PileWatch

SIDE, BOX = 480, (0.35, 0.35, 0.65, 0.65)
SIX = [(x, y) for x in (17, 45) for y in (19, 44, 69)]
FACES = {
    "six": (SIX, (40, 30, 200)),
    "eight": ([*SIX, (31, 31), (31, 57)], (40, 30, 200)),
    "two": ([(31, 19), (31, 69)], (20, 20, 20)),
    "red two": ([(31, 19), (31, 69)], (40, 30, 200)),
}


def cloth(is_checked):
    rows, columns = np.indices((SIDE, SIDE)) // 26 % 2
    shade = (rows + columns) / 2 if is_checked else np.full(rows.shape, 0.2)
    return (np.array([60, 110, 40]) + shade[..., None] * (130, 90, 150)).astype(np.uint8)


def with_cards(table, *cards):
    """Each card is a face, how far right of and below the box's middle it lies, and its turn."""
    picture = table.astype(np.float32)
    for name, x, y, degrees in cards:
        face, (pips, colour) = np.full((88, 62, 4), 235, np.uint8), FACES[name]
        face[..., 3] = 255
        cv2.rectangle(face, (0, 0), (61, 87), (170, 170, 170, 255))
        for pip in pips:
            cv2.circle(face, pip, 6, (*colour, 255), -1, cv2.LINE_AA)
        place = cv2.getRotationMatrix2D((31, 44), degrees, 1)
        place[:, 2] += (SIDE / 2 + x - 31, SIDE / 2 + y - 44)
        laid = cv2.warpAffine(face, place, (SIDE, SIDE)).astype(np.float32)
        picture = picture * (1 - laid[..., 3:] / 255) + laid[..., :3]
    return picture.astype(np.uint8)


def show(watch, pictures, start=0.0):
    """Each picture lies still for half a second. Returns all but sightings of the old card."""
    frames = (Frame(start + n / 2 + k / 10, p) for n, p in enumerate(pictures) for k in range(1, 6))
    return [each.top for each in map(watch.process, frames) if each and each.top is not Top.OLD]


@pytest.fixture(params=[False, True], ids=["plain", "checked"])
def table(request):
    return cloth(request.param)


TWO, SIX_ON_IT = ("two", -14, 6, 25), ("six", 4, -3, -10)


def after_two_cards(table, *pictures):
    watch = PileWatch(Frame(0, table), BOX)
    dealt = [with_cards(table, TWO), with_cards(table, TWO, SIX_ON_IT)]
    assert show(watch, dealt) == [Top.NEW, Top.NEW]
    return show(watch, pictures, start=1)


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ([TWO, SIX_ON_IT, ("two", 10, 8, 60)], [Top.NEW]),
        ([TWO, SIX_ON_IT, ("eight", *SIX_ON_IT[1:])], [Top.NEW]),
        ([TWO, SIX_ON_IT, ("six", 26, 12, 40)], [Top.TWIN]),
        ([("two", 16, 26, 25), ("six", 34, 17, -10)], []),
        ([("two", 0, 0, 80), ("six", 1, 1, 82)], []),
        ([TWO, ("six", 62, 10, -35)], []),
        ([TWO, SIX_ON_IT, ("eight", -92, -30, 0)], [Top.BESIDE]),
        ([], [Top.GONE]),
    ],
    ids=["another", "a like one", "twin", "pushed", "squared", "scattered", "beside", "gathered"],
)
def test_only_a_card_more_is_new(table, cards, expected):
    assert after_two_cards(table, with_cards(table, *cards)) == expected


def test_a_card_that_slid_off_and_is_put_back_is_not_new(table):
    off, back = (with_cards(table, TWO, each) for each in (("six", 62, 10, -35), ("six", 0, 0, 15)))
    assert after_two_cards(table, off, back) == []


def test_a_red_two_is_not_a_black_one(table):
    pictures = [with_cards(table, (name, 0, 0, 5)) for name in ("two", "red two")]
    assert show(PileWatch(Frame(0, table), BOX), pictures) == [Top.NEW, Top.NEW]


def test_a_film_may_begin_with_a_squared_pile():
    pictures = [with_cards(cloth(False), (name, 0, 0, 5)) for name in ("two", "red two", "two")]
    assert show(PileWatch(Frame(0, pictures[0]), BOX), pictures) == [Top.NEW, Top.NEW]


def a_cup(picture):
    return cv2.circle(picture.copy(), (244, 237), 48, (30, 30, 190), -1, cv2.LINE_AA)


def a_head(picture):
    return cv2.ellipse(picture.copy(), (240, 110), (110, 160), 0, 0, 360, (30, 40, 60), -1)


def a_finger(picture):
    return cv2.line(picture.copy(), (250, 250), (300, SIDE), (120, 150, 210), 14, cv2.LINE_AA)


def a_shadow(picture):
    shade = np.where(np.add(*np.indices((SIDE, SIDE))) < SIDE, 0.6, 1.0)
    return (picture * cv2.GaussianBlur(shade, (0, 0), 2)[..., None]).astype(np.uint8)


def a_lamp(picture):
    return (picture * (0.5, 0.7, 1.0)).astype(np.uint8)


@pytest.mark.parametrize("passing", [a_cup, a_head, a_finger, a_shadow, a_lamp])
def test_nothing_else_is_a_card_as_it_comes_or_goes(table, passing):
    pile = with_cards(table, TWO, SIX_ON_IT)
    assert set(after_two_cards(table, passing(pile), pile)) <= {Top.GONE}


def test_a_pile_is_followed_out_of_its_box_and_the_box_comes_back(table):
    watch, names = PileWatch(Frame(0, table), BOX), ["two", "six", "red two", "eight"] * 2
    cards = [(name, 20 * number, 0, 35 * number) for number, name in enumerate(names)]
    piles = [with_cards(table, *cards[:count]) for count in range(1, 9)]
    assert show(watch, piles) == [Top.NEW] * 8
    assert watch.middle[0] > BOX[2] * SIDE
    assert show(watch, [table], start=4) == [Top.GONE]
    assert watch.middle == pytest.approx((SIDE / 2, SIDE / 2))


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2)])
def test_a_picture_of_any_shape_shows_no_card(shape):
    dark, light = (np.full((*shape, 3), level, np.uint8) for level in (0, 200))
    assert show(PileWatch(Frame(0, dark), BOX), [light, dark]) == []


def test_a_hand_of_the_tables_colour_that_hides_the_top_card_is_no_face():
    table = np.full((SIDE, SIDE, 3), (40, 55, 90), np.uint8)
    pile = with_cards(table, TWO, SIX_ON_IT)
    covered = cv2.line(pile.copy(), (0, 0), (SIDE // 2, SIDE // 2), (42, 58, 96), 60)
    cv2.ellipse(covered, (SIDE // 2 + 4, SIDE // 2 - 3), (52, 62), 0, 0, 360, (42, 58, 96), -1)
    for x in range(SIDE // 2 - 14, SIDE // 2 + 30, 14):  # The gaps between fingers look like print.
        cv2.line(covered, (x, SIDE // 2 - 25), (x, SIDE // 2 + 30), (15, 20, 35), 3)
    assert after_two_cards(table, covered, pile) == []
