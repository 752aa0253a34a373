"""A call keeps its number and evidence, from the moment that it is made to any later reading."""

import json
import shutil
from dataclasses import replace

import pytest

from engine.events import End, Flip, GivePile, Slap, Undo, Word
from engine.tacocat import races
from referee import api
from referee.games.registry import GAMES
from referee.pipeline.resuming import resumed
from referee.pipeline.umpire import Umpire
from referee.review.calls import read_calls
from referee.review.disputes import verdicts
from tests.referee.live.running import ROOT, logged
from tests.tables import tacocat

TABLE = {"game": "tacocat", "players": ["Ana", "Ben"]}
FIXTURES = sorted(path.parent.name for path in (ROOT / "recordings").glob("*/events.jsonl"))


def race(t, flipper="Ana"):
    return [
        Flip(t, flipper, "taco"),
        Word(t + 0.1, "taco"),
        Slap(t + 0.4, "Ben"),
        Slap(t + 0.5, "Ana"),
    ]


def rewrite(folder, lines):
    (folder / "events.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))


@pytest.fixture
def game(tmp_path):
    list(api.judge([*race(1), *race(6), *race(11)], TABLE, out=tmp_path / "game"))
    return tmp_path / "game"


def test_every_ruling_on_a_call_bears_its_number_as_it_is_made():
    lines = Umpire(tacocat("Ana", "Ben")).replay([*race(1), *race(6), Undo(8), GivePile(9, "Ben")])
    assert [(line.type, line.call, line.evidence) for line in lines if hasattr(line, "call")] == [
        ("takes_pile", 1, (1, 1.1, 1.4, 1.5)),
        ("takes_pile", 2, (6, 6.1, 6.4, 6.5)),
        ("cancelled", 2, ()),
        ("takes_pile", 2, ()),
    ]


@pytest.mark.parametrize("name", FIXTURES)
def test_a_log_with_no_marks_has_the_same_calls(name, tmp_path):
    lines = list(api.judge(ROOT / "recordings" / name / "events.jsonl", out=tmp_path / "game"))
    marked = read_calls(GAMES, tmp_path / "game", pytest.fail).all
    unmarked = (
        {
            key: line[key]
            for key in line.keys() - ({"call", "evidence"} if "call" in line else set())
        }
        for line in lines
    )
    rewrite(tmp_path / "game", unmarked)
    assert read_calls(GAMES, tmp_path / "game", pytest.fail).all == marked
    assert [call.ruling.call for call in marked] == list(range(1, len(marked) + 1)) != []


def test_a_line_that_is_lost_renumbers_no_call(game):
    rewrite(game, (line for line in logged(game) if line.get("call") != 2))
    calls = read_calls(GAMES, game, pytest.fail)
    assert [call.number for call in calls.all] == [1, 3]
    assert [slap.t for slap in calls.find(3).seen(Slap)] == [11.4, 11.5]


def test_the_evidence_that_was_marked_is_believed(game):
    rewrite(
        game,
        (line | {"evidence": [6.5]} if line.get("call") == 2 else line for line in logged(game)),
    )
    assert read_calls(GAMES, game, pytest.fail).find(2).evidence == (Slap(6.5, "Ana"),)


def test_an_old_recording_keeps_its_calls_when_the_rules_change(tmp_path, monkeypatch):
    game = shutil.copytree(ROOT / "recordings" / "demo", tmp_path / "game")
    before = read_calls(GAMES, game, pytest.fail).all
    today = races.last_hand
    monkeypatch.setattr(races, "last_hand", lambda slaps: replace(today(slaps), doubt="too_close"))
    assert any(line["type"] == "unsure" for line in api.judge(game / "events.jsonl"))
    calls = read_calls(GAMES, game, pytest.fail)
    assert calls.all == before

    verdicts.record(GAMES, game, verdicts.verdict_for(calls, calls.find(2), "Ana"), pytest.fail)
    after = read_calls(GAMES, game, pytest.fail).all
    assert [call.called for call in after] == [call.called for call in before]
    assert after[1].stands == "Ana"


def test_a_resumed_game_numbers_on_from_its_log(game):
    rewrite(game, (line for line in logged(game) if line["type"] not in ("end", "state")))
    umpire = resumed(GAMES, game, pytest.fail).umpire
    lines = umpire.replay([Undo(20), GivePile(21, "Ben")])
    assert [line.call for line in lines if hasattr(line, "call")] == [3, 3]
    assert [call.stands for call in umpire.ledger.so_far()] == ["Ana", "Ana", "Ben"]


def test_a_verdict_comes_before_the_redeal_that_the_end_made(tmp_path):
    played = [Flip(1, "Ana", "taco"), Word(1.1, "taco"), Flip(6, "Ben", "goat"), Word(6.1, "cat")]
    game, table = tmp_path / "game", TABLE | {"deal": 1}
    lines = list(api.judge([*played, End(6.5)], table, out=game))
    assert [line["type"] for line in lines[-3:]] == ["end", "redeal", "state"]
    calls = read_calls(GAMES, game, pytest.fail)
    verdict = verdicts.verdict_for(calls, calls.find(1), "Ben")
    cards = verdicts.record(GAMES, game, verdict, pytest.fail).figures["cards"]
    assert cards == list(api.judge(game))[-1]["cards"] == {"Ana": 0, "Ben": 1}


@pytest.mark.parametrize("t", [1.1, 2.3, 19.4, 33.7])
def test_a_ruling_by_the_clock_is_not_made_again_after_resuming(tmp_path, t):
    events = [Flip(t, "Ana", "taco"), Word(t, "taco"), End(t + 3.5)]
    lines = list(api.judge(events, TABLE, out=tmp_path / "game"))
    rewrite(tmp_path / "game", lines[:-2])
    start = resumed(GAMES, tmp_path / "game", pytest.fail)
    assert [call.ruling.reason for call in start.umpire.ledger.so_far()] == ["no_slap"]
    assert start.umpire.state.is_unsure and not any(hasattr(e, "call") for e in start.unlogged)
