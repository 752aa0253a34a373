import dataclasses

import pytest

from engine.errors import SetupError
from engine.records import replace
from engine.tacocat import Setup, start

SETUP = Setup(("Ana", "Ben"))


def test_it_makes_the_copy_that_the_original_makes():
    state = start(SETUP)
    copy = replace(state, t=3.0, paused=True)
    assert vars(copy) == vars(dataclasses.replace(state, t=3.0, paused=True))
    assert (state.t, state.paused) == (0.0, False)
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.t = 4.0


def test_it_refuses_an_unknown_field_and_keeps_a_records_own_checks():
    with pytest.raises(TypeError, match="tt"):
        replace(start(SETUP), tt=3.0)
    with pytest.raises(SetupError):
        replace(SETUP, deal=99)
