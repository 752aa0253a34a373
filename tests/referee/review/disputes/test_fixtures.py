"""These tests cut a call out of its recording."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

from engine.events import Verdict
from referee.errors import BadInput
from referee.games.registry import GAMES
from referee.review.calls import read_calls
from referee.review.disputes import fixtures, verdicts
from referee.review.replay.footage_reader import FootageReader
from tests.referee.review.disputes import games
from tests.referee.review.disputes.games import (
    TABOO,
    TABOO_LOG,
    TACOCAT,
    TACOCAT_LOG,
    by_its_log,
    event,
    recorded,
)

RIGHT = object()


def cut(folder, number, name=RIGHT, out=None):
    calls = read_calls(GAMES, folder, pytest.fail)
    call = calls.all[number - 1]
    given = verdicts.upholding(calls, call) if name is RIGHT else None
    verdict = given or verdicts.verdict_for(calls, call, name)
    return fixtures.cut(calls, call, verdict, pytest.fail, out)


def table_of(fixture):
    return tomllib.loads((fixture / "table.toml").read_text())


def passes_by_its_log(fixture):
    return by_its_log(fixture).agrees


def heard_in(fixture):
    """Returns the whole seconds of the recording that its sound is from."""
    samples = np.concatenate(
        [block.samples for block in FootageReader(fixture, pytest.fail).sound.sound()]
    )
    return sorted({int(t) for t in samples[samples > 0][::100] / games.LEVEL_A_SECOND})


def test_in_pytest_a_wrong_call_fails_and_a_right_one_passes(copy_of, tmp_path, monkeypatch):
    checkout, game = tmp_path / "checkout", copy_of("two-silent")
    (checkout / "tests").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[3] / "test_disputes.py", checkout / "tests")
    monkeypatch.setattr(fixtures, "_CHECKOUT", checkout)
    right = cut(game, 1)
    wrong = cut(game, 1, "Ben", checkout / "recordings" / "wrong")
    assert right.parent == wrong.parent
    assert FootageReader(right, pytest.fail).duration < 8
    command = [sys.executable, "-m", "pytest", "-q", "-rA", "-p", "no:hypothesispytest", "tests"]
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[4]))
    said = subprocess.run(command, cwd=checkout, capture_output=True, text=True).stdout
    test = "tests/test_disputes.py::test_the_referee_agrees_with_the_table"
    assert f"PASSED {test}[dispute-two-silent-call-1]" in said
    assert f"FAILED {test}[wrong]" in said
    assert "Judged afresh: Ana slapped last" in said


def test_it_holds_the_state_and_the_seconds_before_the_call_and_no_answer(tmp_path):
    fixture = cut(recorded(tmp_path / "game", TACOCAT, TACOCAT_LOG), 3, "Ben")
    start = table_of(fixture)["start"]
    assert start["cards"] == {"Ana": 3, "Ben": 3, "Cleo": 6}
    assert (start["pile"], start["turn"], start["word"]) == (3, "Cleo", "cheese")
    assert heard_in(fixture) == list(range(7, 14))
    assert "give_pile" not in (fixture / "events.jsonl").read_text()
    assert [call.is_unsure for call in read_calls(GAMES, fixture, pytest.fail).all] == [True]


@pytest.mark.parametrize(
    ("number", "name", "passes"),
    [
        *[(1, RIGHT, True), (1, "Ana", False), (1, None, False)],
        *[(2, RIGHT, True), (2, None, False), (2, "Cleo", False)],
        *[(3, "Ana", True), (3, "Cleo", False), (3, None, False)],
        *[(4, RIGHT, True), (4, None, False)],
        *[(5, "Cleo", False), (5, None, True)],
    ],
)
def test_which_calls_agree_with_which_verdicts(tmp_path, number, name, passes):
    game = recorded(tmp_path / "game", TACOCAT, TACOCAT_LOG)
    assert passes_by_its_log(cut(game, number, name)) == passes


def test_players_who_changed_places_are_as_they_were_at_the_call(tmp_path):
    camera = "[[camera]]\npile = [0.4, 0.4, 0.6, 0.6]\nseats = { Ana = [0, 0], Ben = [1, 0] }\n"
    change = event("set_players", 1, players=["Dan", "Ana"], cards=[9, 7], seats=[[1, 1], [0, 1]])
    log = [change, *games.turn(9, "Dan", "taco", "taco"), *games.slaps(9.4, "Dan", "Ana")]
    fixture = cut(recorded(tmp_path / "game", TACOCAT + camera, [*log, event("end", 12)]), 1)
    table = table_of(fixture)
    assert table["camera"][0]["seats"] == {"Dan": [1, 1], "Ana": [0, 1]}
    assert (table["start"]["cards"], passes_by_its_log(fixture)) == ({"Dan": 9, "Ana": 7}, True)


def test_only_the_taught_cards_and_takes_that_judging_reads_are_copied(tmp_path):
    game = recorded(tmp_path / "game", TACOCAT, TACOCAT_LOG)
    used = ["enrolled/taco/1.wav", "taught/goat/1.jpg"]
    for name in (*used, "taught/holiday/1.jpg", "taught/goat/notes.txt", "enrolled/hello/1.wav"):
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).write_text(name)
    (game / "table.toml").write_text(TACOCAT + 'taught = "taught"\nenrolled = "enrolled"\n')
    fixture = cut(game, 1)
    assert sorted(path.relative_to(fixture).as_posix() for path in fixture.glob("*/*/*")) == used
    assert read_calls(GAMES, fixture, pytest.fail).game.table.taught == fixture / "taught"


def test_late_in_a_turn_of_taboo_it_holds_the_opening_and_the_one_card(tmp_path):
    fixture = cut(recorded(tmp_path / "game", TABOO, TABOO_LOG), 5)
    assert heard_in(fixture) == [*range(45, 51), *range(69, 78)]
    assert next(iter(table_of(fixture)["teams"])) == "Blue"
    targets = {card["target"] for card in json.loads((fixture / "deck.json").read_text())}
    assert targets & {card["target"] for card in games.DECK} == {"island"}
    call = read_calls(GAMES, fixture, pytest.fail).all[-1]
    assert (call.ruling.player, call.ruling.word, call.called) == ("Cleo", "sea", "Red")
    level = FootageReader(fixture, pytest.fail).samples(call.moment, call.moment + 0.01).mean()
    assert level / games.LEVEL_A_SECOND == pytest.approx(75, abs=0.02)


@pytest.mark.parametrize(
    ("number", "name", "passes"),
    [
        *[(1, RIGHT, True), (1, None, False), (2, RIGHT, True), (2, None, False)],
        *[(5, RIGHT, True), (5, None, False), (5, "Blue", False)],
        *[(6, RIGHT, False), (6, None, True)],
    ],
)
def test_which_calls_agree_with_which_verdicts_in_taboo(tmp_path, number, name, passes):
    game = recorded(tmp_path / "game", TABOO, TABOO_LOG)
    assert passes_by_its_log(cut(game, number, name)) == passes


def test_with_no_checkout_it_goes_to_the_data_folder_and_replaces_its_earlier_cut(
    tmp_path, data_folder
):
    game = recorded(tmp_path / "game", TACOCAT, TACOCAT_LOG)
    assert cut(game, 1) == cut(game, 1, "Ana") == data_folder / "disputes" / "dispute-game-call-1"
    (fixture,) = (data_folder / "disputes").iterdir()
    assert by_its_log(fixture).case.verdict == Verdict(
        0.0, by_its_log(fixture).case.verdict.at, "race", "Ana"
    )
    (fixture / ".gitignore").unlink()
    assert cut(game, 1).name == "dispute-game-call-1_2"


def test_git_does_not_see_it(tmp_path):
    cut(recorded(tmp_path / "game", TACOCAT, TACOCAT_LOG), 1, out=tmp_path / "repo" / "test")
    (tmp_path / "repo" / "other").touch()
    subprocess.run(["git", "init", "-q"], cwd=tmp_path / "repo", check=True)
    seen = subprocess.check_output(["git", "status", "-s"], cwd=tmp_path / "repo", text=True)
    assert seen == "?? other\n"


def test_a_call_with_nothing_recorded_leaves_no_folder(tmp_path, data_folder):
    game = recorded(tmp_path / "game", TACOCAT, TACOCAT_LOG, with_sound=False)
    shutil.copy(recorded(tmp_path / "short", TACOCAT, [event("end", 2)]) / "sound-1.mkv", game)
    with pytest.raises(BadInput, match="no picture or sound was recorded at call 4"):
        cut(game, 4)
    assert not any((data_folder / "disputes").iterdir())
