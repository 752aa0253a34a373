"""Taboo's rules obey a verdict."""

from engine.events import Confirm, Undo
from engine.taboo.events import Guessed, Pass, TabooVerdict
from tests.engine.taboo.table import Table


def judge(table, at, about, stands, target=None):
    return table.send(TabooVerdict(table.state.t + 1, at, about, stands, target))


def a_turn():
    """Plays a buzz at 2 s, a doubt at 4 s on a card guessed at 6 s, and a pass at 7.5 s."""
    table = Table().begin().say("winter", 2).say("cold", 4, voice=None).guess("ice cream", 6)
    assert table.do(Pass).run_out().score == (1, 2)
    return table


def test_a_buzz_of_an_earlier_turn_is_taken_back_and_can_be_upheld_again():
    table = judge(a_turn().turn(Guessed), 2, "buzzed", False, "snowman")
    assert table.calls[-2:] == [("cancelled", "buzz", "table"), ("cancelled", "point", "table")]
    assert judge(table, 2, "buzzed", False, "snowman").score == (1, 2)
    assert judge(table, 2, "buzzed", True, "snowman").score == (1, 3)


def test_a_point_is_taken_back_or_goes_to_the_other_team():
    assert judge(a_turn(), 6.5, "guessed", False).score == (0, 2)
    assert judge(a_turn(), 7.5, "passed", False).score == (1, 1)
    assert judge(a_turn(), 2, "guessed", True).score == (2, 1)


def test_a_suggestion_that_stood_outweighs_the_guess_until_it_is_dismissed():
    table = judge(a_turn(), 4, "suggested", True, "ice cream")
    assert (table.score, table.calls[-2]) == ((0, 3), ("buzz", "word", "cold"))
    assert judge(table, 4, "suggested", False, "ice cream").score == (1, 2)


def test_dismissing_a_suggestion_leaves_a_buzz_on_the_same_card():
    table = Table().begin().say("winter", 2, voice=None).say("carrot", 2.5)
    assert judge(table, 2, "suggested", False).score == (0, 1)


def test_a_dismissed_suggestion_cannot_be_confirmed():
    table = judge(Table().begin().say("winter", 2, voice=None), 2, "suggested", False)
    assert table.do(Confirm).score == (0, 0)


def test_the_card_comes_back_while_the_next_is_still_open():
    table = judge(Table().begin().say("winter", 2), 2, "buzzed", False)
    assert (table.state.card.target, table.do(Undo).score) == ("snowman", (0, 0))


def test_the_target_tells_which_card_is_meant_when_the_time_has_drifted():
    assert judge(a_turn(), 6.9, "guessed", False, "ice cream").score == (0, 2)
    assert judge(a_turn(), 30, "guessed", False, "ice cream").score == (1, 2)


def test_a_word_that_is_made_out_only_after_the_verdict_on_it_is_not_buzzed_for_good():
    table = judge(Table().begin().at(1.5), 2, "buzzed", False, "snowman").say("winter", 2)
    assert (table.score, table.say("carrot", 5).score) == ((0, 0), (0, 1))


def test_the_win_follows_the_score():
    table = a_turn().turn().turn().turn().at(300)
    assert table.state.winner == "Blue"
    assert judge(table, 2, "guessed", True).state.winner == "Red"
