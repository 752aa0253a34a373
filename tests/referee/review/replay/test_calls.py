"""Calls are read from logs that the rules themselves wrote."""

import json
import random
import shutil

import pytest

from engine.events import (
    Confirm,
    Covered,
    End,
    Flinch,
    Flip,
    Gather,
    Gesture,
    GivePile,
    Peek,
    SetPlayers,
    Slap,
    Undo,
    Word,
)
from referee.errors import BadInput
from referee.games.registry import GAMES
from referee.review.calls import read_calls
from referee.review.disputes import verdicts
from tests.referee.live.running import DEMO, ROOT
from tests.referee.review.replay.logged_games import LoggedTable, taboo_recording


@pytest.fixture
def table(tmp_path):
    return LoggedTable(tmp_path)


def outline(calls):
    return [(call.kind, call.slap, call.called, call.stands) for call in calls.all]


@pytest.mark.parametrize("name", ["demo", "every-special", "six-fast", "two-silent", "wrong-word"])
def test_races_are_numbered_as_the_simulator_staged_them(name):
    folder = ROOT / "recordings" / name
    truth = map(json.loads, (folder / "truth.jsonl").read_text().splitlines())
    staged = [
        line
        for line in truth
        if line["type"] == "wins" or line.get("reason") in ("last_slap", "no_gesture")
    ]
    races = read_calls(GAMES, folder, pytest.fail).races
    assert [(call.slap, call.stands) for call in races] == [
        (number, line["player"]) for number, line in enumerate(staged, start=1)
    ]


def test_a_race_that_is_not_there_is_bad_input(table):
    with pytest.raises(BadInput, match=r"no slap race 4\. Give --slap 1 to 3"):
        read_calls(GAMES, DEMO, pytest.fail).race(4)
    with pytest.raises(BadInput, match="no slap race 0"):
        read_calls(GAMES, DEMO, pytest.fail).race(0)
    with pytest.raises(BadInput, match="no slap race is in"):
        table.chant(2).read().race(1)


def test_a_race_has_its_own_card_and_hands(table):
    table.match().slaps("Cleo", "Ana", "Ben")
    (call,) = table.read().all
    assert [flip.card for flip in call.seen(Flip)] == ["cat"]
    assert [slap.player for slap in call.seen(Slap)] == ["Cleo", "Ana", "Ben"]
    assert call.moment == call.seen(Slap)[-1].t
    assert (call.ruling.call, call.ruling.evidence[-1]) == (1, call.moment)


def test_a_card_that_was_covered_is_named_afterwards(table):
    table.chant(1).do(Covered, "Ben", after=1.0)
    rested = table.t
    table.do(Word, "cat", after=0.1).slaps("Cleo", "Ana", "Ben").wait(1)
    table.send(Flip(rested, "Ben", "cat", counted=True))
    (call,) = table.read().all
    assert call.seen(Flip) == [Flip(rested, "Ben", "cat")]


def test_a_foul_is_at_its_own_moment_and_is_no_race(table):
    table.chant(2).turn("Cleo", "taco", "cat")
    wrong = table.t + table.lag
    table.turn("Ana", "taco", "goat", after=0.6).wait(2).do(Gather, "Cleo")
    table.chant(1, seat=2).slaps("Ben", "Ana").wait(2)
    calls = table.read()
    assert outline(calls) == [("foul", None, "Cleo", "Cleo"), ("foul", None, "Ben", "Ben")]
    assert [call.moment for call in calls.all] == pytest.approx([wrong, table.t - 2.1])


def test_hands_that_all_came_down_have_raced_whatever_the_card(table):
    table.chant(2).slaps("Cleo", "Ana", "Ben").wait(2)
    assert outline(table.read()) == [("race", 1, None, None)]


def test_a_race_that_the_film_cut_short_is_still_one(table):
    table.match().slaps("Cleo", "Ana").do(End)
    (call,) = table.read().races
    assert (call.ruling, call.stands, len(call.seen(Slap))) == (None, None, 2)


@pytest.mark.parametrize(
    ("commands", "stands"),
    [
        ([(GivePile, "Ana")], "Ana"),
        ([(Undo,)], None),
        ([(Undo,), (GivePile, "Cleo")], "Cleo"),
        ([(GivePile, "Ana"), (Undo,)], "Ben"),
        ([(GivePile, "Ana"), (GivePile, "Ben")], "Ben"),
    ],
)
def test_the_tables_answer_belongs_to_the_call_that_it_answers(table, commands, stands):
    table.match().slaps("Cleo", "Ana", "Ben")
    for command in commands:
        table.do(*command)
    (call,) = table.read().all
    assert (call.called, call.stands, call.is_overruled) == ("Ben", stands, stands != "Ben")


def test_a_doubt_is_answered_by_whoever_opens_the_next_pile(table):
    table.match().slaps("Cleo", "Ana", "Ben", gap=0.01).wait(2).chant(2, seat=0)
    (call,) = table.read().all
    assert (call.is_unsure, call.is_answered, call.stands) == (True, True, "Ana")


def test_a_suggestion_is_confirmed_or_let_go_and_a_pile_may_be_the_tables_own(table):
    table.chant(1).do(Flinch, "Cleo", after=0.5).chant(2, seat=1, due=1)
    table.do(Peek, "Ben", after=0.5).do(Confirm).wait(2)
    table.chant(3, seat=1).do(GivePile, "Ana")
    assert outline(table.read()) == [
        ("suggestion", None, None, None),
        ("suggestion", None, None, "Ben"),
        ("table", None, None, "Ana"),
    ]


def test_a_call_keeps_the_players_of_its_time(table):
    table.match().slaps("Cleo", "Ana", "Ben").do(SetPlayers, ("Ben", "Dan"), (5, 5))
    table.turn("Ben", "taco", "taco", after=3).slaps("Ben", "Dan")
    players = [call.setup.players for call in table.read().all]
    assert players == [("Ana", "Ben", "Cleo"), ("Ben", "Dan")]


@pytest.mark.parametrize("seed", range(6))
def test_a_log_that_grows_renumbers_nothing_and_its_verdicts_stand(table, seed):
    dice, known = random.Random(seed), []
    for _ in range(5):
        order = dice.sample(table.players, 3)
        table.turn(table.state.on_turn, "gorilla", "taco", after=3)
        for player in order:
            table.do(Gesture, player, "chest_beat", after=0.1)
        table.slaps(*order, gap=dice.choice([0.01, 0.1])).wait(1)
        if table.state.is_unsure:
            table.do(GivePile, order[-1])
        calls = table.read()
        assert [call.moment for call in calls.all[:-1]] == [moment for moment, _ in known]
        known.append((calls.all[-1].moment, order[-1]))
        call, name = dice.choice(calls.all), dice.choice(table.players)
        table.obey(verdicts.verdict_for(calls, call, name))
        known[call.number - 1] = (call.moment, name)
        assert [(call.moment, call.stands) for call in table.read().all] == known


def test_a_win_that_is_made_a_loss_is_overruled(tmp_path):
    folder = shutil.copytree(DEMO, tmp_path / "game")
    calls = read_calls(GAMES, folder, pytest.fail)
    assert calls.all[-1].is_win
    verdicts.record(GAMES, folder, verdicts.verdict_for(calls, calls.all[-1], "Ana"), pytest.fail)
    *earlier, last = read_calls(GAMES, folder, pytest.fail).all
    assert (last.stands, last.is_win, last.is_overruled) == ("Ana", False, True)
    assert earlier == list(calls.all[:-1])


def test_taboo_has_buzzes_guesses_suggestions_and_the_tables_own_points(tmp_path):
    calls = read_calls(GAMES, taboo_recording(tmp_path), pytest.fail)
    assert [(call.kind, call.moment, call.called, call.stands) for call in calls.all] == [
        ("buzz", 1.5, "Blue", "Blue"),
        ("guess", 4.0, "Red", None),
        ("suggestion", 7.0, None, "Blue"),
        ("table", 10.0, "Blue", "Blue"),
    ]
    card, *words = calls.all[0].evidence
    assert (card.target, [said.word for said in words]) == ("snowman", ["you", "built"])


@pytest.mark.parametrize(("number", "team"), [(1, None), (1, "Red"), (3, None), (4, None)])
def test_a_verdict_in_taboo_changes_that_call_alone(tmp_path, number, team):
    folder = taboo_recording(tmp_path)
    calls = read_calls(GAMES, folder, pytest.fail)
    verdict = verdicts.verdict_for(calls, calls.all[number - 1], team)
    score = verdicts.record(GAMES, folder, verdict, pytest.fail).figures["score"]
    stands = [call.stands for call in read_calls(GAMES, folder, pytest.fail).all]
    assert stands == [team if call.number == number else call.stands for call in calls.all]
    assert score == {name: stands.count(name) for name in ("Red", "Blue")}
