"""A word belongs to the card that showed when it started, however the clock has moved on."""

import pytest

from engine.events import Confirm, Gesture, Pause, Resume, Senses, Undo
from engine.taboo.events import BuzzIn, Guessed, Pass, StartTurn
from engine.taboo.turns import LAST_WORD_S
from tests.engine.taboo.table import Table


@pytest.fixture
def table():
    return Table().send(Senses(0)).begin()


def test_a_late_word_is_not_held_against_the_next_card(table):
    assert table.send(Pass(10)).say("cold", 9.9).guess("ice cream", 9).score == (0, 1)
    assert table.of("buzz") == []


def test_what_is_said_before_a_guess_has_been_recognised_costs_nothing(table):
    table.at(11).guess("snowman", 10).say("snowman", 10.4).say("cold", 10.9)
    assert table.calls == [("point", "Red", "guessed")]


def test_a_slip_that_came_first_takes_a_guessed_card(table):
    table.at(11).guess("snowman", 10.5).say("winter", 10)
    assert table.calls[1:] == [
        ("cancelled", "point", "earlier_word"),
        ("buzz", "word", "winter"),
        ("point", "Blue", "buzzed"),
    ]
    assert table.dealt == ["snowman", "ice cream"]


def test_a_guess_that_came_first_takes_back_a_buzz(table):
    table.at(11).say("snowman", 10.5).guess("snowman", 10)
    assert ("cancelled", "buzz", "earlier_word") in table.calls
    assert table.score == (1, 0)
    assert table.do(Undo).calls[-2:] == [("buzz", "word", "snowman"), ("point", "Blue", "buzzed")]


def test_a_guess_just_before_a_pass_counts_unless_a_slip_came_before_that():
    assert Table().begin().send(Pass(11)).guess("snowman", 10.5).score == (1, 0)
    assert Table().begin().send(Pass(11)).say("winter", 10).guess("snowman", 10.5).score == (0, 1)


def test_no_late_word_overrules_the_opponents_buzzer(table):
    assert table.send(BuzzIn(11)).guess("snowman", 10.5).score == (0, 1)


def test_a_late_slip_on_a_card_that_the_table_gave_is_only_suggested(table):
    table.send(Guessed(11)).say("winter", 10)
    assert (table.calls[-1], table.score) == (("suggestion", "word", "winter"), (1, 0))
    assert table.do(Confirm).score == (0, 1)


def test_a_guess_that_is_both_pressed_and_heard_is_one_point(table):
    table.send(Guessed(11)).guess("snowman", 10).say("snowman", 10.5)
    assert table.calls == [("point", "Red", "guessed")]


@pytest.mark.parametrize(("after", "points"), [(0.3, 1), (1, 2)])
def test_got_it_for_what_was_just_heard_does_not_take_the_next_card(table, after, points):
    assert table.at(11).guess("snowman", 10).send(Guessed(11 + after)).score == (points, 0)


def test_quick_buttons_count_otherwise(table):
    assert table.send(Guessed(1), Guessed(1.1)).guess("piano", 2).send(Pass(2.1)).score == (3, 1)
    assert Table().begin().guess("snowman", 1).send(Guessed(1.1)).score == (2, 0)


@pytest.mark.parametrize(
    ("said_at", "taken_at", "points"),
    [(59.9, 61, 1), (59.9, 60 + LAST_WORD_S, 1), (59.9, 62.6, 0), (60, 61, 0), (50, 59, 1)],
)
@pytest.mark.parametrize("senses", [(), (Senses(0),)])
def test_a_word_that_starts_in_time_counts(senses, said_at, taken_at, points):
    table = Table().send(*senses).begin().at(taken_at).guess("snowman", said_at)
    assert table.score == (points, 0)


def test_the_last_word_of_a_turn_counts_for_it_when_the_next_has_begun(table):
    table.send(StartTurn(60.5)).say("winter", 59.9)
    assert (table.of("buzz")[0].player, table.score) == ("Ana", (0, 1))
    assert (table.dealt, table.state.card.target) == (["snowman", "ice cream"], "ice cream")


def test_a_late_mime_is_held_against_whoever_spoke_then(table):
    table.send(StartTurn(60.5), Gesture(59, "Cleo", "mime"), Gesture(59, "Ana", "mime"))
    assert [doubt.player for doubt in table.of("suggestion")] == ["Ana"]


def test_a_pause_goes_by_when_the_word_started(table):
    table.send(Pause(10), Resume(11), Pause(11.2), Resume(11.4), Pause(12)).at(12.2)
    assert table.say("winter", 10.5).say("winter", 11.3).say("winter", 12.1).calls == []
    assert table.say("winter", 11.9).score == (0, 1)


def test_a_phrase_whose_words_come_out_of_order_is_not_made_up(table):
    assert table.say("sounds", 10).say("like", 9.5).calls == []


def test_a_word_from_before_an_undo_does_not_rule_again(table):
    table.do(Pass).say("cold", 10).send(Undo(10.5))
    assert table.say("cone", 10.2).say("cone", 9.9).guess("snowman", 9.9).score == (0, 1)


@pytest.mark.parametrize(
    ("confidence", "call"),
    [(0.9, ("point", "Red", "guessed")), (0.6, ("suggestion", "guess", "ice cream"))],
)
def test_a_guess_counts_whose_first_word_is_made_out_last(table, confidence, call):
    table.do(Pass).at(11.5).guess("cream maybe", 10.3).guess("ice", 10, confidence)
    assert table.calls[1:] == [call]


def test_a_late_word_does_not_have_the_same_question_asked_again(table):
    table.at(11.5).guess("snowman", 10.3, confidence=0.6).guess("winter", 10)
    assert table.calls == [("suggestion", "guess", "snowman")]
