import json
import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

from engine import events as ev
from engine.codec import to_json
from engine.errors import EventError
from engine.slapping.checks import SLAP_EVENTS

SAMPLES = [
    ev.Flip(1.5, None, None),
    ev.Flip(1.5, "Ana", "cat", 0.5),
    ev.Word(1, "käse"),
    ev.Slap(2, "Ana", 0.02),
    ev.Slap(2, "Ana", 0.02, after=("Ben",), evidence=ev.Evidence(90, 2.004, 0.01, 0.6, 0.1, 2.03)),
    ev.Slap(2, "Ana", evidence=ev.Evidence(90, 2.004, 0.01, 0.6, 0.1)),
    ev.TakesPile(6, "Ben", 4, "last_slap", 0.125, "Ana"),
    ev.Gesture(2, "Ana", "knock"),
    ev.Flinch(2, "Ana"),
    ev.Peek(2, "Ana"),
    ev.Gather(3),
    ev.Senses(0),
    ev.Senses(0, sound=False, gestures=("Ana",)),
    ev.Senses(0, unseen=("Ben",)),
    ev.GivePile(4, "Ben"),
    ev.SetCards(4, "Ben", 3),
    *(kind(5) for kind in (ev.Confirm, ev.Pause, ev.Resume, ev.Undo, ev.End, ev.Tick)),
    ev.TakesPile(6, "Ben", 4, "last_slap", 0.125),
    ev.Unsure(6, ("Ana", "Ben"), "too_close"),
    ev.Suggestion(6, "Ana", "peek"),
    ev.Wins(6, "Ana"),
    ev.Cancelled(6, "unsure", None, "table"),
    ev.Redeal(6, 12),
]


@pytest.mark.parametrize("event", SAMPLES, ids=lambda event: event.type)
def test_survives_a_log(event):
    assert SLAP_EVENTS.read(json.loads(json.dumps(to_json(event)))) == event


@pytest.mark.parametrize("event", SAMPLES, ids=lambda event: event.type)
def test_an_event_is_a_frozen_value(event):
    assert {pickle.loads(pickle.dumps(event)), replace(event)} == {event}
    assert replace(event, t=99.0) != event
    assert event.__match_args__[0] == "t"
    with pytest.raises(FrozenInstanceError):
        event.t = 0.0


def test_writes_the_documented_fields_even_at_their_defaults():
    assert list(to_json(ev.Slap(1.234567, "Ana")).items()) == [
        ("type", "slap"),
        ("t", 1.2346),
        ("player", "Ana"),
        ("error", 0.0),
    ]


@pytest.mark.parametrize(
    ("evidence", "cause"),
    [
        (3, '"evidence" of the slap event is 3'),
        ({}, 'evidence of the slap event has no "direction"'),
    ],
)
def test_bad_evidence_is_named(evidence, cause):
    with pytest.raises(EventError, match=cause):
        SLAP_EVENTS.read({"type": "slap", "t": 1, "player": "Ana", "evidence": evidence})


def test_writes_unseen_players_only_when_there_are_some():
    assert "unseen" not in to_json(ev.Senses(0))
    assert to_json(ev.Senses(0, unseen=("Ben",)))["unseen"] == ["Ben"]


def test_needs_no_slap_error_and_ignores_extra_fields():
    assert SLAP_EVENTS.read({"type": "slap", "t": 1, "player": "Ana", "hand": 2}) == ev.Slap(
        1, "Ana"
    )


@pytest.mark.parametrize(
    "line",
    [
        {"type": "state", "t": 1, "cards": {}, "pile": 0},
        {"type": "takes_pile", "t": 1},
        {"type": "wins", "t": 1, "team": "Red"},
    ],
)
def test_passes_over_lines_that_are_no_input(line):
    assert SLAP_EVENTS.read(line) is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ([1], "no event"),
        ({"t": 1}, 'no "type"'),
        ({"type": ["flip"], "t": 1}, "text in quotes"),
        ({"type": "slpa", "t": 1}, 'Did you mean "slap"'),
        ({"type": "end"}, 'no "t"'),
        ({"type": "flip", "t": 1, "player": "Ana"}, 'no "card"'),
        ({"type": "slap", "t": 1, "player": None}, '"player"'),
        ({"type": "slap", "t": 1, "player": "Ana", "error": -1}, "0 or more"),
        ({"type": "word", "t": 1, "word": "cat", "confidence": 90}, "0 to 1"),
        ({"type": "set_cards", "t": 1, "player": "Ana", "cards": 1.5}, "whole number"),
        ({"type": "senses", "t": 1, "sound": 0}, "true or false"),
        ({"type": "senses", "t": 1, "gestures": "Ana"}, "list of names"),
        *(({"type": "end", "t": t}, "seconds") for t in (float("nan"), -1, True, "1", 10**400)),
    ],
)
def test_names_the_cause_of_a_bad_line(line, cause):
    with pytest.raises(EventError, match=cause):
        SLAP_EVENTS.read(line)
