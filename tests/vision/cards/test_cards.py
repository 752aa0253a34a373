import cv2
import numpy as np
import pytest

from bench.sight.real_footage import count_named_strangers
from engine.tacocat import EDITIONS
from referee.games.tacocat.detectors import card_reader
from simulator.filming.pile_photo import pile_photo
from simulator.scripts.acts import CARD_NAMES


@pytest.fixture(scope="module")
def reader():
    return card_reader(EDITIONS["classic"])


@pytest.mark.parametrize(("seed", "name"), list(enumerate(CARD_NAMES)))
def test_the_top_card_of_a_pile_is_named(reader, seed, name):
    picture, _ = pile_photo(seed, top=name, card_width_px=160)
    assert reader.top_card(picture).card == name


@pytest.mark.parametrize(
    ("seed", "flaws"),
    [(423, ("blur", "glare")), (738, ()), (203, ("blur", "glare", "thumb"))],
    ids=["too blurred for the finder", "on a card that lies the same way", "with every flaw"],
)
def test_a_hard_pile(seed, flaws):
    picture, name = pile_photo(seed, deck=seed // 100, flaws=flaws)
    assert card_reader(EDITIONS["classic"]).top_card(picture).card == name


@pytest.mark.parametrize("name", ["taco", "goat", "narwhal"])
def test_a_mirrored_card_is_named_among_others_that_are_not(reader, name):
    picture, _ = pile_photo(CARD_NAMES.index(name), top=name, card_width_px=160)
    assert [reader.top_card(each).card for each in (picture[:, ::-1].copy(), picture)] == [name] * 2


def test_a_name_that_was_there_before_is_no_new_card(reader):
    picture, _ = pile_photo(0, top="goat", card_width_px=160)
    assert reader.new_card(picture, [picture]) is None
    assert reader.uncovered_card(picture).card == "goat"


@pytest.mark.parametrize("word", ["COAT", "CATS", "TACK", "CHESS", ""])
def test_a_near_word_is_no_card(reader, word):
    picture = np.full((300, 400, 3), 230, np.uint8)
    cv2.putText(picture, word, (60, 160), cv2.FONT_HERSHEY_DUPLEX, 1.5, (0, 0, 0), 3)
    assert reader.top_card(picture) is None


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2)])
def test_a_picture_of_any_shape(reader, shape):
    assert reader.top_card(np.zeros((*shape, 3), np.uint8)) is None


def test_real_cards_of_other_games_are_not_named(real_data):
    assert count_named_strangers(real_data, every=23) == (0, 6)
