"""The guide's own code referees Snap, with one entry in the registry and no other change."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from referee import api
from referee.games import registry
from referee.games.registry import GAMES
from referee.review.calls import read_calls
from referee.review.replay.race import race_of
from tests.referee.conftest import referee, toy_detectors
from tests.referee.films import TABLE, write_film

__all__ = ["referee", "toy_detectors"]

ROOT = Path(__file__).parents[1]
GUIDE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
CODE, ENTRY, SNAP_TABLE, LOG, PRINTED = re.findall(r"```\w+\n(.*?)```", GUIDE, re.DOTALL)


@pytest.fixture(autouse=True)
def snap(referee, monkeypatch):
    monkeypatch.setitem(sys.modules, "snap", module := ModuleType("snap"))
    exec(CODE, vars(module))
    exec(ENTRY, entered := vars(registry) | {"Snap": module.Snap})
    assert list(entered["GAMES"]) == [*GAMES, "snap"]
    monkeypatch.setitem(GAMES, "snap", entered["GAMES"]["snap"])
    Path("table.toml").write_text(SNAP_TABLE)
    Path("game.jsonl").write_text(LOG)
    return module


def test_it_is_short():
    assert len(CODE.splitlines()) < 200


def test_it_prints_what_the_guide_shows(referee):
    run = referee("judge", "game.jsonl")
    assert (run.status, run.err, run.out) == (0, "", PRINTED)


def test_its_calls_are_listed_overruled_exported_and_counted(referee):
    referee("judge", "game.jsonl", "--out", "saved")
    calls = referee("dispute", "saved", "--json").lines
    assert [(call["slap"], call["stands"]) for call in calls] == [(1, "Ana"), (2, "Ana")]
    assert referee("replay", "saved", "--slap", 1, "--export", "slap.png").status == 0
    race = race_of(read_calls(GAMES, Path("saved"), pytest.fail).race(1))
    assert race.why.sentence == "Ana slapped first."

    overruled = referee("dispute", "saved", "--call", 1, "--loser", "Ben", "--json")
    assert overruled.lines[0]["cards"] == {"Ana": 4, "Ben": 2}
    counted = [line for line in api.report("saved") if line.get("kind") == "race"]
    assert [(line["game"], line["unsure"], line["overruled"]) for line in counted] == [
        ("snap", 1, 1)
    ]
    referee("dispute", "saved", "--call", 2, "--loser", "Ben")
    assert list(api.judge("saved"))[-1]["cards"] == {"Ana": 1, "Ben": 5}


def test_a_film_is_judged_and_a_call_is_cut_into_a_test(referee, toy_detectors, snap, monkeypatch):
    monkeypatch.setattr(snap.SnapSetup, "label_of", lambda *_: "7")  # The toy cards all match.
    Path("table.toml").write_text(TABLE.replace("tacocat", "snap"))
    run = referee("judge", write_film("game.mkv"), "--out", "saved", "--json")
    assert [(line["player"], line["reason"]) for line in run.rulings] == [("Ben", "first_slap")]
    cut = referee("dispute", "saved", "--call", 1, "--right", "--out", "test", "--json")
    assert cut.lines[-1]["passes"]


def test_it_is_not_offered_on_the_page(referee, capfd):
    with pytest.raises(SystemExit):
        referee("play", "snap")
    assert "Use one of: tacocat, taboo." in capfd.readouterr().err
