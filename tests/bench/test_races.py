"""A small sample of the benchmark, on tuning seeds, and the scoring behind it."""

import pytest

from bench.races import baseline
from bench.races.fouls import count_fouls
from bench.races.real_hands import sight_real_hands
from bench.races.scores import RaceResult, score_race
from bench.races.trials import RaceTrial
from bench.races.witnesses import Witnesses, watch
from simulator.scripts.acts import SlapStyle


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    return tmp_path_factory.mktemp("films")


def scored(trial, folder, **witnesses):
    weighed = watch(folder).weighed(Witnesses(**witnesses))
    return score_race(trial.script, weighed.log(), weighed.log_for_a_win())


@pytest.mark.parametrize(
    "trial",
    [
        RaceTrial(1),
        RaceTrial(10),
        RaceTrial(6),
        RaceTrial(16, fps=60),
        RaceTrial(3, style=SlapStyle.FROM_ABOVE),
    ],
    ids=["3 seats", "5 seats", "8 seats", "60 fps", "from above"],
)
def test_a_close_race_is_called_and_timed(trial, films):
    score = scored(trial, trial.filmed(films))
    assert score.last.verdict is RaceResult.RIGHT
    assert score.first.verdict is not RaceResult.WRONG
    assert all(timing and abs(timing.late_s) < 0.025 for timing in score.timings)


def test_a_hand_hidden_along_a_neighbours_arm_does_not_lose(films):
    trial = RaceTrial(117)
    assert scored(trial, trial.filmed(films)).last.verdict is not RaceResult.WRONG


def test_fouls_of_the_hand_are_pinned_on_their_players(films):
    trial = RaceTrial(2, is_foul=True)
    counts = count_fouls(trial.script, watch(trial.filmed(films)).weighed(Witnesses()).log())
    assert counts["found flinch"] == counts["flinch"] > 0
    assert (counts["found false_slap"], counts["false"]) == (1, 0)


def test_the_baseline_sees_a_hand_enter_the_pile(films):
    trial = RaceTrial(1)
    entered = baseline.entries(trial.filmed(films), 0.85)
    assert entered["Ana"] == pytest.approx(trial.script.outcomes[0].t, abs=0.1)


def test_real_hands_are_found_only_where_their_masks_are(real_data):
    hands = sight_real_hands(real_data, with_forearm=True, every=2)
    assert sum(hand.late_s is not None for hand in hands) >= 2
    assert not any(hand.extra for hand in hands)


@pytest.mark.parametrize(
    ("call", "verdict"),
    [
        ({"type": "takes_pile", "player": "Ana"}, RaceResult.RIGHT),
        ({"type": "takes_pile", "player": "Ben"}, RaceResult.WRONG),
        ({"type": "unsure", "players": ["Ana", "Ben"]}, RaceResult.UNSURE),
    ],
)
def test_only_the_first_call_is_scored(call, verdict):
    log = [{**call, "t": 1.4}, {"type": "takes_pile", "t": 3, "player": "Ana"}]
    score = score_race(RaceTrial(1).script, log, [])
    assert (score.last.verdict, score.first.verdict) == (verdict, RaceResult.UNSURE)
    assert score.timings == (None, None, None)


def test_a_foul_on_the_wrong_player_is_missed_and_false():
    script = RaceTrial(2, is_foul=True).script
    (foul,) = script.rulings()
    other = next(player for player in script.players if player != foul["player"])
    counts = count_fouls(script, [{**foul, "player": other}])
    assert (counts["found false_slap"], counts["false"]) == (0, 1)
    assert count_fouls(script, [foul])["called false_slap"] == 1
