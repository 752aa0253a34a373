import hashlib
import json
from collections import Counter
from itertools import pairwise
from statistics import median

import pytest

from simulator.scripts.acts import (
    CHANT,
    GESTURE_OF_CARD,
    ScriptedFlip,
    ScriptedGather,
    ScriptedGesture,
    ScriptedRefreshment,
    ScriptedSlap,
    ScriptedTidying,
    ScriptedWord,
    SlapStyle,
)
from simulator.scripts.drills import RacePlan, race_drill
from simulator.scripts.games import write_script
from simulator.scripts.habits import Habit
from simulator.scripts.messy import messy_script

SHOWS_IN = {
    Habit.FLIPS_INTO_RACES: lambda act: isinstance(act, ScriptedFlip) and act.into_race,
    Habit.CHAT: lambda act: isinstance(act, ScriptedWord) and act.stray,
    Habit.TIDYING: lambda act: isinstance(act, ScriptedTidying),
    Habit.SNACKS: lambda act: isinstance(act, ScriptedRefreshment),
    Habit.HOVERING_SLAPS: lambda act: getattr(act, "style", None) is SlapStyle.HOVER,
    Habit.DOUBLE_SLAPS: lambda act: getattr(act, "again", None),
    Habit.GENTLE_SLAPS: lambda act: getattr(act, "gentle", False),
}


@pytest.fixture(scope="module", params=range(2, 9))
def games(request):
    return [messy_script(seed, players=request.param) for seed in range(4)]


def of_kind(acts, kind):
    return [act for act in acts if isinstance(act, kind)]


def piles(script):
    """Yields the acts of each pile, with how it ended."""
    ends = [0, *(act.t for act in of_kind(script.acts, ScriptedGather)), script.duration]
    for (start, end), outcome in zip(pairwise(ends), script.outcomes, strict=True):
        yield [act for act in script.acts if start < act.t <= end], outcome


def test_every_card_is_kept_and_the_winner_has_none(games):
    for script in games:
        cards = Counter(dict.fromkeys(script.players, script.deal))
        for acts, outcome in piles(script):
            flips = of_kind(acts, ScriptedFlip)
            cards.subtract(flip.player for flip in flips)
            assert min(cards.values()) >= 0
            assert outcome.cards == len(flips)
            cards[outcome.player] += len(flips) * (outcome.reason != "wins")
        assert cards[script.winner] == 0


def test_a_race_is_on_the_first_match_and_goes_by_the_order_of_the_hands(games):
    for acts, outcome in (pile for script in games for pile in piles(script)):
        if outcome.gap is None:
            continue
        words = [word for word in of_kind(acts, ScriptedWord) if not word.stray]
        flips, slaps = of_kind(acts, ScriptedFlip), of_kind(acts, ScriptedSlap)
        *plain, decisive = (flip for flip in flips if not flip.into_race)
        for flip in (*plain, decisive):
            own = (word for word in words if word.player == flip.player)
            said = min(own, key=lambda word: abs(word.t - flip.t))
            assert abs(said.t - flip.t) < 0.45
            assert (flip.card in (said.word, *GESTURE_OF_CARD)) == (flip is decisive)
        chant = [word.word for word in words if word.t <= said.t]
        assert chant == [CHANT[turn % 5] for turn in range(len(chant))]
        assert all(decisive.t < flip.t < slaps[-1].t for flip in flips if flip.into_race)
        assert sorted(slap.player for slap in slaps) == sorted(games[0].players)
        assert decisive.shown < slaps[0].t < slaps[-1].t < decisive.t + 3
        assert outcome.player == slaps[0 if outcome.reason == "wins" else -1].player


def test_no_pause_is_long_enough_to_miss_a_turn(games):
    for acts, _ in (pile for script in games for pile in piles(script)):
        turns = [word.t for word in of_kind(acts, ScriptedWord) if not word.stray]
        assert all(later - earlier < 5 for earlier, later in pairwise(turns))


def busy_span(act):
    match act:
        case ScriptedFlip():
            return act.shown - 0.38, act.t
        case ScriptedSlap():
            return act.t - 0.1, act.lifted
        case ScriptedGesture():
            return act.started, act.t
        case ScriptedGather():
            return act.grabbed - 0.3, act.stowed
    return act.t, act.leaves


def test_no_player_does_two_things_at_once(games):
    for script in games:
        for player in script.players:
            acts = (a for a in script.acts if a.player == player and type(a) is not ScriptedWord)
            spans = sorted(map(busy_span, acts))
            assert all(first[1] <= second[0] for first, second in pairwise(spans))


@pytest.mark.parametrize("habit", SHOWS_IN)
def test_a_habit_brings_its_own_acts_and_no_others(habit):
    acts = messy_script(1, players=5, habits={habit}).acts
    assert [each for each, shows in SHOWS_IN.items() if any(map(shows, acts))] == [habit]


def test_fast_players_flip_nearly_twice_a_second():
    flips = of_kind(messy_script(1, players=5, habits={Habit.FAST_FLIPS}).acts, ScriptedFlip)
    assert 0.45 < median(later.t - earlier.t for earlier, later in pairwise(flips)) < 0.7


def test_tidy_seeds_give_the_scripts_that_kept_films_were_made_from():
    scripts = [write_script(seed, foul_rate=0.08) for seed in range(5)]
    scripts.append(race_drill(1000, 5, [RacePlan((0.0, 0.1), style) for style in SlapStyle]))
    truth = json.dumps([script.observations() + script.rulings() for script in scripts])
    assert hashlib.sha256(truth.encode()).hexdigest()[:16] == "cad90618d0f39511"
