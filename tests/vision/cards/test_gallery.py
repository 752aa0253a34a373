"""These tests are of cards that are known by their pictures."""

import cv2
import numpy as np
import pytest

from bench.sight.cards import read_real_deck
from engine.tacocat import EDITIONS
from referee.cli.main import main
from referee.games.tacocat.detectors import card_reader
from simulator.filming.pile_photo import pile_photo
from vision.cards.card_edges import card_corners
from vision.cards.face import Face

TAUGHT = ("taco", "cat", "goat", "cheese")


def face_of(label, picture):
    return Face(label, picture, card_corners(picture))


def unprinted(seed, name, **options):
    return pile_photo(seed, top=name, deck=4, has_print=False, **options)[0]


@pytest.fixture(scope="module")
def reader():
    faces = [face_of(name, unprinted(seed, name, most_cards=1)) for seed, name in enumerate(TAUGHT)]
    return card_reader(EDITIONS["classic"], taught=faces)


@pytest.mark.parametrize(("seed", "name"), list(enumerate(TAUGHT, start=20)))
def test_a_card_without_print_is_named_on_a_pile_in_other_light_and_colours(reader, seed, name):
    assert reader.top_card(unprinted(seed, name, flaws=("thumb",))).card == name


def test_a_taught_card_is_named_in_a_mirrored_picture(reader):
    assert reader.top_card(cv2.flip(unprinted(22, "goat"), 1)).card == "goat"


def test_a_card_that_was_not_taught_is_not_the_nearest_one(reader):
    assert reader.top_card(unprinted(30, "groundhog", most_cards=1)) is None


def test_in_a_game_a_taught_card_counts_only_when_it_is_new(reader):
    pile = unprinted(21, "goat")
    assert reader.new_card(pile, [np.full_like(pile, 128)]).card == "goat"
    assert reader.new_card(pile, [pile]) is None
    assert reader.uncovered_card(pile).card == "goat"


@pytest.mark.parametrize("is_sure", [True, False])
def test_a_card_that_was_read_is_remembered_when_its_names_cannot_be(is_sure, monkeypatch):
    monkeypatch.setattr("vision.cards.printed.Reading.is_sure", is_sure)
    reader = card_reader(EDITIONS["classic"])
    nameless = unprinted(21, "goat", most_cards=1)
    assert reader.top_card(nameless) is None
    assert reader.top_card(pile_photo(1, top="goat", deck=4, most_cards=1)[0]).card == "goat"
    assert reader.top_card(nameless).card == "goat"


def test_a_likeness_to_a_later_picture_is_better_than_no_answer(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("vision.cards.gallery.Match.is_sure", False)
    paths = [str(tmp_path / name) for name in ("nameless.png", "printed.png")]
    cv2.imwrite(paths[0], unprinted(21, "goat", most_cards=1))
    cv2.imwrite(paths[1], pile_photo(1, top="goat", deck=4, most_cards=1)[0])
    assert main(["cards", *paths]) == 0
    assert capsys.readouterr().out.splitlines() == [f"{path}: goat" for path in paths]


def numbered(colour, number, angle=0):
    table = np.full((300, 300, 3), 90, np.uint8)
    cv2.rectangle(table, (95, 70), (205, 230), (245, 245, 245), -1)
    cv2.rectangle(table, (102, 77), (198, 223), colour, -1)
    cv2.ellipse(table, ((150, 150), (70, 140), 25), (245, 245, 245), -1)
    cv2.putText(table, number, (128, 172), cv2.FONT_HERSHEY_DUPLEX, 2.2, colour, 5)
    turn = cv2.getRotationMatrix2D((150, 150), angle, 1)
    return cv2.warpAffine(table, turn, (300, 300), borderMode=cv2.BORDER_REPLICATE)


def test_colour_decides_only_between_cards_that_differ_in_nothing_else():
    red, blue, green = (40, 40, 200), (200, 90, 30), (50, 160, 40)
    cards = {"r4": (red, "4"), "b4": (blue, "4"), "r7": (red, "7"), "r2": (red, "2")}
    faces = [face_of(label, numbered(*card)) for label, card in cards.items()]
    reader = card_reader(EDITIONS["classic"], taught=faces)
    shown = [(red, "4"), (blue, "4"), (green, "7"), (red, "X")]
    readings = [reader.top_card(numbered(*card, angle=130)) for card in shown]
    assert [reading and reading.card for reading in readings] == ["r4", "b4", "r7", None]


@pytest.mark.parametrize("deck", ["dodelido", "uno"])
def test_real_cards(real_data, deck):
    truths, said = zip(*read_real_deck(real_data / "cards" / deck, every=7), strict=True)
    assert said == truths
