"""A hand that may have landed while the picture stood still is not blamed for being missing."""

import pytest

from engine.events import Senses, Stall
from tests.engine.tacocat.table import Table


def stalled(table):
    return table.do(Stall, table.t + 0.5, after=0.2).wait(0.3)


def test_a_missing_hand_does_not_lose_a_race_in_which_the_picture_stalled():
    assert Table().match().slaps("Ben", "Cleo").end(4) == [("takes_pile", "Ana", 2, "last_slap")]
    ((kind, players, reason),) = stalled(Table().match()).slaps("Ben", "Cleo").end(4)
    assert (kind, players, reason) == ("unsure", ("Ana", "Cleo"), "unseen")


def test_nobody_wins_ahead_of_a_hand_that_a_stall_may_have_hidden():
    table = stalled(Table(deal=1).match()).slaps("Ana", "Cleo").wait(4)
    assert (table.state.winner, table.state.is_unsure) == (None, True)


def test_a_race_is_called_as_ever_if_every_hand_was_seen_or_the_stall_came_before_its_card():
    lost = [("takes_pile", "Ana", 2, "last_slap")]
    assert stalled(Table().match()).slaps("Ben", "Cleo", "Ana").end(4) == lost
    assert stalled(Table().chant(1)).turn("Ben", "cat", "cat").slaps("Ben", "Cleo").end(4) == lost


@pytest.mark.parametrize("unseen_turns", [0, 1, 2, 3])
def test_a_pile_that_opened_while_the_picture_was_away_costs_nobody_a_foul(unseen_turns):
    table = Table(deal=9).send(Senses(0)).match().slaps("Ben", "Cleo", "Ana")
    table.do(Senses, False, False, after=1.5).do(Senses, after=4)
    table.chant(4, seat=unseen_turns % 3, due=unseen_turns)
    assert table.end() == [("takes_pile", "Ana", 2, "last_slap")]
