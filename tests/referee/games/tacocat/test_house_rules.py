"""The page sets the house rules, and the table file holds only those that someone chose."""

import tomllib
from dataclasses import asdict

import pytest

from engine.tacocat import HouseRules
from referee.web.requests import Refusal
from tests.referee.live.toys import room

__all__ = ["room"]

CHOICES = {
    "slap_seconds": 4,
    "no_word_seconds": 1.5,
    "missed_turn_seconds": 8,
    "gesture_seconds": 0.3,
    "strict_gestures": True,
    "gestures": False,
    "calls": {"false_slap": "off"},
}


def house_in(keys):
    return {name: keys[name] for name in asdict(HouseRules()) if name in keys}


def test_every_rule_is_remembered_and_reaches_the_game(room):
    assert CHOICES.keys() == asdict(HouseRules()).keys()
    with room.open(is_deaf=True):
        assert house_in(room.view()["table"]) == asdict(HouseRules())
        for name, value in CHOICES.items():
            room.act("table", **{name: value})
    with room.open(is_deaf=True):
        assert house_in(room.view()["table"]) == asdict(HouseRules(**CHOICES))
        room.start()
        assert room.session.game.state.setup.house == HouseRules(**CHOICES)


def test_only_what_was_chosen_is_written_beside_what_was_typed(room, data_folder):
    file = data_folder / "table.toml"
    with room.open(is_deaf=True):
        room.act("table", names=["Ana", "Ben"])
        assert house_in(tomllib.loads(file.read_text())) == {}
        typed = '[calls]\nflinch = "off"  # Grandma insists.\n'
        file.write_text(f"no_word_seconds = 2.5  # We are slow.\n{file.read_text()}\n{typed}")
        room.act("table", calls={"peek": "off"})
        room.act("table", calls={"wrong_word": "suggest"}, slap_seconds=4)
        room.act("new_group")
    calls = {"flinch": "off", "peek": "off", "wrong_word": "suggest"}
    kept = house_in(tomllib.loads(file.read_text()))
    assert kept == {"no_word_seconds": 2.5, "slap_seconds": 4, "calls": calls}
    assert (file.read_text().count("#"), room.warnings) == (2, [])


def test_a_bad_value_is_named_and_changes_nothing(room):
    with room.open(is_deaf=True):
        for change, message in (
            ({"slap_seconds": 0}, "slap_seconds is 0. Give a number of seconds above 0"),
            ({"gesture_seconds": "1"}, "gesture_seconds is '1'. Give a number"),
            ({"no_word_seconds": 10**400}, "number"),
            ({"gestures": None}, "gestures is None. Write true or false"),
            ({"calls": {"flinsh": "off"}}, 'no foul named "flinsh".*flinch'),
            ({"calls": {"peek": True}}, 'peek is set to True. Write "call", "suggest" or "off"'),
            ({"calls": "off"}, '"calls" cannot be'),
        ):
            with pytest.raises(Refusal, match=message):
                room.act("table", strict_gestures=True, **change)
        assert room.session.draft.house == HouseRules()
