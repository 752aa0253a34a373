import pytest

from engine.events import End, Flip, Senses, Word
from engine.tacocat import Setup, start, step

OPENING = [Flip(1, "Ana", "cat"), Word(1, "taco")]


def outcome(*events):
    state, reasons = start(Setup(("Ana", "Ben", "Cleo"))), []
    for event in (*events, End(3.5)):
        state, rulings = step(state, event)
        reasons += [ruling.reason for ruling in rulings]
    return reasons, state.pile


@pytest.mark.parametrize(
    "flip",
    [
        Flip(1.9, "Cleo", "cat"),
        Flip(1.9, "Cleo", None),
        Flip(1.9, "Cleo", "goat", 0.5),
    ],
)
def test_a_silent_flip_out_of_turn_that_shows_nothing_new_is_no_flip(flip):
    assert outcome(Senses(0), *OPENING, flip) == ([], 1)


@pytest.mark.parametrize(
    "events",
    [
        [Senses(0), *OPENING, Flip(1.9, "Cleo", "goat")],
        [Senses(0), *OPENING, Flip(1.9, "Cleo", "cat"), Word(1.9, "cat")],
        [Senses(0, sound=False), OPENING[0], Flip(1.9, "Cleo", "goat")],
        [*OPENING, Flip(1.9, "Cleo", "cat")],
    ],
    ids=["a new card", "a word", "no sound", "a bare log"],
)
def test_any_other_flip_out_of_turn_is_charged(events):
    assert outcome(*events)[0] == ["out_of_turn"]
