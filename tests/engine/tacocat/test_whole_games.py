"""These tests compare the engine with the simulator, whose rules are written apart from it."""

import pytest

from bench.games import messy_logs
from bench.games.lost_flips import judge, lossy_log, measure, score
from engine.codec import to_json
from engine.events import TakesPile, Wins
from simulator.scripts.games import demo_script, write_script


def essentials(rulings):
    return [[each.get(key) for key in ("type", "player", "cards", "reason")] for each in rulings]


@pytest.mark.parametrize("senses", [{}, {"gathers": False}])
@pytest.mark.parametrize("seed", range(6))
def test_a_complete_log_gives_the_true_rulings(seed, senses):
    script = write_script(seed, deal=6)
    rulings = judge(script, lossy_log(script, 0, **senses))
    assert essentials(map(to_json, rulings)) == essentials(script.rulings())


@pytest.mark.parametrize(
    "losses", [{}, {"gathers": False}, {"sound": False}, {"drop": 0, "drop_words": 0.05}]
)
def test_lost_evidence_names_no_wrong_winner(losses):
    result = measure(games=8, first_seed=0, **losses)
    assert result.wrong_winners == 0
    assert result.right_winners >= result.games / 2
    assert result.piles_right >= 0.97 * result.piles


@pytest.mark.parametrize("seed", range(2))
def test_a_messy_game_with_lost_flips_and_words_gets_no_wrong_call(seed):
    calls = messy_logs.measure([seed])
    assert (calls.notes, calls.right >= 0.75 * calls.piles) == ((), True)


def test_the_score_of_firm_calls_notices_mistakes():
    script = demo_script()
    first, second = script.outcomes[:2]
    calls = [
        TakesPile(first.t, first.player, 3, "last_slap"),
        TakesPile(first.t + 1, first.player, 1, "wrong_word"),
        TakesPile(second.t, "Ana", 2, "table"),
        Wins(second.t, second.player),
    ]
    result = messy_logs.score(script, calls)
    assert (result.right, result.wrong, result.false_wins) == (1, 2, 1)


def test_the_score_notices_mistakes():
    script = demo_script()
    first = script.outcomes[0]
    result = score(script, [TakesPile(first.t, "Ana", 3, "flinch"), Wins(first.t, script.winner)])
    assert (result.wrong_winners, result.false_fouls, result.piles_right) == (1, 1, 0)
