"""People take time to press, so a buzzer just after a card's end is meant for that card."""

import pytest

from engine.events import Pause, Undo
from engine.taboo.events import BuzzIn, Guessed, Pass, Shown, StartTurn, TeamWins
from tests.engine.taboo.table import Table


def guessed_at_10(**house):
    return Table(**house).begin().guess("snowman", 10)


def test_it_replaces_a_guess_and_the_next_card_stays():
    table = guessed_at_10().send(BuzzIn(11.5))
    assert table.calls[1:] == [
        ("cancelled", "point", "table"),
        ("buzz", "table", None),
        ("point", "Blue", "buzzed"),
    ]
    assert (table.dealt, table.of("buzz")[0].said_at) == (["snowman", "ice cream"], 10)


def test_later_it_is_for_the_next_card():
    assert guessed_at_10().send(BuzzIn(11.51)).score == (1, 1)


@pytest.mark.parametrize(("seconds", "after", "score"), [(3, 2.9, (0, 1)), (0, 0.1, (1, 1))])
def test_the_time_is_a_house_rule(seconds, after, score):
    assert guessed_at_10(buzzer_seconds=seconds).send(BuzzIn(10 + after)).score == score


@pytest.mark.parametrize("end", [BuzzIn(10), Pass(10)])
def test_it_adds_nothing_to_a_buzz_or_a_pass(end):
    table = Table().begin().send(end)
    before = list(table.rulings)
    assert table.send(BuzzIn(10.2), BuzzIn(11.5)).rulings == before
    assert table.send(BuzzIn(11.6)).score == (0, 2)


def test_two_slow_opponents_buzz_one_card():
    table = guessed_at_10().send(BuzzIn(11.3), BuzzIn(11.8))
    assert (table.score, table.state.card.target) == ((0, 1), "ice cream")


def test_undo_gives_the_guess_back():
    table = guessed_at_10().send(BuzzIn(11), Undo(15))
    assert (table.score, table.state.card.target) == ((1, 0), "ice cream")


def test_a_card_that_undo_brought_back_can_be_buzzed_at_once():
    table = guessed_at_10().send(Undo(10.5), BuzzIn(11))
    assert (table.score, table.state.deals[0].outcome) == ((0, 1), "buzzed")


@pytest.mark.parametrize(("t", "score"), [(61.5, (0, 1)), (61.6, (0, 0))])
def test_it_takes_the_card_that_time_ran_out_on(t, score):
    table = Table().begin().send(BuzzIn(t))
    assert (table.score, table.dealt) == (score, ["snowman"])


def test_a_guess_in_the_last_moment_is_what_it_is_for():
    assert Table().begin().guess("snowman", 59.8).send(BuzzIn(60.5)).score == (0, 1)


def test_it_is_against_the_last_speaker_though_the_next_has_begun():
    table = Table().begin().send(StartTurn(60.5), BuzzIn(61))
    assert (table.of("buzz")[0].player, table.score) == ("Ana", (0, 1))


def test_it_confirms_the_suggestion_on_that_card():
    table = Table().begin().say("winter", 9, voice=None).guess("snowman", 10).send(BuzzIn(11))
    assert (table.of("buzz")[0].heard, table.score) == ("winter", (0, 1))


@pytest.mark.parametrize("commands", [(), (Guessed(10),)])
def test_it_is_for_a_printed_card_that_was_just_swapped(commands):
    table = Table(printed=True).begin().send(Shown(1, "cat", ()), *commands)
    table.send(Shown(10.5, "dog", ()), BuzzIn(11))
    assert [deal.outcome for deal in table.state.deals] == ["buzzed", None]


def test_it_works_in_a_pause():
    assert guessed_at_10().send(Pause(10.5), BuzzIn(11)).score == (0, 1)


def test_a_win_that_it_could_still_undo_waits_for_it():
    def last_turn():
        return Table().turn().turn().turn().turn(Guessed)

    assert last_turn().at(300).of("wins") == [TeamWins(241.5, "Blue")]
    table = last_turn().send(BuzzIn(241)).at(300)
    assert (table.score, table.of("wins")) == ((1, 1), [])
