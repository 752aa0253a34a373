"""A log is judged with all four penalties set to "call", and each is set against the script."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from bench.common.shares import Rows, share
from bench.common.tally import Summable
from bench.games.lost_flips import judge
from engine.events import Event, Ruling, Suggestion, TakesPile
from engine.house_rules import CALL
from engine.tacocat import HouseRules
from referee.review.report.shares import interval
from simulator.scripts.acts import Script, ScriptedFlinch, ScriptedFlip

PENALTIES = ("no_word", "missed_turn", "flinch", "peek")
ALL_CALLED = HouseRules(calls=dict.fromkeys(PENALTIES, CALL))
# A silence is timed from a turn, which may have been seen a little early. Doubt takes 2 s more.
RULED_WITHIN_SECONDS = (-0.7, 2.5)


@dataclass(frozen=True)
class PenaltyScore(Summable):
    """Each counter goes by the penalty's name. A firm call is false even if it is withdrawn."""

    flips: int = 0
    true: Counter[str] = field(default_factory=Counter)
    called: Counter[str] = field(default_factory=Counter)
    suggested: Counter[str] = field(default_factory=Counter)
    false_calls: Counter[str] = field(default_factory=Counter)
    false_suggestions: Counter[str] = field(default_factory=Counter)
    notes: tuple[str, ...] = ()


def judged(script: Script, log: Iterable[Event]) -> PenaltyScore:
    return score_penalties(script, judge(script, log, ALL_CALLED))


def score_penalties(script: Script, rulings: Sequence[Ruling]) -> PenaltyScore:
    """A real foul under the wrong name, or on the wrong player, counts as a false one."""
    left = list(_true_penalties(script))
    score = PenaltyScore(
        flips=sum(isinstance(act, ScriptedFlip) for act in script.acts),
        true=Counter(reason for _, _, reason in left),
    )
    early, late = RULED_WITHIN_SECONDS
    for ruling in rulings:
        if not isinstance(ruling, TakesPile | Suggestion) or ruling.reason not in PENALTIES:
            continue
        alike = (each for each in left if each[1:] == (ruling.player, ruling.reason))
        truth = next((each for each in alike if early <= ruling.t - each[0] <= late), None)
        one, is_firm = Counter([ruling.reason]), isinstance(ruling, TakesPile)
        if truth is not None:
            left.remove(truth)
            score += PenaltyScore(called=one) if is_firm else PenaltyScore(suggested=one)
        elif is_firm:
            score += PenaltyScore(false_calls=one, notes=(f"seed {script.seed}: {ruling}",))
        else:
            score += PenaltyScore(false_suggestions=one)
    return score


def penalty_rows(score: PenaltyScore, penalties: Sequence[str], with_misses: bool) -> Rows:
    for name in penalties:
        yield f"  {name}: false firm calls", _in_a_thousand(score.false_calls[name], score.flips)
        yield "    false suggestions", _in_a_thousand(score.false_suggestions[name], score.flips)
        if true := score.true[name]:
            yield "    true ones called", share(score.called[name], true)
            yield "    called or suggested", share(score.called[name] + score.suggested[name], true)
    yield from ((f"  {note}", "") for note in score.notes if with_misses)


def _true_penalties(script: Script) -> Iterator[tuple[float, str, str]]:
    yield from (
        (end.t, end.player, end.reason) for end in script.outcomes if end.reason in PENALTIES
    )
    for act in script.acts:
        if isinstance(act, ScriptedFlinch):
            yield act.t, act.player, "flinch"
        elif isinstance(act, ScriptedFlip) and act.peeked is not None:
            yield act.peeked, act.player, "peek"


def _in_a_thousand(count: int, flips: int) -> str:
    low, high = (1000 * bound for bound in interval(count, flips))
    rate = 1000 * count / max(flips, 1)
    return f"{count} in {flips} flips, {rate:.2f} in 1,000 ({low:.2f} to {high:.2f})"
