import numpy as np

from simulator.artwork.tacocat_cards import card_picture
from simulator.filming.pile_photo import pile_photo
from simulator.scripts.acts import CARD_NAMES


def test_every_name_style_and_ground_gives_another_picture():
    choices = [(name, seed, ground) for name in CARD_NAMES for seed in (1, 2) for ground in (0, 1)]
    assert len({card_picture(*choice).tobytes() for choice in choices}) == len(choices)


def test_the_name_is_printed_again_upside_down():
    card = card_picture("goat", 1)
    top, bottom = card[:110, :, :3], np.rot90(card, 2)[:110, :, :3]
    ink = top.max(axis=2) < 60
    assert ink.sum() > 500
    assert np.array_equal(ink, bottom.max(axis=2) < 60)


def test_a_pile_photo_shows_the_card_that_it_names():
    cat, cat_name = pile_photo(4, top="cat", card_width_px=100)
    gorilla, gorilla_name = pile_photo(4, top="gorilla", card_width_px=100)
    assert (cat_name, gorilla_name) == ("cat", "gorilla")
    assert (np.abs(cat.astype(int) - gorilla).max(axis=2) > 40).sum() > 1000
