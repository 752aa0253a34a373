"""Late in a long game, an event costs what it did at first, and little more is held."""

from types import SimpleNamespace

import numpy as np
import pytest

from audio.dictation.ear import TurnListener
from audio.lexicon import lexicon_for
from engine.events import Cancelled, Moved, TakesPile, Tick, Verdict
from engine.tacocat import Setup, piles, start, step, thresholds
from referee.games.registry import GAMES
from referee.games.tacocat.live.board import TacoCatBoard
from referee.pipeline.log import entered
from referee.pipeline.umpire import Umpire, reports_of
from tests.referee.pipeline import long_games
from tests.referee.pipeline.long_games import PLAYERS, bytes_in, lay_taboo_table, steps_in, turns
from tests.tables import tacocat

PICTURE_BYTES = 60_000


def test_taco_cats_rules_forget_what_can_no_longer_be_undone(monkeypatch):
    monkeypatch.setattr(piles, "UNDO_DEPTH", 8)
    monkeypatch.setattr(thresholds, "REMEMBERED_CALLS", 16)
    game = SimpleNamespace(state=start(Setup(PLAYERS)), rulings=0)

    def play(first, last):
        for event in long_games.piles(first, last):
            game.state, rulings = step(game.state, event)
            game.rulings += len(rulings)

    play(0, 27)
    early = steps_in(lambda: play(27, 30)), bytes_in(game.state)
    play(30, 177)
    late = steps_in(lambda: play(177, 180)), bytes_in(game.state)
    assert game.rulings == 180
    assert late == pytest.approx(early, rel=0.05)


def test_a_verdict_on_a_forgotten_pile_moves_nobody_elses_cards(monkeypatch):
    monkeypatch.setattr(piles, "UNDO_DEPTH", 4)
    before = start(Setup(PLAYERS))
    for event in [*long_games.piles(0, 5), Tick(30)]:
        before, _ = step(before, event)
    after, rulings = step(before, Verdict(30, at=3.5, about="race", loser="Ana"))
    assert (after.cards, rulings) == (before.cards, ())
    _, rulings = step(before, Verdict(30, at=9.5, about="race", loser="Ana"))
    assert rulings == (Moved(30, 3, "Ben", "Ana"),)


def test_a_late_turn_of_taboo_costs_as_much_as_an_early_one(tmp_path):
    referee = Umpire(GAMES.read(lay_taboo_table(tmp_path), print))

    def play(first, last):
        for event in turns(first, last):
            referee.take_event(event)

    play(0, 2)
    early = steps_in(lambda: play(2, 3))
    play(3, 40)
    assert steps_in(lambda: play(40, 41)) < 1.1 * early
    assert referee.state.score == {"Red": 246, "Blue": 246}


def test_the_board_keeps_only_pictures_that_it_may_yet_show():
    umpire = Umpire(tacocat(*PLAYERS))
    board = TacoCatBoard(umpire.ledger, (), lambda _: bytes(PICTURE_BYTES))
    for report in reports_of([*long_games.piles(0, 200), Tick(9000)]):
        for line in umpire.take(report):
            board.add(line)
    assert len(board.pictures) < 20
    assert board.reactions()["Ana"]["races"] == 200
    closest = board.closest_finishes()
    assert [board.find(each).margin for each in closest] == pytest.approx([0.05, 0.05, 0.051])

    undone = [
        TakesPile(9000, "Ana", 1, "last_slap", 0.001),
        Cancelled(9001, "takes_pile", "Ana", "undo"),
    ]
    for line in undone:
        board.add(*entered(umpire.ledger, [line]))
    assert board.closest_finishes() == closest
    assert all(board.pictures[number] for number in closest)


def test_a_microphone_that_keeps_slipping_does_not_fill_the_ear():
    deaf = SimpleNamespace(add=lambda _: None)
    ear, sizes = TurnListener(deaf, lexicon_for("en"), {}), []
    for stretch in range(2):
        for slip in range(300):
            ear.add(1000.0 - 300 * stretch - slip, np.zeros(0, np.float32))
        sizes.append(bytes_in(ear._timeline))
    assert sizes[1] <= sizes[0] * 1.05


def test_a_late_pile_costs_the_ledger_as_much_as_an_early_one():
    umpire = Umpire(tacocat(*PLAYERS))
    umpire.replay(long_games.piles(0, 4))
    early = steps_in(lambda: umpire.replay(long_games.piles(4, 8)))
    umpire.replay(long_games.piles(8, 200))
    assert steps_in(lambda: umpire.replay(long_games.piles(200, 204))) < 1.1 * early
    assert len(umpire.ledger.calls) >= 200
