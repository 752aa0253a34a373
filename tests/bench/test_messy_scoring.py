import pytest

from bench.games.messy.films import all_habits_script
from bench.games.messy.scoring import score_messy
from simulator.scripts.acts import (
    PileOutcome,
    Script,
    ScriptedFlip,
    ScriptedGather,
    ScriptedTidying,
    Tidying,
)

ACTS = (
    ScriptedFlip(1.0, "Ana", "cat", 0.9),
    ScriptedTidying(1.2, "Ben", Tidying.PUSH, 1.7, 2.2),
    ScriptedFlip(3.0, "Ben", "cat", 2.9),
    ScriptedFlip(3.45, "Ana", "taco", 3.35, into_race=True),
    ScriptedGather(5.0, "Ana", 3, 4.8, 5.5),
    ScriptedFlip(7.0, "Ana", "goat", 6.9),
)
SCRIPT = Script(0, ("Ana", "Ben"), 8, 9.0, ACTS, (PileOutcome(4.0, "Ana", "last_slap", 3, 0.1),))
LOSS = {"type": "takes_pile", "t": 4.2, "player": "Ana", "reason": "last_slap"}


@pytest.mark.parametrize("seed", range(3))
def test_the_truth_scores_full_marks(seed):
    script = all_habits_script(seed)
    score = score_messy(script, script.observations() + script.rulings())
    assert score.notes == []
    assert score.piles_right == score.firm_calls == len(script.outcomes)
    assert score.flippers_right == score.flips > 0


@pytest.mark.parametrize(
    ("calls", "firm", "wrong", "races_right"),
    [
        ([LOSS], 1, 0, 1),
        ([LOSS | {"t": 7.5, "evidence": [3.0, 4.0]}], 1, 0, 1),
        ([LOSS | {"player": "Ben"}, {"type": "cancelled", "t": 7.1}], 1, 1, 0),
        ([LOSS | {"t": 2.0, "reason": "out_of_turn"}, LOSS], 2, 1, 1),
        ([LOSS, LOSS | {"t": 5.0, "reason": "wrong_word"}], 2, 1, 1),
        ([LOSS | {"t": 7.5, "reason": "wrong_word"}], 1, 1, 0),
        ([{"type": "wins", "t": 4.2, "player": "Ana"}], 1, 1, 0),
        ([{"type": "unsure", "t": 4.2}, LOSS | {"t": 5.0, "reason": "table"}], 0, 0, 0),
    ],
)
def test_a_firm_call_is_wrong_unless_that_player_lost_that_pile(calls, firm, wrong, races_right):
    score = score_messy(SCRIPT, calls)
    assert (score.firm_calls, score.wrong_calls) == (firm, wrong)
    assert score.clear_races_right == races_right


def test_a_push_that_is_taken_for_flips_counts_once():
    score = score_messy(SCRIPT, [{"type": "flip", "t": t, "player": "Ben"} for t in (1.8, 2.3)])
    assert (score.extra_flips, score.taken_for_flips) == (2, {Tidying.PUSH: 1})


def test_a_missed_flip_does_not_take_the_next_ones_report():
    score = score_messy(SCRIPT, [{"type": "flip", "t": 3.33, "player": "Ana", "card": "taco"}])
    assert (score.flips_found, score.flippers_right, score.flips_into_races_found) == (1, 1, 1)
