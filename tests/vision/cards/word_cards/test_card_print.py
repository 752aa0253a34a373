from dataclasses import replace

import cv2
import numpy as np
import pytest

from bench.taboo.parts import _cards as shipped_cards
from bench.taboo.sight import overlapped_rows, real_printed_rows
from simulator.artwork.taboo_cards import choose_design, taboo_card
from simulator.taboo.held_cards import CardBehind, HeldCardScene
from vision.cards.word_cards.card_print import read_card
from vision.cards.word_cards.card_watch import CardWatch
from vision.frame import Frame

SNOWMAN = ("snowman", "winter", "build", "carrot", "top hat", "cold")
CHEESE_BREAD = ("pão de queijo", "Minas", "forno", "café", "lanche", "maçã")
SIZE = (960, 540)


def spelt(card):
    return tuple(entry.casefold() for entry in card.entries)


@pytest.mark.parametrize(("turns", "entries"), [(1, SNOWMAN), (2, CHEESE_BREAD)])
def test_a_card_is_read_any_way_up(turns, entries):
    photo = np.ascontiguousarray(np.rot90(HeldCardScene(3, SIZE).photo(entries), turns))
    assert spelt(read_card(photo)) == tuple(entry.casefold() for entry in entries)


def test_a_mirrored_card_is_read():
    photo = cv2.flip(HeldCardScene(3, SIZE).photo(SNOWMAN), 1)
    assert spelt(read_card(photo)) == SNOWMAN


def test_the_upright_half_of_a_double_card_is_read():
    showing = HeldCardScene(3)
    showing.design = replace(showing.design, is_double=True)
    assert spelt(read_card(showing.photo(SNOWMAN, CHEESE_BREAD))) == SNOWMAN


@pytest.mark.parametrize(
    "seed",
    [29, 186, 146, 57, 152, 196],
    ids=["targets meet", "a fan", "a word beside", "a longer list", "both whole", "flush left"],
)
def test_two_overlapping_cards_are_never_merged_or_mistaken(seed):
    rows = dict(overlapped_rows([seed], shipped_cards(), with_misses=True))
    assert rows["  read wrongly"].startswith("0 of 1"), rows


@pytest.mark.parametrize("place", [(4, -3, 2), (0, -25, 0)], ids=["a stack", "its target shows"])
def test_the_top_card_is_read_if_it_hides_the_others_list(place):
    photo = HeldCardScene(3, SIZE).photo(SNOWMAN, beneath=CardBehind(CHEESE_BREAD, (), *place))
    assert spelt(read_card(photo)) == SNOWMAN


def test_a_room_with_writing_gives_no_card():
    assert read_card(HeldCardScene(3, SIZE).photo()) is None


def test_odd_arrays():
    assert read_card(np.zeros((0, 5, 3), np.uint8)) is None
    with pytest.raises(ValueError, match="BGR"):
        read_card(np.zeros((90, 90), np.uint8))


def test_other_games_cards_are_no_taboo_cards(real_data):
    [(_, read)] = real_printed_rows(real_data, every=70)
    assert read.startswith("0 of 2,")


def test_each_new_card_is_given_once():
    watch = CardWatch()
    film = HeldCardScene(3, SIZE).film([SNOWMAN, SNOWMAN, CHEESE_BREAD], seconds_each=2.4, fps=10)
    given = [(t // 2.4, card.target) for t, image in film if (card := watch.see(Frame(t, image)))]
    assert [(n, target.casefold()) for n, target in given] == [(0, "snowman"), (2, "pão de queijo")]
    assert watch.readings < 10


@pytest.mark.parametrize("is_beside", [False, True])
def test_a_card_is_read_in_place_of_the_last_one_or_beside_it(is_beside):
    watch, wall, given = CardWatch(), np.full((540, 960, 3), 150, np.uint8), []
    for number, entries in enumerate([SNOWMAN, CHEESE_BREAD]):
        face = cv2.resize(taboo_card(entries, choose_design(3))[..., :3], (200, 280))
        left = 150 + 450 * number * is_beside
        wall[100:380, left : left + 200] = face
        given += filter(None, (watch.see(Frame(3 * number + n / 10, wall)) for n in range(30)))
    assert [card.target.casefold() for card in given] == ["snowman", "pão de queijo"]


def test_a_bare_wall_is_never_read():
    watch, wall = CardWatch(), np.full((360, 640, 3), 180, np.uint8)
    assert not any(watch.see(Frame(n / 30, wall)) for n in range(30))
    assert watch.readings == 0
