"""Whatever a file or a name holds reaches the terminal as text."""

import json
from pathlib import Path

import pytest

from referee import console

HOSTILE, AS_TEXT = "a\x1b[2J\x9b\r\x07\u202eb", r"a\x1b[2J\x9b\r\x07\u202eb"


def test_in_results_notes_and_warnings(capsys):
    console.say(f"{HOSTILE}\n\tnão")
    console.warn(HOSTILE)
    assert capsys.readouterr() == (f"{AS_TEXT}\n\tnão\n", f"Warning: {AS_TEXT}\n")


def test_in_an_error(referee):
    assert AS_TEXT in referee("judge", f"{HOSTILE}.jsonl").err


def test_in_an_argument_too_many(referee, capfd):
    with pytest.raises(SystemExit):
        referee("judge", "game.jsonl", f"--{HOSTILE}")
    assert AS_TEXT in capfd.readouterr().err


def test_a_heard_word_cannot_forge_a_line_of_commentary(referee, table):
    word = {"type": "word", "t": 1, "word": "x\n 0:02.0 >> Ana wins!\x1b[2J"}
    Path("game.jsonl").write_text(json.dumps(word))
    assert r"x\n 0:02.0 >> Ana wins!\x1b[2J" in referee("judge", "game.jsonl").out
