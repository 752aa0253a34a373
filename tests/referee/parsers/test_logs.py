"""Any log of either game is judged, or refused as bad input. What is written reads back."""

import json
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.codec import to_json
from engine.errors import EventError
from engine.slapping.checks import SLAP_EVENTS
from engine.taboo.events import TABOO_EVENTS
from referee.errors import BadInput
from referee.games.registry import GAMES
from referee.review.calls import read_calls
from referee.storage.entry import describe
from tests.referee.parsers.strange import JSON_VALUES, altered, mangled, seeded

TACOCAT_LOG = [
    {"type": "senses", "t": 0, "picture": True, "sound": True, "gestures": ["Ana"], "unseen": []},
    {"type": "flip", "t": 1, "player": "Ana", "card": "taco", "confidence": 0.9},
    {"type": "word", "t": 1.1, "word": "taco", "taken_at": 1.3},
    {"type": "slap", "t": 1.4, "player": "Ana", "error": 0.02, "after": ["Ben"]},
    {"type": "slap", "t": 1.6, "player": "Ben", "error": 0.02},
    {"type": "takes_pile", "t": 2, "player": "Ben", "cards": 1, "reason": "last_slap"},
    {"type": "set_cards", "t": 3, "player": "Ben", "cards": 4},
    {"type": "set_players", "t": 4, "players": ["Ana", "João"], "cards": [3, 3]},
    {"type": "verdict", "t": 5, "at": 1.6, "about": "race", "loser": "Ana"},
    {"type": "end", "t": 9},
]
TABOO_LOG = [
    {"type": "start_turn", "t": 0, "speaker": "Ana"},
    {"type": "dealt", "t": 0, "target": "apple", "forbidden": ["red", "fruit"]},
    {"type": "word", "t": 1, "word": "red", "voice": "speaker", "taken_at": 1.5},
    {"type": "point", "t": 1.5, "team": "Blue", "reason": "buzzed"},
    {"type": "gesture", "t": 4, "player": "Ana", "gesture": "mime"},
    {"type": "set_score", "t": 6, "team": "Red", "points": 3},
    {"type": "verdict", "t": 7, "at": 1, "about": "buzzed", "stands": False, "target": "apple"},
    {"type": "end", "t": 90},
]
TABLES = {
    "tacocat": 'game = "tacocat"\nplayers = ["Ana", "Ben"]',
    "taboo": 'game = "taboo"\nteams = { Red = ["Ana", "Ben"], Blue = ["C", "D"] }\ndeck = "d.csv"',
}


def as_bytes(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


@pytest.mark.parametrize(("codec", "log"), [(SLAP_EVENTS, TACOCAT_LOG), (TABOO_EVENTS, TABOO_LOG)])
def test_a_line_that_is_read_is_written_as_it_reads_back(codec, log):
    @seeded(150)
    @given(altered(log, JSON_VALUES) | JSON_VALUES)
    @example(log[0])
    def check(fields):
        try:
            line = codec.read(fields)
        except EventError:
            return
        if line is not None:
            written = json.dumps(to_json(line), allow_nan=False)
            assert json.dumps(to_json(codec.read(json.loads(written)))) == written
            read.append(line)

    read = []
    check()
    assert read


@pytest.mark.parametrize(("game", "log"), [("tacocat", TACOCAT_LOG), ("taboo", TABOO_LOG)])
def test_any_log_is_judged_listed_and_replayed_or_refused(referee, game, log):
    Path("game").mkdir()
    Path("game/table.toml").write_text(TABLES[game])
    Path("game/d.csv").write_text("apple,red,fruit\n")

    @seeded(60)
    @given(altered([log], JSON_VALUES).map(as_bytes) | mangled([as_bytes(log)]), st.booleans())
    @example(as_bytes(log), True)
    @example(b"?", True)
    def check(data, is_typed):
        Path("game/events.jsonl").write_bytes(data)
        run = referee("judge", "game/events.jsonl" if is_typed else "game", "--json")
        statuses.add(run.status)
        if run.status == 0:
            assert run.lines[-1]["type"] == "state"
            json.dumps(run.lines, ensure_ascii=False, allow_nan=False).encode()
        else:
            assert (run.status, run.out, "events.jsonl: " in run.err) == (2, "", True)
        json.dumps(describe(Path("game")).seconds, allow_nan=False)
        try:
            read_calls(GAMES, Path("game"), lambda _: None)
        except BadInput:
            assert run.status == 2

    statuses = set()
    check()
    assert statuses == {0, 2}


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("tacocat", TACOCAT_LOG[7] | {"players": ["Ana", ""]}, "no name"),
        ("tacocat", TACOCAT_LOG[8] | {"at": 1e308}, '"at" is no time'),
        ("taboo", TABOO_LOG[6] | {"about": ""}, "no kind of call"),
    ],
)
def test_listing_the_calls_checks_a_log_as_judging_does(referee, game, line, cause):
    Path("table.toml").write_text(TABLES[game])
    Path("d.csv").write_text("apple,red,fruit\n")
    Path("events.jsonl").write_bytes(as_bytes([line]))
    for run in (referee("judge", "."), referee("dispute", ".")):
        assert (run.status, cause in run.err) == (2, True)
