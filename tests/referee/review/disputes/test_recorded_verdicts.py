"""A verdict in a recording's log reaches all who read that log."""

import json

import pytest

from engine.events import Verdict
from referee.errors import BadInput
from referee.games.registry import GAMES
from referee.pipeline.resuming import resumed
from referee.pipeline.resuming import resumed as taboo_resumed
from referee.review.calls import read_calls
from referee.review.disputes import verdicts
from referee.storage.entry import describe
from referee.storage.locks import claim
from tests.referee.review.disputes.games import TABOO, TABOO_LOG, recorded


def give(folder, number, name):
    calls = read_calls(GAMES, folder, pytest.fail)
    verdict = verdicts.verdict_for(calls, calls.all[number - 1], name)
    return verdicts.record(GAMES, folder, verdict, lambda _: None)


def test_the_log_is_only_appended_to_and_judging_it_gives_the_same_counts(copy_of, referee):
    demo = copy_of("demo", with_media=False)
    log = demo / "events.jsonl"
    first, before = log.read_bytes(), verdicts.standing(GAMES, demo, pytest.fail).figures["cards"]
    after = give(demo, 3, "Cleo").figures["cards"]
    assert after == before | {"Ben": before["Ben"] - 2, "Cleo": before["Cleo"] + 2}
    added = [json.loads(line) for line in log.read_bytes().removeprefix(first).splitlines()]
    assert [line["type"] for line in added] == ["verdict", "moved", "state"]
    run = referee("judge", log, "--json")
    assert (run.err, run.lines[-1]["cards"], added[-1]["cards"]) == ("", after, after)
    assert verdicts.standing(GAMES, demo, pytest.fail).figures["cards"] == after


def test_judging_afresh_from_the_pixels_honours_it(copy_of, referee):
    folder = copy_of("two-silent")
    lines = (folder / "events.jsonl").read_text().splitlines(keepends=True)
    first_race = [line for line in lines if json.loads(line)["t"] < 5]
    (folder / "events.jsonl").write_text("".join(first_race) + '{"type": "end", "t": 5}\n')
    before = verdicts.standing(GAMES, folder, pytest.fail).figures["cards"]
    after = give(folder, 1, "Ben").figures["cards"]
    assert after == {"Ana": before["Ana"] - 2, "Ben": before["Ben"] + 2}
    assert referee("judge", folder, "--json").lines[-1]["cards"] == after


def test_a_win_that_rested_on_a_wrong_call_is_gone_from_the_list_of_games(copy_of):
    demo = copy_of("demo", with_media=False)
    give(demo, 2, "Ana")
    assert describe(demo).winner is None


@pytest.mark.parametrize("number", [2, 4])
@pytest.mark.parametrize("name", ["Ana", "Ben", "Cleo", None])
def test_upholding_a_call_brings_back_the_counts_that_were(copy_of, number, name):
    demo = copy_of("demo", with_media=False)
    calls = read_calls(GAMES, demo, pytest.fail)
    before = verdicts.standing(GAMES, demo, pytest.fail)
    give(demo, number, name)
    upheld = verdicts.upholding(calls, calls.all[number - 1])
    assert verdicts.record(GAMES, demo, upheld, pytest.fail) == before


def test_a_game_that_broke_off_resumes_with_the_verdict(copy_of):
    demo = copy_of("demo", with_media=False)
    lines = (demo / "events.jsonl").read_text().splitlines(keepends=True)
    kept = [line for line in lines if json.loads(line)["t"] < 14]
    (demo / "events.jsonl").write_text("".join(kept) + '{"type": "wo')
    calls = read_calls(GAMES, demo, lambda _: None)
    before = verdicts.standing(GAMES, demo, lambda _: None).figures["cards"]
    verdict = verdicts.verdict_for(calls, calls.all[1], "Ben")
    after = verdicts.record(GAMES, demo, verdict, lambda _: None).figures["cards"]
    start = resumed(GAMES, demo, pytest.fail)
    assert start.umpire.state.cards == after != before
    assert [line.type for line in start.unlogged] == ["senses"]


def test_a_game_of_taboo_that_broke_off_resumes_with_the_verdict(tmp_path):
    game = recorded(tmp_path / "game", TABOO, TABOO_LOG, with_sound=False)
    lines = (game / "events.jsonl").read_text().splitlines(keepends=True)
    (game / "events.jsonl").write_text("".join(n for n in lines if json.loads(n)["t"] < 50))
    assert give(game, 1, None).figures["score"] == {"Red": 0, "Blue": 1}
    start = taboo_resumed(GAMES, game, pytest.fail)
    assert (start.umpire.state.score, start.unlogged) == ({"Red": 0, "Blue": 1}, [])


def test_each_call_has_its_latest_verdict(copy_of):
    demo = copy_of("demo", with_media=False)
    give(demo, 3, None), give(demo, 1, "Cleo"), give(demo, 1, "Ben")
    calls = read_calls(GAMES, demo, pytest.fail)
    given = ((call, call.verdict) for call in calls.all)
    upheld = {
        call.number: calls.game.disputes.upholds(verdict, call)
        for call, verdict in given
        if verdict
    }
    assert upheld == {1: True, 3: False}


def test_a_game_that_is_being_recorded_is_left_to_its_referee(copy_of):
    demo = copy_of("demo", with_media=False)
    first = (demo / "events.jsonl").read_bytes()
    with claim(demo), pytest.raises(BadInput, match="being recorded"):
        verdicts.record(GAMES, demo, Verdict(0.0, 4.9), pytest.fail)
    assert (demo / "events.jsonl").read_bytes() == first


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ('"at": 4.9, "loser": "Bem"', 'Did you mean "Ben"?'),
        ('"at": 4.9, "about": "flinched"', 'Did you mean "flinch"?'),
        ('"at": 4.9, "loser": "Ben", "winner": "Ana"', "Remove one"),
        ('"loser": "Ben"', 'has no "at"'),
    ],
)
def test_a_slip_in_a_written_verdict_is_named(copy_of, referee, fields, said):
    log = copy_of("demo", with_media=False) / "events.jsonl"
    log.write_text(log.read_text() + f'{{"type": "verdict", "t": 20, {fields}}}\n')
    run = referee("judge", log)
    assert (run.status, said in run.err) == (2, True)
