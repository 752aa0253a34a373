"""Redo puts back what undo took, in the rules and in the ledger alike."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.events import End, GivePile, Redo, Ruled, SetCards, Slap, Undo
from engine.tacocat import start, step
from engine.tacocat.commands.redo import to_redo
from engine.tacocat.commands.undo import to_undo
from engine.tacocat.ledger import TacoCatLedger
from tests.engine.tacocat.table import Table
from tests.engine.tacocat.test_properties import games, seeded


def lost_by_cleo():
    return Table().match().slaps("Ana", "Ben", "Cleo").wait(1)


def standings(ledger):
    return [(call.number, call.stands, call.is_win) for call in ledger.calls.values()]


def entered(ledger, state, events, lines):
    for event in events:
        ledger.take_event(event)
        state, rulings = step(state, event)
        lines += [event, *map(ledger.take_ruling, rulings)]
    return state


def test_a_pile_is_undone_and_redone_and_the_game_goes_on():
    table = lost_by_cleo()
    counts, ruling = table.counts, table.rulings[-1]
    assert to_undo(table.state) == ruling
    assert to_redo(table.do(Undo).wait(20).state) == ruling
    assert table.do(Redo).counts == counts
    assert (replace(table.rulings[-1], t=ruling.t), table.rulings[-1].redone) == (ruling, True)
    assert len(table.wait(20).do(Redo).chant(3, seat=2).end()) == 3


def test_an_earlier_pile_goes_back_to_its_taker_while_the_next_is_played():
    table = lost_by_cleo().chant(2, seat=2).do(Undo).chant(1, seat=1, due=2).do(Redo)
    assert table.counts == lost_by_cleo().chant(3, seat=2).wait(1).counts
    assert [call[0] for call in table.chant(2, seat=2, due=3).end()] == [
        "takes_pile", "cancelled", "takes_pile",
    ]  # fmt: skip


def test_a_question_to_the_table_is_asked_again():
    table = Table().match().slaps("Ana", "Ben", "Cleo", gap=0.001).wait(1).do(Undo).do(Redo)
    assert table.calls[0][0] == "unsure"
    assert table.calls[-1] == table.calls[0]
    assert table.state.is_unsure


def test_an_overruling_is_redone():
    table = lost_by_cleo().do(GivePile, "Ana")
    counts = table.counts
    assert table.do(Undo).do(Undo).do(Redo).counts == lost_by_cleo().counts
    assert table.do(Redo).counts == counts


def test_nothing_is_redone_once_the_table_has_decided_otherwise():
    for decision in ((GivePile, "Ana"), (SetCards, "Cleo", 9)):
        table = lost_by_cleo().do(Undo).do(*decision)
        counts, calls = table.counts, table.calls
        assert to_redo(table.state) is None
        assert (table.do(Redo).counts, table.calls) == (counts, calls)


def test_a_redone_win_stands():
    table = Table(deal=1).match().do(Slap, "Ana", 0.01).wait(4)
    assert table.state.winner == "Ana"
    assert table.do(Undo).state.winner is None
    assert table.do(Redo).state.winner == "Ana"


@settings(seeded, max_examples=30)
@given(games(), st.integers(1, 4))
def test_so_many_redos_make_up_for_so_many_undos_in_any_game(game, count):
    setup, log = game
    t, ledger, lines = log[-1].t, TacoCatLedger(setup), []
    before = entered(ledger, start(setup), [*log, End(t)], lines)
    stood = standings(ledger)
    after, undos = before, 0
    while undos < count and after.can_undo:
        after, undos = entered(ledger, after, [Undo(t)], lines), undos + 1
    after = entered(ledger, after, [Redo(t)] * undos, lines)
    for name in ("position", "history", "winner", "suggested", "is_unsure", "noted_calls"):
        assert getattr(after, name) == getattr(before, name), name
    assert standings(ledger) == stood

    read_again = TacoCatLedger(setup)
    for line in lines:
        (read_again.take_ruling if isinstance(line, Ruled) else read_again.take_event)(line)
    assert standings(read_again) == stood
