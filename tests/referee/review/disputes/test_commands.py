"""These tests run `referee dispute` and `referee report`, and a table file with a [start]."""

import json

import pytest

from referee.cli.commands import dispute
from referee.review.report.shares import interval
from tests.referee.review.disputes.games import (
    TABOO,
    TABOO_LOG,
    TACOCAT,
    TACOCAT_LOG,
    by_its_log,
    event,
    recorded,
    turn,
)


@pytest.fixture
def store(data_folder, capfd, monkeypatch):
    """Stores one of each game. Their sound holds no words, so a test is tried by its log."""
    folder = data_folder / "recordings"
    recorded(folder / "monday", TACOCAT, TACOCAT_LOG)
    recorded(folder / "friday", TABOO, TABOO_LOG)
    capfd.readouterr()
    monkeypatch.setattr(
        dispute,
        "retry",
        lambda _, test, warn: by_its_log(test),
    )
    return folder


def test_the_calls_are_listed_with_what_became_of_them(store, referee):
    referee("dispute", "monday", "--slap", 1, "--loser", "Ana")
    lines = referee("dispute", "monday").out.splitlines()
    assert lines[0].endswith("(slap 1) Verdict: Ana takes that pile.")
    assert lines[3].endswith("The table decided: nobody.")
    kinds = [line["kind"] for line in referee("dispute", store / "monday", "--json").lines]
    assert kinds == ["race", "suggestion", "race", "foul", "table"]


def test_a_verdict_corrects_the_counts_once_and_says_where_its_test_is(store, referee, data_folder):
    before = referee("judge", store / "monday" / "events.jsonl", "--json").lines[-1]["cards"]
    state, test = referee("dispute", "monday", "--call", 1, "--loser", "Ana", "--json").lines
    assert state["cards"] == before | {"Ana": before["Ana"] + 2, "Cleo": before["Cleo"] - 2}
    folder = str(data_folder / "disputes" / "dispute-monday-call-1")
    assert (test["folder"], test["passes"]) == (folder, False)
    log = (store / "monday" / "events.jsonl").read_text()
    assert folder in referee("dispute", "monday", "--call", 1, "--loser", "Ana").err
    assert (store / "monday" / "events.jsonl").read_text() == log
    assert "The test fails" in referee("dispute", folder).out
    told = referee("judge", store / "monday" / "events.jsonl").out
    assert "2 cards go from Cleo to Ana." in told


def test_what_the_table_did_in_the_game_is_a_verdict_too(store, referee):
    assert (
        "The table says: Nobody takes that pile." in referee("dispute", "monday", "--call", 4).out
    )


def test_a_buzz_is_taken_back(store, referee):
    log = store / "friday" / "events.jsonl"
    before = referee("judge", log, "--json").lines[-1]["score"]
    state, test = referee("dispute", "friday", "--call", 5, "--wrong", "--json").lines
    assert (state["score"], test["passes"]) == (before | {"Red": before["Red"] - 1}, False)
    assert referee("judge", log, "--json").lines[-1] == state


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["sunday"], "there is no such recording"),
        (["."], "this is no recording"),
        (["monday", "--wrong"], "no call is named"),
        (["monday", "--call", 0, "--wrong"], "Give --call 1 to 5"),
        (["monday", "--slap", 3, "--wrong"], "Give --slap 1 to 2"),
        (["monday", "--call", 1], "Add --right, --wrong or --loser"),
        (["monday", "--call", 1, "--loser", "Anna"], 'Did you mean "Ana"?'),
        (["monday", "--call", 3, "--right"], "Say who takes that pile"),
        (["monday", "--call", 1, "--wrong", "--out", "data"], "something is there already"),
        (["friday", "--call", 1, "--loser", "Ana"], "Taboo has no piles"),
    ],
)
def test_bad_input_is_named_and_changes_no_log(store, referee, arguments, said):
    logs = {path: path.read_text() for path in store.glob("*/events.jsonl")}
    run = referee("dispute", *arguments)
    assert (run.status, said in run.err) == (2, True)
    assert {path: path.read_text() for path in logs} == logs


def test_the_report_counts_what_became_of_each_call(store, referee):
    referee("dispute", "monday", "--call", 1, "--right")
    referee("dispute", "monday", "--call", 2, "--right")
    referee("dispute", "friday", "--call", 5, "--wrong", "--out", store / "a-test")
    rows = {
        (n["game"], n["type"], n.get("kind")): n for n in referee("report", "--json").lines[:-1]
    }

    def counts(*key):
        return [value for value in rows[key].values() if type(value) is int]

    assert counts("tacocat", "calls", "race") == [2, 1, 0, 1]
    assert counts("tacocat", "calls", "all") == [3, 1, 1, 1]
    assert counts("tacocat", "suggestions", "flinch") == [1, 1, 0]
    assert counts("tacocat", "missed", "pile") == [1]
    assert counts("tacocat", "commands", None) == [1, 2, 0, 0, 2]
    assert counts("taboo", "games", None) == [1]
    assert counts("taboo", "calls", "guess") == [2, 0, 0, 0]
    assert counts("taboo", "calls", "word") == [1, 0, 1, 0]
    assert counts("taboo", "suggestions", "word") == [1, 0, 1]
    assert [key[2] for key in rows if key[:2] == ("taboo", "missed")] == ["buzz"]
    assert rows["tacocat", "calls", "all"]["overruled_95"] == [0.0945, 0.9055]


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_damaged_recording_is_skipped_and_the_report_names_nobody(store, referee, options):
    broken = recorded(store / "broken", TACOCAT, TACOCAT_LOG, with_sound=False)
    (broken / "events.jsonl").write_text("not a log\n")
    referee("report")
    run = referee("report", *options)
    assert (run.status, f"{broken / 'events.jsonl'}: line 1" in run.err) == (0, True)
    private = ("Ana", "Ben", "Cleo", "Red", "Blue", "monday", "friday", "broken", "snowman", "keys")
    assert [word for word in private if word in run.out] == []
    assert ('"recordings": 1' if options else "could not be counted: 1") in run.out


def test_with_no_recordings_the_report_says_so(referee):
    assert "No game is recorded" in referee("report").err
    assert [referee("report", name).status for name in (".", "nowhere")] == [2, 2]


def test_an_interval_is_wilsons():
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 0) == pytest.approx((0, 1))


@pytest.fixture
def judge_from(tmp_path, referee):
    def run(start):
        log = [*turn(1, "Ana", "pizza", "cat"), *turn(2, "Ben", "cat", "goat"), event("end", 3)]
        (tmp_path / "table.toml").write_text(f"{TACOCAT}[start]\n{start}\n")
        (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, log)))
        return referee("judge", "log.jsonl", "--json")

    return run


def test_a_game_is_taken_up_where_its_start_says(judge_from):
    run = judge_from('after = 1.5\npile = 2\nturn = "Ben"\nword = "goat"\ncards = { Ana = 3 }')
    assert run.rulings == []
    assert (run.lines[-1]["cards"], run.lines[-1]["pile"]) == ({"Ana": 3, "Ben": 4, "Cleo": 5}, 3)


@pytest.mark.parametrize(
    "start",
    ['turn = "Zed"', 'word = "dog"', "pile = -1", "cards = { Zed = 1 }", 'after = "soon"', "t = 1"],
)
def test_a_start_that_cannot_be_is_bad_input(judge_from, start):
    run = judge_from(start)
    assert (run.status, "start" in run.err.partition("table.toml")[2]) == (2, True)
