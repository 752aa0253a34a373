"""These tests ask for editions, taught cards and room cameras as the page does."""

import tomllib

import pytest

from engine.events import SetPlayers
from referee.errors import BadInput
from referee.games.tacocat.live.draft import TacoCatDraft
from referee.games.tacocat.live.taught_cards import TaughtCards
from referee.games.tacocat.table import table_from
from referee.web.requests import Refusal
from simulator.filming.pile_photo import pile_photo
from tests.tables import read_table

ZOO = {"name": "Zoo", "language": "de", "chant": ["Hund", "Kuh"], "cards": ["dog", "cow"]}
WHOLE = (0.15, 0.15, 0.85, 0.85)


def test_an_edition_is_saved_played_and_still_there_after_another_was_chosen(room, data_folder):
    with room.open(is_deaf=True):
        room.act("save_edition", **ZOO, specials={"Yeti": "knock"})
        room.act("table", edition="classic")
    with room.open(is_deaf=True):
        room.act("table", edition="Zoo")
        room.start()
        edition = room.session.game.state.setup.edition
    assert (edition.chant, edition.cards) == (("hund", "kuh"), ("dog", "cow"))
    (recording,) = (data_folder / "recordings").iterdir()
    table = read_table(recording / "table.toml")
    assert (table.setup.edition.specials["yeti"], table.language) == ("knock", "de")


def test_deleting_the_chosen_edition_goes_back_to_the_classic_one(room):
    with room.open(is_deaf=True):
        room.act("save_edition", **ZOO)
        room.act("delete_edition", name="Zoo")
        table = room.view()["table"]
    assert (table["edition"], "Zoo" in table["editions"]) == ("classic", False)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"name": " "}, "edition_name"),
        ({"name": "Classic"}, "edition_name"),
        ({"name": "../up"}, "edition_letters"),
        ({"chant": ["hund", "Hund"]}, "edition_chant"),
        ({"chant": ["hund", ""]}, "edition_chant"),
        ({"cards": ["dog", "panda"]}, "edition_cards"),
        ({"specials": {"dog": "knock"}}, "edition_cards"),
        ({"specials": {"yeti": "dance"}}, "bad_input"),
        ({"chant": "hund kuh"}, "bad_input"),
    ],
)
def test_an_edition_that_cannot_be_played_is_refused(room, data_folder, change, code):
    with room.open(is_deaf=True), pytest.raises(Refusal) as refusal:
        room.act("save_edition", **ZOO | change)
    assert refusal.value.code == code
    assert not (data_folder / "editions.toml").exists()


def test_cards_taught_on_the_page_go_into_the_game_and_its_recording(room, data_folder):
    taught_cards = TaughtCards(data_folder / "taught")
    assert taught_cards.teach("classic", "goat", pile_photo(0, top="goat", most_cards=1)[0], WHOLE)
    with room.open(is_deaf=True):
        room.start()
    (recording,) = (data_folder / "recordings").iterdir()
    assert [path.name for path in read_table(recording / "table.toml").taught.iterdir()] == ["goat"]
    assert "taught" not in tomllib.loads((data_folder / "table.toml").read_text())


def test_an_empty_table_teaches_nothing_and_a_card_can_be_forgotten(tmp_path):
    taught_cards, (picture, _) = TaughtCards(tmp_path / "taught"), pile_photo(0, most_cards=1)
    assert not taught_cards.teach("classic", "cat", picture * 0 + 100, WHOLE)
    for _ in range(8):
        taught_cards.teach("classic", "goat", picture, WHOLE)
    with pytest.raises(BadInput, match="forget it first"):
        taught_cards.teach("classic", "goat", picture, WHOLE)
    assert taught_cards.counts("classic") == {"goat": 8}
    taught_cards.forget("classic", "goat")
    assert (taught_cards.counts("classic"), taught_cards.thumbnail("classic", "goat")) == ({}, None)


@pytest.fixture
def two_cameras(tmp_path):
    seats = {"Ana": [0.0, 0.5], "Ben": [1.0, 0.5], "Cleo": [0.5, 0.0]}
    chests = {"Ana": [0.3, 0.5], "Cleo": [0.7, 0.5]}
    cameras = [{"pile": list(WHOLE), "seats": seats}, {"seats": chests}]
    return table_from(tmp_path, {"game": "tacocat", "players": list(seats), "camera": cameras})


@pytest.mark.parametrize("plugged_in", [1, 2])
def test_the_page_keeps_a_room_cameras_seats(two_cameras, plugged_in):
    assert TacoCatDraft.of(two_cameras).document(plugged_in) == two_cameras.document


def test_whoever_changes_places_is_no_longer_watched_at_the_old_one(two_cameras):
    seats = ((0.02, 0.5), (0.5, 0.0), (1.0, 0.5))
    change = SetPlayers(0, ("Ana", "Ben", "Cleo"), (1, 1, 1), seats, WHOLE)
    assert two_cameras.rearranged(change).cameras[1].seats == {"Ana": (0.3, 0.5)}
    assert TacoCatDraft.of(two_cameras).rearranged(change).chests == (((0.3, 0.5), None, None),)
