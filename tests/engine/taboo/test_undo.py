import pytest

from engine.events import Confirm, Undo
from engine.taboo.events import BuzzIn, Guessed, Pass, SetScore
from tests.engine.taboo.table import Table


@pytest.mark.parametrize("command", [Guessed, Pass, BuzzIn])
def test_the_point_goes_and_the_card_comes_back_with_the_timer_running(command):
    table = Table().begin().do(command, Undo)
    assert (table.calls[-1], table.score) == (("cancelled", "point", "undo"), (0, 0))
    assert table.state.seconds_left == 58
    assert table.guess("snowman").dealt == ["snowman", "ice cream", "snowman", "ice cream"]


def test_a_buzz_and_its_point_go_together():
    table = Table().begin().say("winter").do(Undo)
    assert table.calls[2:] == [("cancelled", "buzz", "undo"), ("cancelled", "point", "undo")]
    assert not table.state.can_undo


def test_each_undo_goes_one_further_back_and_then_nothing_happens():
    table = Table().begin().do(Guessed, Pass, Guessed)
    scores = [(table.do(Undo).score, table.state.card.target) for _ in range(4)]
    assert scores == [((1, 1), "piano"), ((1, 0), "ice cream"), *[((0, 0), "snowman")] * 2]
    assert len(table.of("cancelled")) == 3


def test_a_point_of_an_earlier_turn_goes_but_its_card_does_not_come_back():
    assert Table().turn(Guessed).do(Undo).state.card is None
    table = Table().turn(Guessed).begin().do(Undo)
    assert (table.score, table.state.card.target) == ((0, 0), "piano")
    assert table.state.turn.speaker == "Cleo"


def test_a_suggestion_is_withdrawn_in_its_place_among_the_points():
    table = Table().begin().do(Pass).say("cold", voice=None).do(Guessed, Undo, Undo, Confirm)
    assert [each.ruling for each in table.of("cancelled")] == ["point", "suggestion"]
    assert table.score == (0, 1)


def test_undoing_a_confirmation_lets_the_guess_stand_again():
    table = Table().begin().say("winter", voice=None).do(Guessed, Confirm, Undo)
    assert (table.score, table.state.card.target) == ((1, 0), "ice cream")
    assert (table.do(Undo).score, table.state.card.target) == ((0, 0), "snowman")


def test_after_a_win_the_last_point_goes_and_the_win_with_it_if_it_rested_on_that():
    table = Table().turn(Guessed, Guessed).turn().turn().turn().do(Undo)
    assert (table.score, table.state.winner) == ((1, 0), "Red")
    assert table.do(Undo).calls[-1] == ("cancelled", "wins", "score")
    assert table.turn().turn(Guessed).at(400).state.winner == "Blue"


def test_an_undo_can_break_a_tie():
    assert Table().turn(Guessed).turn().turn().turn(Guessed).do(Undo).calls[-1] == ("wins", "Red")


def test_a_corrected_score_never_owes_a_point():
    table = Table().begin().do(Guessed).send(SetScore(2, "Red", 0)).do(Undo)
    assert table.score == (0, 0)
    assert table.do(Guessed).score == (1, 0)
