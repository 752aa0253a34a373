"""A kind of call that the table keeps overruling is only suggested, until it is right again."""

from dataclasses import replace

import pytest

from engine.events import (
    Confirm,
    Din,
    Distrust,
    GivePile,
    Senses,
    SetCards,
    Slap,
    Trust,
    Undo,
    Verdict,
)
from engine.tacocat import start, step
from tests.engine.tacocat.table import CHANT, Table

FOUR = ("Ana", "Ben", "Cleo", "Dan")


class Long(Table):
    """Nobody runs out of cards at this table."""

    def __init__(self, **named):
        self.sent = []
        super().__init__(deal=16, players=FOUR, **named)

    def send(self, *events):
        self.sent += events
        return super().send(*events)

    def race(self, last, starter=None, gap=0.1, card="taco"):
        self.turn(starter or self.state.on_turn, card, "taco", after=3.0)
        return self.slaps(*(each for each in FOUR if each != last), last, gap=gap).wait(0.8)

    def overruled_race(self, last, taker, **named):
        return self.race(last, **named).do(GivePile, taker)

    def play_on(self, word=None, after=3.0):
        due = CHANT.index(self.state.due_word)
        return self.turn(self.state.on_turn, CHANT[(due + 2) % 5], word or CHANT[due], after=after)

    def false_slap(self, player):
        return self.play_on().do(Slap, player, after=0.7).wait(0.8)

    def told(self):
        changes = (each for each in self.rulings if isinstance(each, Distrust | Trust))
        return [replace(each, t=0) for each in changes]


def distrusting_races():
    table = Long()
    for last, taker in [("Ana", "Ben"), ("Cleo", "Dan"), ("Ben", "Cleo")]:
        table.overruled_race(last, taker)
    return table


def test_two_overrulings_change_nothing():
    table = Long().overruled_race("Ana", "Ben").overruled_race("Cleo", "Dan").race("Ben")
    assert table.told() == [] and table.calls[-1][:2] == ("takes_pile", "Ben")


def test_overrulings_far_apart_change_nothing():
    table = Long()
    for _ in range(4):
        table.overruled_race("Ana", "Ben").race("Cleo").race("Dan")
    assert table.told() == []


def test_races_are_suggested_after_three_overrulings_and_fouls_are_still_called():
    table = distrusting_races()
    assert table.told() == [Distrust(0, "race", "unknown")]
    assert table.race("Dan").calls[-1] == ("unsure", ("Dan",), "overruled")
    table.do(Confirm).false_slap("Ana")
    assert [call[:2] for call in table.calls[-2:]] == [("takes_pile", "Dan"), ("takes_pile", "Ana")]


def test_races_are_called_again_once_three_suggestions_in_a_row_are_followed():
    table = distrusting_races().race("Ana").do(Confirm).overruled_race("Ana", "Dan")
    table.race("Ben").do(Confirm).race("Cleo").do(GivePile, "Cleo").race("Dan")
    assert table.state.distrust
    table.race("Ana", starter="Dan")  # Dan restarts, which answers the last one.
    assert table.told()[1:] == [Trust(0, "race")]
    assert table.do(GivePile, "Ana").race("Ben").calls[-1][::3] == ("takes_pile", "last_slap")


def test_a_race_is_ignored_when_another_player_restarts():
    table = Long().race("Ana")
    for _ in range(3):
        table.race("Ana", starter="Cleo")
    assert table.told() == [Distrust(0, "race", "seats", ("Ana", "Cleo"))]


def test_undoing_the_third_overruling_restores_the_trust():
    table = distrusting_races().do(Undo)
    assert table.told()[1:] == [Trust(0, "race")] and not table.state.distrust


def test_undoing_back_to_an_earlier_pile_is_one_overruling():
    table = Long().race("Ana").race("Ben").race("Cleo").race("Dan")
    assert table.do(Undo).do(Undo).do(Undo).do(Undo).told() == []


def test_verdicts_count_and_can_be_taken_back():
    table = Long().race("Ana").race("Ana").race("Ana")
    moments = [ruling.t for ruling in table.rulings]
    for at, loser in zip(moments, FOUR[1:], strict=True):
        table.do(Verdict, at, "race", loser)
    assert table.told() == [Distrust(0, "race", "seat", ("Ana",))]
    table.do(Verdict, moments[0], "race", "Ana", takes_back=True)
    assert table.told()[1:] == [Trust(0, "race")]


def test_a_foul_that_is_undone_is_suggested_until_it_is_confirmed():
    table = Long()
    for _ in range(3):
        table.false_slap("Ben").do(Undo)
    assert table.told() == [Distrust(0, "false_slap", "seat", ("Ben",))]
    for _ in range(3):
        assert table.false_slap("Cleo").calls[-1] == ("suggestion", "Cleo", "false_slap")
        table.do(Confirm)
    assert table.told()[1:] == [Trust(0, "false_slap")]
    assert table.false_slap("Dan").calls[-1][::3] == ("takes_pile", "false_slap")


def test_a_win_is_only_put_to_the_table_too():
    table = distrusting_races()
    table.do(SetCards, "Ana", 0)
    assert table.race("Dan").calls[-1] == ("unsure", ("Ana",), "overruled_win")
    assert table.do(Confirm).state.winner == "Ana"


@pytest.mark.parametrize(("how", "cause"), [({"gap": 0.03}, "close"), ({"card": None}, "cards")])
def test_what_the_races_share_is_the_cause(how, cause):
    table = Long()
    for last, taker in [("Ana", "Ben"), ("Cleo", "Dan"), ("Ben", "Cleo")]:
        table.overruled_race(last, taker, **how)
    assert table.told() == [Distrust(0, "race", cause)]


def test_wrong_words_in_a_din_are_put_down_to_the_room():
    table = Long().send(Senses(0.0))
    for _ in range(3):
        table.play_on().do(Din).play_on(after=0.7).wait(0.5)
        wrong = CHANT[(CHANT.index(table.state.due_word) + 3) % 5]
        table.play_on(wrong, after=0.4).wait(0.8).do(Undo).do(GivePile, table.state.on_turn)
    assert table.told() == [Distrust(0, "wrong_word", "noise")]


def test_the_rulings_do_not_depend_on_ticks():
    table = distrusting_races().race("Ana").do(Confirm).race("Ben").race("Cleo", starter="Ben")
    table.race("Dan", starter="Cleo").end()
    state, rulings = start(table.state.setup), []
    for event in (each for each in table.sent if each.type != "tick"):
        state, made = step(state, event)
        rulings += made
    assert rulings == table.rulings and len(table.told()) == 2
