"""A call keeps its number and evidence, from the moment that it is made to any later reading."""

import json
import shutil
from dataclasses import replace

import pytest

from engine.events import Flip, GivePile, Slap, Undo, Word
from engine.tacocat import races
from referee import api
from referee.games.registry import GAMES
from referee.pipeline.resuming import resumed
from referee.pipeline.umpire import Umpire
from referee.review.calls import read_calls
from referee.review.disputes import verdicts
from tests.live.running import ROOT, logged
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
