"""Editions, taught cards, chants, voices and decks are lost only when the user says so."""

import copy
import json

import numpy as np
import pytest

from audio.samples import as_wav
from engine.tacocat import EDITIONS
from referee.errors import BadInput
from referee.games.taboo.web.actions import take_deck
from referee.games.tacocat.live.enrolled_chants import EnrolledChants
from referee.web.requests import Refusal
from tests.referee.faults.full_disk import room_for
from tests.referee.live.taboo_toys import DECK, TEAMS
from tests.referee.storage.stored_games import link

ZOO = {"name": "Zoo", "chant": ["hund", "kuh"], "cards": ["dog", "cow"]}
TAKE = np.linspace(-0.5, 0.5, 8000, dtype=np.float32)
CLASSIC = EDITIONS["classic"]


def put(path, data=b"data"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))


@pytest.mark.parametrize("name", ["Zoo", "zoo"])
def test_a_new_edition_does_not_replace_one_of_its_name(room, name):
    with room.open(is_deaf=True):
        room.act("save_edition", **ZOO)
        room.act("table", edition="classic")
        with pytest.raises(Refusal) as refusal:
            room.act("save_edition", name=name, chant=["a", "b"])
        assert room.view()["table"]["editions"]["Zoo"] == ("hund", "kuh")
    assert refusal.value.code == "edition_taken"


def test_the_chosen_edition_is_changed_unless_another_referee_has_changed_it(room):
    other = copy.copy(room)
    with room.open(is_deaf=True):
        room.act("save_edition", **ZOO)
        with other.open(is_deaf=True):
            other.act("save_edition", **ZOO | {"chant": ["wau", "muh"]})
            other.act("save_edition", name="Farm", chant=["a", "b"])
        with pytest.raises(Refusal):
            room.act("save_edition", **ZOO)
        room.act("save_edition", name="Sea", chant=["c", "d"])
    with room.open(is_deaf=True):
        own = {name: edition.chant for name, edition in room.session.editions.own.items()}
    assert own == {"Zoo": ("wau", "muh"), "Farm": ("a", "b"), "Sea": ("c", "d")}


def test_a_renamed_edition_keeps_its_cards_and_its_chant(room, data_folder):
    for name in ("taught/Zoo/dog/1.png", "enrolled/Zoo/hund/1.wav", "enrolled/Zoo/kuh/1.wav"):
        put(data_folder / name)
    with room.open(is_deaf=True):
        room.act("save_edition", **ZOO)
        room.act("save_edition", **ZOO | {"name": "Farm"})
        view = room.view()
    assert (view["deck"]["name"], view["chant"]["is_taught"]) == ("Farm", True)
    assert view["deck"]["taught"][0] == {"card": "dog", "pictures": 1}


def test_a_faulty_edition_and_comments_stay_beside_the_others(room, data_folder):
    good = '[[edition]]\nname = "Zoo"  # Ours\nchant = ["a", "b"]\n'
    text = f'# Editions\n{good}[[edition]]\nname = "Odd"\nchant = 3\n'
    file = put(data_folder / "editions.toml", text.encode())
    with room.open(is_deaf=True):
        room.act("save_edition", name="Sea", chant=["c", "d"])
        assert list(room.session.editions.own) == ["Zoo", "Sea"]
        room.act("delete_edition", name="Sea")
    assert (file.read_text().strip(), "edition 2" in room.warnings[0]) == (text.strip(), True)


def test_an_edition_that_was_typed_with_no_name_is_changed_and_deleted(room, data_folder):
    file = put(data_folder / "editions.toml", b'[[edition]]\nchant = ["a", "b"]\n')
    with room.open(is_deaf=True):
        room.act("table", edition="ours")
        room.act("save_edition", name="ours", chant=["c", "d"])
        assert file.read_text().count("[[edition]]") == 1
        put(file, b'[[edition]]\nchant = ["a", "b"]\n')
        room.act("delete_edition", name="ours")
        assert room.session.editions.own == {}


def test_forgetting_a_card_leaves_the_users_photograph(room, data_folder):
    folder = put(data_folder / "taught/classic/goat/1.png").parent
    put(folder / "ours.jpg")
    with room.open(is_deaf=True), pytest.raises(Refusal, match=r"ours\.jpg"):
        room.act("forget", card="goat")
    assert files(folder) == ["ours.jpg"]


@pytest.mark.parametrize("linked", ["taught", "taught/classic", "taught/classic/goat"])
def test_forgetting_follows_no_link(room, data_folder, tmp_path, linked):
    picture = put(tmp_path / "mine/taught/classic/goat/1.png")
    (data_folder / linked).parent.mkdir(parents=True, exist_ok=True)
    link(data_folder / linked, tmp_path / "mine" / linked)
    with room.open(is_deaf=True), pytest.raises(Refusal, match="is a link"):
        room.act("forget", card="goat")
    assert picture.exists()


def test_a_chant_is_replaced_whole_or_not_at_all(data_folder):
    chants = EnrolledChants(data_folder / "enrolled")
    folder = chants.folder_of(CLASSIC)
    chants.keep(CLASSIC, {"taco": [TAKE, TAKE], "cat": [TAKE]})
    put(folder / "cat" / "grandpa.wav")
    before = files(folder)
    with room_for(10_000), pytest.raises(BadInput):
        chants.keep(CLASSIC, {"taco": [TAKE[:100]], "cat": [TAKE]})
    assert files(folder) == before
    chants.keep(CLASSIC, {"taco": [TAKE[:100]], "cat": [TAKE]})
    assert files(folder) == ["cat/1.wav", "cat/grandpa.wav", "taco/1.wav"]
    assert (folder / "taco/1.wav").read_bytes() == as_wav(TAKE[:100])


def test_a_deck_replaces_no_other_file(taboo, data_folder):
    folder = put(data_folder / "taboo/deck/cards.json", b"mine").parent
    put(folder / "notes.json")
    with taboo.open():
        for deck in (DECK, DECK, DECK.replace(b"snowman", b"iceberg")):
            take_deck(taboo.session, deck, "cards.csv")
    assert files(folder) == ["cards (2).json", "cards (3).json", "cards.json", "notes.json"]
    assert (folder / "cards.json").read_bytes() == b"mine"
    with taboo.open():
        assert "iceberg" in json.dumps(taboo.view()["table"]["own_deck"])


def test_a_replaced_players_voice_is_in_no_game_and_can_be_forgotten(taboo, data_folder):
    voices = data_folder / "taboo" / "voices"
    for player in ("Ana", "Eve"):
        put(voices / player / "1.wav", as_wav(TAKE))
    with taboo.open():
        taboo.act("table", teams=TEAMS)
        taboo.act("start")
        assert files(taboo.session.game.recorder.folder / "voices") == ["Ana/1.wav"]
        taboo.act("set_up")
        assert taboo.view()["voices"]["others"] == ["Eve"]
        taboo.act("forget_voice", player="Eve")
    assert files(voices) == ["Ana/1.wav"]
