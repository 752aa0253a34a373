"""Are firm calls right when play is messy and the senses lose things? The rules judge such logs."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bench.common.shares import Rows, share
from bench.common.tally import Summable
from bench.games.lost_flips import LOG_RESOLUTION_SECONDS, judge, lossy_log
from engine.events import Event, Gesture, Ruling, Senses, Slap, Suggestion, TakesPile, Wins
from simulator.scripts.acts import PileOutcome, Script
from simulator.scripts.messy import messy_script

GAMES, PLAYERS = 200, 8
LOST_FLIPS, LOST_WORDS = 0.03, 0.075
SLAP_ERROR_SECONDS = 0.008  # This is the median that the camera states.
# A race waits 3 s for a missing hand, so a call that comes later than this is about something else.
LATEST_CALL_SECONDS = 3.5


@dataclass(frozen=True)
class FirmCalls(Summable):
    """A call is wrong even if it is withdrawn later. `notes` describes each wrong one."""

    right: int = 0
    wrong: int = 0
    false_wins: int = 0
    piles: int = 0
    false_suggestions: int = 0
    notes: tuple[str, ...] = ()


def messy_log(script: Script) -> list[Event]:
    """Returns what one table camera and a microphone would report. They see no gestures."""
    seen = lossy_log(script, LOST_FLIPS, drop_words=LOST_WORDS)
    timed = (replace(e, error=SLAP_ERROR_SECONDS) if isinstance(e, Slap) else e for e in seen)
    return [Senses(0.0, gestures=()), *(e for e in timed if not isinstance(e, Gesture))]


def measure(seeds: Iterable[int]) -> FirmCalls:
    scripts = (messy_script(seed, players=PLAYERS) for seed in seeds)
    return sum((score(each, judge(each, messy_log(each))) for each in scripts), FirmCalls())


def score(script: Script, rulings: Sequence[Ruling]) -> FirmCalls:
    times = [outcome.t - LOG_RESOLUTION_SECONDS for outcome in script.outcomes]
    total, called = FirmCalls(piles=len(times)), set()
    for ruling in rulings:
        if not isinstance(ruling, TakesPile | Wins | Suggestion):
            continue
        place = bisect_right(times, ruling.t) - 1
        is_right = place >= 0 and place not in called and _agree(ruling, script.outcomes[place])
        if isinstance(ruling, Suggestion):
            total += FirmCalls(false_suggestions=not is_right)
        elif isinstance(ruling, TakesPile) and ruling.reason == "table":
            continue
        elif is_right:
            called.add(place)
            total += FirmCalls(right=1)
        else:
            note = f"seed {script.seed}: {ruling}"
            total += FirmCalls(wrong=1, false_wins=isinstance(ruling, Wins), notes=(note,))
    return total


def rows(first_seed: int, with_misses: bool) -> Rows:
    calls = measure(range(first_seed, first_seed + GAMES))
    yield "Wrong firm calls", share(calls.wrong, calls.right + calls.wrong)
    yield "False wins", share(calls.false_wins, GAMES)
    yield "Piles called, and rightly", share(calls.right, calls.piles)
    yield "False suggestions", calls.false_suggestions
    yield from ((note, "") for note in calls.notes if with_misses)


def _agree(call: TakesPile | Wins | Suggestion, truth: PileOutcome) -> bool:
    is_in_time = call.t - truth.t <= LATEST_CALL_SECONDS
    is_alike = isinstance(call, Wins) == (truth.reason == "wins")
    return is_in_time and is_alike and call.player == truth.player
