"""A game's log folds to the rulings that were made, however late its events came."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.events import Covered, End, Flip, Senses, Slap, Undo, Word
from engine.lines import as_json
from referee.games.registry import GAMES
from referee.perception.report import Report
from referee.pipeline.log import read_recorded_log
from referee.pipeline.resuming import resumed
from referee.pipeline.umpire import Umpire
from referee.storage.game_files import LOG_FILE
from tests.referee.films import TABLE
from tests.referee.live.running import rulings
from tests.tables import tacocat

NAMES, WORDS = st.sampled_from(["Ana", "Ben"]), st.sampled_from(["taco", "cat", "goat"])
TIMES = st.floats(0, 6)
SIGHTINGS = st.one_of(
    st.builds(Flip, TIMES, NAMES, st.none() | WORDS),
    st.builds(Word, TIMES, WORDS),
    st.builds(Slap, TIMES, NAMES, st.floats(0, 0.02)),
)
LAGS_S = {Flip: 0.5, Word: 0.7, Slap: 0.1}


def played(folder, sightings, undo_at=None, seconds=12):
    (folder / "table.toml").write_text(TABLE)
    umpire, due = Umpire(GAMES.read(folder / "table.toml", print)), list(sightings)
    lines = umpire.take(Report([Senses(0.0)], 0.0, 0.0, 0.0))
    for step in range(10 * seconds):
        t = step / 10
        known = [each for each in due if each.t + LAGS_S[type(each)] <= t]
        due = [each for each in due if each not in known]
        lines += umpire.take(Report(known, max(t - 0.5, 0), max(t - 0.7, 0), t))
        lines += umpire.obey(Undo(0)) if step == undo_at else []
    log = [as_json(line) for line in lines]
    (folder / "events.jsonl").write_text("".join(json.dumps(line) + "\n" for line in log))
    return log, umpire.state.t


def folded(folder, end):
    game = GAMES.read(folder / "table.toml", print)
    events = read_recorded_log(game, folder, pytest.fail).events
    return [as_json(line) for line in Umpire(game).replay([*events, End(end)])]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(SIGHTINGS, max_size=14), st.integers(0, 80))
def test_any_game_folds_alike(tmp_path_factory, sightings, undo_at):
    folder = tmp_path_factory.mktemp("game")
    log, end = played(folder, sightings, undo_at, seconds=14)
    assert rulings(folded(folder, end)) == rulings(log)


def test_a_wrong_word_that_was_heard_after_the_call_replaces_it(tmp_path):
    race = [Flip(1.0, "Ana", "taco"), Slap(1.4, "Ben"), Slap(1.45, "Ana"), Word(1.05, "goat")]
    log, end = played(tmp_path, race)
    assert [line["taken_at"] for line in log if line["type"] == "word"] == [1.45]
    assert [ruling["reason"] for ruling in rulings(log)] == [
        "last_slap",
        "earlier_word",
        "wrong_word",
    ]
    assert rulings(folded(tmp_path, end)) == rulings(log)


def test_a_race_does_not_wait_for_the_name_of_the_card_under_it(tmp_path):
    (tmp_path / "table.toml").write_text(TABLE)
    umpire = Umpire(GAMES.read(tmp_path / "table.toml", print))
    race = [Senses(0.0, sound=False), Covered(1.0, "Ana"), Slap(1.2, "Ben"), Slap(1.3, "Ana")]
    lines = umpire.take(Report(race, 0.95, 1.5, 1.5))
    assert [ruling["player"] for ruling in rulings(map(as_json, lines))] == ["Ana"]
    lines = umpire.take(Report([Flip(1.0, "Ana", "taco", counted=True)], 3.0, 3.0, 3.0))
    assert [as_json(line)["card"] for line in lines] == ["taco"]
    assert (umpire.state.cards, umpire.state.pile) == ({"Ana": 32, "Ben": 32}, 0)


@pytest.mark.parametrize(("first_hand", "count"), [(1.3, 1), (1.9, 0)])
def test_hands_wait_for_a_later_card_only_if_there_was_time_for_one(first_hand, count):
    slaps = [Slap(first_hand, "Ben"), Slap(first_hand + 0.1, "Ana")]
    race = [Senses(0.0, sound=False), Flip(1.0, "Ana", None), *slaps]
    lines = Umpire(tacocat("Ana", "Ben")).take(Report(race, 1.05, 2.2, 2.2))
    assert len(rulings(map(as_json, lines))) == count


def test_a_ruling_by_the_clock_is_not_made_twice_on_resuming(tmp_path):
    log, _ = played(tmp_path, [Flip(1.0, "Ana", "taco"), Word(1.0, "taco"), Slap(1.4, "Ben")])
    assert [ruling["player"] for ruling in rulings(log)] == ["Ana"]
    start = resumed(GAMES, tmp_path, print)
    assert rulings(map(as_json, start.past)) == rulings(log)
    assert rulings(map(as_json, start.unlogged)) == []
    assert start.umpire.state.cards == {"Ana": 32, "Ben": 32}


def test_a_foul_that_older_rules_only_suggested_stays_so_on_resuming(tmp_path):
    turns = [Flip(1.0, "Ana", "cat"), Word(1.0, "taco"), Flip(2.0, "Ben", "goat")]
    log, _ = played(tmp_path, [*turns, Flip(6.0, "Ana", "cat"), Word(6.0, "goat")], seconds=9)
    assert [ruling["type"] for ruling in rulings(log)] == ["takes_pile", "cancelled"]
    suggestion = {"type": "suggestion", "t": 4.0, "player": "Ben", "reason": "no_word"}
    old = [suggestion if line["type"] == "takes_pile" else line for line in log]
    old = [line for line in old if line["type"] != "cancelled"]
    (tmp_path / LOG_FILE).write_text("".join(json.dumps(line) + "\n" for line in old))
    start = resumed(GAMES, tmp_path, print)
    kept = rulings(map(as_json, [*start.past, *start.unlogged]))
    assert [ruling["type"] for ruling in kept] == ["suggestion"]
    assert (start.umpire.state.cards, start.umpire.state.pile) == ({"Ana": 30, "Ben": 31}, 3)


def test_a_clock_that_runs_out_before_an_early_flip_is_ruled_before_it(tmp_path):
    later = [Flip(5.125, "Ana", None), Slap(5.25, "Ana"), Flip(6.0, "Ana", "taco")]
    log, end = played(tmp_path, [Flip(0.0, "Ana", None), Word(0.0, "taco"), *later], seconds=14)
    assert rulings(folded(tmp_path, end)) == rulings(log) != []
