"""Each of these files was once read wrongly."""

from pathlib import Path

import pytest

from tests.referee.games.taboo.decks.reading import read, refusal


def case(name):
    return (Path(__file__).with_name("cases") / name).read_bytes()


def test_a_dash_before_digits_is_a_bullet():
    assert read(case("dash-before-digits.txt"))[0] == [
        ["clock", "time", "12", "hands", "tick"],
        ["river", "water", "bank", "flow", "boat"],
        ["disco", "dance", "1970s", "ball", "club"],
    ]


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("numbered-vi.csv", 20, "người tuyết,lạnh,trắng,nóng"),
        ("numbered-pt.csv", 20, "người tuyết,lạnh,trắng,nóng"),
        ("first-card.csv", 4, "answer,question,solution,key,clue,hint"),
        ("hyphens.txt", 4, "kettle,boil,tea,water,steam,spout"),
        ("comment.js", 4, "GIRAFA,pescoço,alto,manchas"),
        ("preamble.js", 3, "kettle,boil,tea,water"),
        ("polish-1250.csv", 3, "bałwan,śnieg,zima,marchewka"),
        ("vietnamese-1258.csv", 3, "người tuyết,mùa đông,cà rốt,lạnh"),
    ],
)
def test_it_gives_even_cards_of_plain_words(name, count, first):
    cards, _ = read(case(name), name)
    assert cards[0] == first.split(",")
    assert [len(card) for card in cards] == [len(cards[0])] * count
    assert all(entry.replace(" ", "").isalpha() for card in cards for entry in card)


def test_two_lists_are_named():
    assert '"related_word" and "related_word_stem"' in refusal(case("stems.json"))


def test_lost_letters_are_named():
    assert "letters were lost in saving" in refusal(case("letters-lost.csv"))
