"""A compound that holds the target is no guess, whichever half the target is."""

import pytest

from engine.events import Undo
from engine.taboo.events import OTHER, Guessed, Said
from tests.engine.taboo.table import DECK, Table


@pytest.fixture
def table():
    return Table(deck=DECK[3:]).begin()


def test_its_last_half_does_not_score_unless_after_a_pause(table):
    assert table.guess("paper tiger").calls == []
    assert table.guess("paper", 10).guess("tiger", 10.8).score == (1, 0)


@pytest.mark.parametrize("words", ["tiger shark", "tiger of sand"])
@pytest.mark.parametrize("taken_at", [0, 11.5])
def test_its_first_half_is_taken_back_and_the_card_goes_on(table, words, taken_at):
    table.at(taken_at).guess(words, 10)
    assert table.calls == [("point", "Red", "guessed"), ("cancelled", "point", "compound")]
    assert table.dealt == ["tiger", "moon", "tiger"]
    assert table.guess("tiger", 11.2).score == (1, 0)


def test_its_last_half_is_taken_back_if_the_first_is_made_out_later(table):
    table.at(11).guess("tiger", 10).guess("paper", 9.6)
    assert (table.score, table.state.card.target) == ((0, 0), "tiger")


def test_its_first_half_does_not_stand_for_being_made_out_later(table):
    table.at(11).guess("shark", 10.3).guess("tiger", 10)
    assert (table.score, table.state.card.target) == ((0, 0), "tiger")


def test_so_it_is_in_one_event(table):
    assert table.send(Said(1, "tiger shark", OTHER)).score == (0, 0)


def test_a_guess_stands_whatever_else_follows(table):
    assert table.guess("lion tiger horse shark").calls == [("point", "Red", "guessed")]


@pytest.mark.parametrize("shark", [Said(10.8, "shark", OTHER), Said(10.3, "shark", "speaker")])
def test_the_rest_must_follow_at_once_and_not_from_the_speaker(table, shark):
    assert table.guess("tiger", 10).send(shark).score == (1, 0)


def test_it_leaves_alone_what_the_table_has_done(table):
    assert table.guess("tiger", 10).send(Undo(10.1), Guessed(11)).guess("shark", 10.3).score == (
        1,
        0,
    )


def test_a_suggestion_on_the_next_card_goes_with_that_card(table):
    table.guess("tiger", 10).say("moon", 10.1).guess("shark", 10.3)
    assert (table.score, table.state.suggested) == ((0, 0), None)
