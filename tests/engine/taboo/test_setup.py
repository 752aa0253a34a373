from dataclasses import replace

import pytest

from engine.codec import to_json
from engine.errors import EventError, SetupError
from engine.events import Gesture
from engine.taboo.events import TABOO_EVENTS, Doubt, Noise, Said, SetScore, Shown, StartTurn
from engine.taboo.game import check_event
from tests.engine.taboo.table import TEAMS, Table


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"teams": {"Red": ("Ana", "Ben")}}, "two teams"),
        ({"teams": TEAMS | {"Green": ("Eve", "Fay")}}, "two teams"),
        ({"teams": {" ": ("Ana", "Ben"), "Blue": ("Cleo", "Dan")}}, "with names"),
        ({"teams": TEAMS | {"Red": ("Ana",)}}, '"Red" needs one to speak and one to guess'),
        ({"teams": TEAMS | {"Red": ("Ana", "Dan")}}, 'named "Dan"'),
        ({"teams": TEAMS | {"Red": ("Ana", 7)}}, "7 is no name"),
        ({"deck": ()}, "no card"),
        ({"shuffle": "no"}, "true or false"),
        ({"printed": 1}, "true or false"),
        ({"reshuffle": 0}, "true or false"),
        ({"seed": 1.5}, "whole number"),
        ({"rounds": 0}, "1 or more"),
        ({"rounds": True}, "whole number"),
        ({"turn_seconds": 0}, "above 0"),
        ({"turn_seconds": float("nan")}, "above 0"),
        ({"reading_seconds": -1}, "reading_seconds is -1.*0 or more"),
        ({"buzzer_seconds": "2"}, "buzzer_seconds is '2'.*0 or more"),
        ({"calls": {"gestures": "off"}}, 'Did you mean "gesture"'),
        ({"calls": {"word": True}}, '"suggest"'),
    ],
)
def test_a_game_that_cannot_be_played(keys, problem):
    with pytest.raises(SetupError, match=problem):
        Table(**keys)


@pytest.mark.parametrize(
    ("event", "problem"),
    [
        (Said(1, "cold", "Speaker"), 'Did you mean "speaker"'),
        (Noise(1, "Ana"), 'no voice "Ana"'),
        (Gesture(1, "", "mime"), 'no player ""'),
        (StartTurn(1, "Anna"), 'Did you mean "Ana"'),
        (SetScore(1, "red", 2), 'Did you mean "Red"'),
        (Shown(1, "moon", ()), "printed = true"),
    ],
)
def test_an_event_that_is_not_of_this_game(event, problem):
    with pytest.raises(EventError, match=problem):
        check_event(Table().state.setup, event)


def test_the_lines_of_a_log():
    assert to_json(StartTurn(1)) == {"type": "start_turn", "t": 1}
    assert to_json(Said(1, "a", None)) == {"type": "word", "t": 1, "word": "a", "voice": None}
    assert TABOO_EVENTS.read({"type": "buzz", "t": 1, "rule": "word"}) is None


def test_noise_and_the_cause_of_a_doubt_are_logged_only_if_there_is_any():
    doubt = Doubt(2, "Ana", "word", "cold", "cold", 1)
    assert "because" not in to_json(doubt)
    for each in (doubt, replace(doubt, because="noise"), Said(1, "a", None, noisy=True)):
        assert TABOO_EVENTS.read(to_json(each)) == each
