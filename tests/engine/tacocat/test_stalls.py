"""A hand that may have landed while the picture stood still is not blamed for being missing."""

from engine.events import Stall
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
