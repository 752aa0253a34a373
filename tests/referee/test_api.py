"""From Python, the referee gives what its commands print."""

import json
import tomllib
from pathlib import Path

import numpy as np
import pytest

from engine.events import Flip, Slap, Tick, Word
from referee import api
from referee.cli.main import main

RECORDINGS = Path(__file__).parents[2] / "recordings"


def printed(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("game", ["demo", "taboo-pt"])
def test_judging_gives_and_records_the_commands_lines(game, tmp_path, capsys):
    log, out = RECORDINGS / game / "events.jsonl", tmp_path / "Trò chơi"
    lines = list(api.judge(str(log), RECORDINGS / game / "table.toml", out=str(out)))
    assert lines == printed(capsys, "judge", log) == list(api.judge(out / "events.jsonl"))
    assert api.report(out) == printed(capsys, "report", out)


def test_bad_input_is_raised_before_a_line_is_asked_for(tmp_path):
    (tmp_path / "mine.txt").write_text("keep")
    with pytest.raises(api.BadInput, match="no such file"):
        api.judge(tmp_path / "game.mp4")
    with pytest.raises(api.BadInput, match="something is there already"):
        api.judge(RECORDINGS / "demo", out=tmp_path)
    with pytest.raises(api.BadInput, match="no recording is in it"):
        api.report(tmp_path)


def test_what_is_left_out_is_a_warning(tmp_path):
    log = tmp_path / "events.jsonl"
    log.write_text('{"type": "end", "t": 1}\n{"type": "undo", "t": 2}\n')
    with pytest.warns(UserWarning, match="left out"):
        *_, state = api.judge(log, RECORDINGS / "demo" / "table.toml")
    assert state["t"] == 1


TABLE = {"game": "tacocat", "players": ("Ana", "João")}


@pytest.mark.parametrize("game", ["demo", "taboo-pt"])
def test_events_and_a_table_from_memory_give_what_their_files_do(game, monkeypatch, capsys):
    monkeypatch.chdir(RECORDINGS / game)
    events = [json.loads(line) for line in Path("events.jsonl").read_bytes().splitlines()]
    keys = tomllib.loads(Path("table.toml").read_text(encoding="utf-8"))
    assert list(api.judge(iter(events), keys)) == printed(capsys, "judge", "events.jsonl")
    observed = list(api.observe(events, "table.toml"))
    assert (
        observed == list(api.observe("events.jsonl")) == printed(capsys, "observe", "events.jsonl")
    )
    assert {"word"} <= {line["type"] for line in observed} <= {"word", "flip", "slap", "gather"}


def test_the_engines_objects_are_judged_and_recorded(tmp_path):
    hands = [Slap(1.4, "Ana"), {"type": "slap", "t": np.float32(1.5), "player": "Joa\u0303o"}]
    events = [Flip(1.0, "Ana", "taco"), Word(1.1, "taco"), *hands]
    lines = list(api.judge(events, TABLE | {"deal": None}, out=tmp_path / "game"))
    assert [line["player"] for line in lines if line["type"] == "takes_pile"] == ["João"]
    assert list(api.judge(tmp_path / "game")) == lines


@pytest.mark.parametrize(
    ("events", "table", "cause"),
    [
        ([], TABLE, "events: the log is empty"),
        ([Word(1.0, "taco")], None, "no table says who is playing"),
        ([Word(1.0, "taco")], TABLE | {"player": []}, 'table: Unknown key "player"'),
        ([Word(1.0, "taco"), Slap(2.0, "Anna")], TABLE, 'line 2: Unknown player "Anna"'),
        ([{"type": "start_turn", "t": 0}], TABLE, "belongs to Taboo"),
        ([{"type": "end", "t": float("nan")}], TABLE, "number of seconds"),
        ([{"type": "end", "t": object()}], TABLE, "holds more than text, numbers"),
        (["flip"], TABLE, "is no event"),
    ],
)
def test_bad_input_from_memory_names_its_cause(events, table, cause):
    with pytest.raises(api.BadInput, match=cause):
        api.judge(events, table)


def test_a_ruling_of_another_game_is_passed_over():
    assert len(list(api.judge([Word(1.0, "taco"), {"type": "buzz", "t": 1}], TABLE))) == 3


def test_a_table_may_hold_none_and_its_version_and_a_last_tick_lets_time_pass(tmp_path):
    table = TABLE | {"format_version": 1, "start": {"turn": None, "pile": 0}}
    lines = list(api.judge([Flip(1.0, "Ana", "cat"), Tick(4.0)], table, out=tmp_path / "game"))
    assert [line["reason"] for line in lines if "call" in line] == ["no_word"]
