import contextlib
import json
import random
from argparse import Namespace

import pytest

from bench.taboo.decks import differences, expected_decks
from referee.errors import BadInput
from referee.games.taboo import deck_command
from referee.games.taboo.decks import (
    LANGUAGES,
    MOST_BYTES,
    SIDES,
    parse_deck,
    read_deck,
    shipped_deck,
)
from tests.referee.games.taboo.decks.reading import DECK, read, refusal, written

TEXT = written("{0},{1},{2},{3}", "Ours\n\n")


def test_the_command_prints_cards_that_read_back(tmp_path, capsys):
    path = tmp_path / "deck.csv"
    path.write_bytes(TEXT.encode())
    deck_command.run(Namespace(file=path, json=True))
    out, err = capsys.readouterr()
    assert json.loads(out.splitlines()[0]) == {"target": "apple", "forbidden": DECK[0][1:]}
    assert read(out) == (DECK, "")
    assert f"Warning: {path}: row 1" in err
    deck_command.run(Namespace(file=path, json=False))
    out, err = capsys.readouterr()
    assert read(out) == (DECK, "")
    assert "3 cards." in err


def test_a_missing_file_and_a_folder(tmp_path):
    for path, cause in ((tmp_path / "none.csv", "no such file"), (tmp_path, "folder")):
        with pytest.raises(BadInput, match=cause):
            read_deck(path, print)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"%PDF-1.7 a,b,c", "a PDF"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
        (lambda: b"<!DOCTYPE html>\n<p>a, b, c</p>", "web page"),
        (lambda: random.Random(0).randbytes(3000), "not text"),
        (lambda: bytes(100), "not text"),
        (lambda: "a,b,c".encode("utf-16")[:-1], "cut short"),
        (lambda: b"a" * (MOST_BYTES + 1), "over 10 MB"),
        (lambda: b"\n" * 600_000, "500,000 lines"),
        (lambda: b"a," * 2_000_000, "1,000,000 cells"),
        (lambda: b"a,b\n" * 200_000, "50,000 cards"),
    ],
)
def test_files_that_are_no_deck(make, cause):
    assert cause in refusal(make())


def test_a_mangled_deck_is_read_or_refused_but_never_crashes():
    chance = random.Random(0)
    pieces = [*',;|\t\n\n"[]{}:#-* 1', "word", "taboo", "sep=", "null", '"word":', "é"]
    seeds = [TEXT, written("{0}\n- {1}\n"), json.dumps({"a": DECK, "b": {"word": "c", "t": ["d"]}})]
    read_count = 0
    for _ in range(1000):
        text = chance.choice(seeds)
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice((0, 1, 9)) :]
        with contextlib.suppress(BadInput):
            assert all(all(card.entries) for card in parse_deck(text.encode(), "x", str))
            read_count += 1
    assert read_count > 300


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_shipped_decks(language):
    sides = [shipped_deck(language, side) for side in SIDES]
    cards = [card for side in sides for card in side]
    assert [len(side) for side in sides] == [500, 500]
    assert {len(card.forbidden) for card in cards} == {5}
    assert len({card.target.casefold() for card in cards}) == len(cards)


def test_a_deck_that_is_not_shipped():
    with pytest.raises(BadInput, match="en or pt"):
        shipped_deck("de", "green")


def test_public_decks(real_data):
    faults = {each["file"]: differences(real_data, each) for each in expected_decks(real_data)}
    assert faults
    assert not any(faults.values()), faults
