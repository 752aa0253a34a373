"""Late in a long game, an event costs what it did at first, and little more is held."""

from types import SimpleNamespace

import numpy as np
import pytest

from audio.dictation.ear import DictationEar
from audio.lexicon import lexicon_for
from engine.events import Cancelled, Moved, TakesPile, Tick, Verdict
from engine.tacocat import Setup, piles, start, state, step
from referee.games.taboo import umpire
from referee.games.taboo.table import read_table
from referee.games.tacocat.live.board import Board
from referee.pipeline import judging
from referee.pipeline.reading import replay
from referee.recording.folder import log_line
from referee.review.calls import read_calls
from referee.web.replay.open_recordings import OpenRecordings
from tests import marathons
from tests.marathons import PLAYERS, bytes_in, lay_taboo_table, steps_in, turns

PICTURE_BYTES = 60_000


def test_taco_cats_rules_forget_what_can_no_longer_be_undone(monkeypatch):
    monkeypatch.setattr(piles, "UNDO_DEPTH", 8)
    monkeypatch.setattr(state, "REMEMBERED_CALLS", 16)
    game = SimpleNamespace(state=start(Setup(PLAYERS)), rulings=0)

    def play(first, last):
        for event in marathons.piles(first, last):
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
    for event in [*marathons.piles(0, 5), Tick(30)]:
        before, _ = step(before, event)
    after, rulings = step(before, Verdict(30, at=3.5, about="race", loser="Ana"))
    assert (after.cards, rulings) == (before.cards, ())
    _, rulings = step(before, Verdict(30, at=9.5, about="race", loser="Ana"))
    assert rulings == (Moved(30, 3, "Ben", "Ana"),)


def test_a_late_turn_of_taboo_costs_as_much_as_an_early_one(tmp_path):
    referee = umpire.Umpire(read_table(lay_taboo_table(tmp_path), print))

    def play(first, last):
        for event in turns(first, last):
            referee.take(event)

    play(0, 2)
    early = steps_in(lambda: play(2, 3))
    play(3, 40)
    assert steps_in(lambda: play(40, 41)) < 1.1 * early
    assert referee.state.score == {"Red": 246, "Blue": 246}


def test_the_board_keeps_only_pictures_that_it_may_yet_show():
    board = Board((), lambda _: bytes(PICTURE_BYTES))
    for line in judging.judge(replay(marathons.piles(0, 200)), Setup(PLAYERS)):
        board.add(line)
    assert bytes_in(board) < 20 * PICTURE_BYTES
    assert board.reactions()["Ana"]["races"] == 200
    closest = board.closest_finishes()
    assert [call.ruling.margin for call in closest] == pytest.approx([0.05, 0.05, 0.051])

    board.add(TakesPile(9000, "Ana", 1, "last_slap", 0.001))
    board.add(Cancelled(9001, "takes_pile", "Ana", "undo"))
    assert board.closest_finishes() == closest
    assert all(board.picture(call.number) for call in closest)


def test_a_microphone_that_keeps_slipping_does_not_fill_the_ear():
    deaf = SimpleNamespace(add=lambda _: None)
    ear, sizes = DictationEar(deaf, lexicon_for("en"), {}), []
    for stretch in range(2):
        for slip in range(300):
            ear.add(1000.0 - 300 * stretch - slip, np.zeros(0, np.float32))
        sizes.append(bytes_in(ear._offsets))
    assert sizes[1] <= sizes[0] * 1.05


def taco_cats_log(folder):
    (folder / "table.toml").write_text(f'game = "tacocat"\nplayers = {list(PLAYERS)}')
    lines = judging.judge(replay(marathons.piles(0, 40)), Setup(PLAYERS))
    return map(judging.as_json, lines)


def taboos_log(folder):
    referee = umpire.Umpire(read_table(lay_taboo_table(folder), print))
    return (umpire.as_json(line) for event in turns(0, 6) for line in referee.take(event))


@pytest.mark.parametrize("log_of", [taco_cats_log, taboos_log])
def test_a_replay_during_a_game_reads_only_what_is_new(log_of, tmp_path):
    text, log = "".join(map(log_line, log_of(tmp_path))), tmp_path / "events.jsonl"
    game = SimpleNamespace(recorder=SimpleNamespace(folder=tmp_path), is_over=False)
    archive = OpenRecordings(None, print, SimpleNamespace(game=game, games=1))
    assert archive.calls(tmp_path).all == ()
    for written in (5, len(text) // 2, len(text) - 300):
        log.write_text(text[:written].removesuffix("}"))
        assert archive.calls(tmp_path) == read_calls(tmp_path, lambda _: None)
    log.write_text(text)
    following = steps_in(lambda: archive.calls(tmp_path))
    assert following < steps_in(lambda: read_calls(tmp_path, print)) / 5
    assert archive.calls(tmp_path) == read_calls(tmp_path, print)
    assert len(archive.calls(tmp_path).all) >= 40
