"""From Python, the referee gives what its commands print."""

import json
from pathlib import Path

import pytest

from referee import api
from referee.cli.main import main

RECORDINGS = Path(__file__).parents[1] / "recordings"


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
