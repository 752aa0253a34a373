import numpy as np
import pytest

from engine.taboo.cards import Card
from vision.cards.ocr import Line
from vision.cards.word_cards.alignment import is_in_line
from vision.cards.word_cards.card_layout import lay_out
from vision.cards.word_cards.card_watch import is_same_card
from vision.cards.word_cards.wording import Wording

WHITE, BLACK, PURPLE = np.full(3, 240.0), np.full(3, 20.0), np.array([130.0, 30, 100])
WORDS = ("winter", "build", "carrot", "cold", "hat")


def printed(text, y, size=20, ground=WHITE, ink=BLACK):
    line = Line((0, y), 0.8 * size * len(text), 1.8 * size, 0)
    return Wording(line, text, 1, 1, size, ground, ink)


def banded(text, y, size=30):
    return printed(text, y, size, PURPLE, WHITE)


def listed(words=WORDS):
    return [printed(word, 100 + 45 * row) for row, word in enumerate(words) if word]


@pytest.mark.parametrize(
    "column",
    [
        [banded("snow man", 20), *listed()],
        [printed("snow man", 40, size=30), *listed()],
        [banded("snow man", 20, size=17), *listed()],
        [banded("snow", -20), banded("man", 25), *listed()],
        [banded("TABOO", -30), banded("snow man", 20), *listed()],
        [banded("snow man", 0), printed("Don't say", 58), *listed()],
        [banded("snow man", 20), *listed(), printed("Party edition", 325, size=11)],
        [banded("snow man", 20), *listed(), printed("214", 325)],
        [banded("snow man", 20), *listed([f"• {word}" for word in WORDS])],
    ],
)
def test_other_print_is_left_out(column):
    assert lay_out(column).card == Card("snow man", WORDS)


@pytest.mark.parametrize("count", [2, 3, 8])
def test_a_list_may_be_short_or_long(count):
    words = (WORDS * 2)[:count]
    assert lay_out([banded("snowman", 20), *listed(words)]).card.forbidden == words


@pytest.mark.parametrize(
    "column",
    [
        [],
        listed(),
        [banded("Open", 20), *listed(["until late"])],
        [banded("Notice", 20), *listed(["please leave the room", "as you found it", "and go"])],
        [banded("snowman", 20), *listed(["winter", "build", None, "cold", "hat"])],
        [printed("battery", -60, size=21), printed("volume", -15, size=21), *listed()],
    ],
    ids=["nothing", "no target", "a sign", "prose", "a hidden word", "another card's last words"],
)
def test_what_is_no_whole_card_gives_none(column):
    assert lay_out(column) is None


def set_lines(spans, top):
    """Each span is a line's left and right end."""
    return [Line(((a + b) / 2, top + 45 * row), b - a, 36, 0) for row, (a, b) in enumerate(spans)]


CENTRED = [(-50, 50), (-90, 90), (-30, 30), (-70, 70)]
FLUSH = [(-150, -50), (-150, 30), (-150, -90), (-150, -10)]


@pytest.mark.parametrize(
    ("heading", "words", "is_one_card"),
    [
        ([(-120, 120)], CENTRED, True),
        ([(-120, 120), (-60, 60)], FLUSH, True),
        ([(-150, 100), (-150, 0)], FLUSH, True),
        ([(-120, 120)], [*CENTRED, (-20, 70)], True),  # A finger hides two letters.
        ([(-120, 260)], CENTRED, False),
        ([(-120, 120), (200, 300)], CENTRED, False),
        ([(-120, 120)], [*CENTRED, (170, 250)], False),
        ([(-300, 120)], FLUSH, False),
    ],
)
def test_a_second_cards_print_stands_out_of_line(heading, words, is_one_card):
    assert is_in_line(set_lines(heading, -20), set_lines(words, 100)) == is_one_card


def test_noughts_among_letters_are_letters():
    column = [banded("BAMB00", 20), *listed(["0pen", "007", "R2D2", "1900"])]
    assert lay_out(column).card == Card("BAMBOO", ("Open", "007", "R2D2", "1900"))


def test_a_misreading_is_the_same_card_but_a_kindred_card_is_not():
    card = Card("snowman", WORDS)
    assert is_same_card(card, Card("SN0WMAN", ("winter", "bulld", "carrot", "cold")))
    assert not is_same_card(card, Card("snow", ("winter", "white", "flake", "cold", "ice")))
    assert not is_same_card(card, Card("scarf", ("winter", "neck", "wool", "cold", "hat")))
