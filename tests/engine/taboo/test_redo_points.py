"""Redo puts back what undo took, in the rules and in the ledger alike."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from engine.events import Confirm, Redo, Undo
from engine.taboo.events import BuzzIn, Guessed, Pass, SetScore
from engine.taboo.ledger import TabooLedger
from engine.taboo.redo import to_redo
from tests.engine.taboo.table import Table
from tests.engine.taboo.test_properties import games, seeded


def test_points_and_cards_come_back_in_their_order():
    table = Table().begin().do(Guessed, Pass, Undo, Undo)
    assert (table.score, table.state.card.target) == ((0, 0), "snowman")
    assert (table.do(Redo).score, table.state.card.target) == ((1, 0), "ice cream")
    assert (table.do(Redo).score, table.state.card.target) == ((1, 1), "piano")
    assert table.do(Redo, Guessed).state.card.target == "tiger"
    assert [point.redone for point in table.of("point")] == [False, False, True, True, False]


def test_points_come_back_after_the_time_is_up_with_no_new_card():
    table = Table().begin().do(Guessed, Guessed, Undo, Undo).run_out()
    dealt = table.dealt
    assert (table.do(Redo, Redo).score, table.dealt) == ((2, 0), dealt)
    assert table.do(Undo).score == (1, 0)


def test_a_dismissed_suggestion_can_be_confirmed_again():
    table = Table().begin().say("winter", voice=None).do(Undo, Redo, Confirm)
    assert table.score == (0, 1)


def test_a_tie_that_an_undo_made_a_win_is_a_tie_again():
    table = Table().turn(Guessed).turn(Guessed).turn().turn().do(Undo)
    assert table.state.winner == "Red"
    assert (table.do(Redo).score, table.state.winner) == ((1, 1), None)


def test_nothing_is_redone_once_the_score_has_moved_on():
    for event in (BuzzIn(9), SetScore(9, "Red", 1)):
        table = Table().begin().do(Guessed, Undo).send(event)
        score = table.score
        assert to_redo(table.state) is None
        assert table.do(Redo).score == score


@seeded
@given(games(corrections=0), st.integers(1, 4))
def test_so_many_redos_make_up_for_so_many_undos_in_any_game(game, count):
    keys, log = game
    table = Table(**keys)
    ledger = TabooLedger(table.state.setup)

    def enter(events):
        for event in events:
            told = len(table.rulings)
            ledger.take_event(event)
            for ruling in table.send(event).rulings[told:]:
                ledger.take_ruling(ruling)
        state = table.state
        cards = [(deal.card, deal.outcome, deal.buzz) for deal in state.deals]
        stands = {call.number: call.stands for call in ledger.calls.values() if call.stands}
        assert Counter(stands.values()) == Counter(state.score)
        return cards, stands, state.score, state.history, state.suggested, state.draw_pile

    before, undos = enter(log), 0
    while undos < count and table.state.can_undo:
        enter([Undo(table.state.t)])
        undos += 1
    after = enter([Redo(table.state.t)] * undos)
    for now, then in zip(after, before, strict=True):
        assert now == then
