"""These scores set the calls of single races against the truth, and sum them up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from statistics import mean, median, stdev

from bench.common.scoring import SAME_SLAP_S, of_type, pair_up
from bench.common.shares import Rows, share
from simulator.scripts.acts import JsonEvent, Script
from simulator.scripts.drills import GAP_BANDS_S

BAND_NAMES = ("33 ms or more", "10 to 33 ms", "under 10 ms")
SIDES = ("right", "bottom", "left", "top")
PROMPT_S = 0.3


class RaceResult(Enum):
    RIGHT = "right"
    UNSURE = "unsure"
    WRONG = "wrong"


@dataclass(frozen=True)
class ScoredCall:
    gap: float
    verdict: RaceResult

    @staticmethod
    def of(named: str | None, truly: str, gap: float) -> "ScoredCall":
        if named is None:
            return ScoredCall(gap, RaceResult.UNSURE)
        return ScoredCall(gap, RaceResult.RIGHT if named == truly else RaceResult.WRONG)

    @property
    def band(self) -> int:
        return next(band for band, (least, _) in enumerate(GAP_BANDS_S) if self.gap >= least)


@dataclass(frozen=True)
class SlapTiming:
    """`late_s` is against the truth. `side` is the side of the picture that the arm came from."""

    late_s: float
    error_s: float
    side: str


@dataclass(frozen=True)
class RaceScore:
    """`delay_s` runs from the last hand to the ruling. A hand that was missed has no timing."""

    last: ScoredCall
    first: ScoredCall
    delay_s: float | None = None
    timings: tuple[SlapTiming | None, ...] = ()


def score_calls(script: Script, last: str | None, first: str | None) -> RaceScore:
    (outcome,), slaps = script.outcomes, of_type(script.observations(), "slap")
    assert outcome.gap is not None
    lead = slaps[1]["t"] - slaps[0]["t"] if len(slaps) > 1 else outcome.gap
    return RaceScore(
        ScoredCall.of(last, outcome.player, outcome.gap),
        ScoredCall.of(first, slaps[0]["player"], lead),
    )


def score_race(script: Script, log: Sequence[JsonEvent], win: Sequence[JsonEvent]) -> RaceScore:
    """Only the referee's first call counts. `win` is the log when the first hand would win."""
    last, first = (
        next(iter(of_type(each, "takes_pile", "wins", "unsure")), {}) for each in (log, win)
    )
    calls = score_calls(script, last.get("player"), first.get("player"))
    slaps = of_type(script.observations(), "slap")
    pairs, _ = pair_up(slaps, of_type(log, "slap"), SAME_SLAP_S, "player")
    timings = tuple(_timing(slap, seen) for slap, seen in pairs)
    return RaceScore(calls.last, calls.first, last["t"] - slaps[-1]["t"] if last else None, timings)


def _timing(slap: JsonEvent, seen: JsonEvent | None) -> SlapTiming | None:
    if seen is None or "evidence" not in seen:
        return None
    side = SIDES[round(seen["evidence"]["direction"] / 90) % len(SIDES)]
    return SlapTiming(seen["t"] - slap["t"], seen["error"], side)


def tally(calls: Sequence[ScoredCall]) -> str:
    verdicts = [call.verdict for call in calls]
    right, wrong = verdicts.count(RaceResult.RIGHT), verdicts.count(RaceResult.WRONG)
    return f"{share(right, len(calls))}; {wrong} wrong"


def by_gap(title: str, calls: Sequence[ScoredCall]) -> Rows:
    for band, name in enumerate(BAND_NAMES):
        if within := [call for call in calls if call.band == band]:
            yield f"{title}, {name}", tally(within)


def timing_rows(scores: Sequence[RaceScore]) -> Rows:
    found = list(_timings(scores))
    yield "  hands found", share(len(found), sum(len(score.timings) for score in scores))
    if found:
        within = sum(abs(each.late_s) <= each.error_s for each in found)
        yield "  within their stated error", share(within, len(found))
        yield "  median error", f"{1000 * median(abs(each.late_s) for each in found):.1f} ms"


def delay_rows(scores: Sequence[RaceScore]) -> Rows:
    delays = [float("inf") if score.delay_s is None else score.delay_s for score in scores]
    prompt = share(sum(delay <= PROMPT_S for delay in delays), len(delays))
    yield f"  rulings within {PROMPT_S} s", f"{prompt}; median {median(delays):.2f} s"


def bias_rows(scores: Sequence[RaceScore]) -> Rows:
    """Yield the mean by which hands are timed late, with its 95% interval."""
    for side in SIDES:
        late_ms = [1000 * each.late_s for each in _timings(scores) if each.side == side]
        if len(late_ms) > 1:
            reach = 1.96 * stdev(late_ms) / len(late_ms) ** 0.5
            yield f"  bias of arms from the {side}", f"{mean(late_ms):+.1f} ± {reach:.1f} ms"


def _timings(scores: Sequence[RaceScore]) -> Iterator[SlapTiming]:
    return (timing for score in scores for timing in score.timings if timing)
