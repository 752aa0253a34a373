"""Do the rules survive a camera that misses flips? They judge simulated logs with some dropped."""

import random
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bench.common.tally import Summable
from engine.events import Cancelled, Event, Flip, Gather, Ruling, Senses, TakesPile, Wins, Word
from engine.slapping.checks import SLAP_EVENTS
from engine.tacocat import FOULS, HouseRules, Setup, start, step
from simulator.scripts.acts import Script
from simulator.scripts.games import write_script

LOG_RESOLUTION_SECONDS = 1e-4  # a logged time, and so a ruling, can be this far before the truth


@dataclass(frozen=True)
class LostFlips(Summable):
    """The counts cover whole games. A pile is right if it goes to the player who truly took it."""

    games: int = 0
    right_winners: int = 0
    wrong_winners: int = 0
    no_winner: int = 0
    piles_right: int = 0
    piles: int = 0
    false_fouls: int = 0


def measure(
    games: int = 200,
    drop: float = 0.03,
    first_seed: int = 1000,
    *,
    drop_words: float = 0.0,
    gathers: bool = True,
    sound: bool = True,
) -> LostFlips:
    """`drop` is the share of flips lost. The other options take more evidence away."""
    total = LostFlips()
    for seed in range(first_seed, first_seed + games):
        script = write_script(seed)
        log = lossy_log(script, drop, drop_words=drop_words, gathers=gathers, sound=sound)
        total += score(script, judge(script, log))
    return total


def lossy_log(
    script: Script,
    drop: float,
    *,
    drop_words: float = 0.0,
    gathers: bool = True,
    sound: bool = True,
) -> list[Event]:
    rng = random.Random(f"lost flips {script.seed}")
    loss: dict[type, float] = {Flip: drop, Word: drop_words, Gather: 0.0 if gathers else 1.0}
    log: list[Event] = [] if sound else [Senses(0.0, sound=False)]
    for line in script.observations():
        event = SLAP_EVENTS.read(line)
        assert event is not None and not isinstance(event, Ruling)
        if rng.random() >= loss.get(type(event), 0.0):
            log.append(event)
    return log


def judge(script: Script, log: Iterable[Event], house: HouseRules | None = None) -> list[Ruling]:
    state = start(Setup(script.players, script.deal, house=house or HouseRules()))
    rulings: list[Ruling] = []
    for event in log:
        state, new = step(state, event)
        rulings += new
    return rulings


def score(script: Script, rulings: Sequence[Ruling]) -> LostFlips:
    """Set each ruling against the latest true outcome before it."""
    times = [outcome.t - LOG_RESOLUTION_SECONDS for outcome in script.outcomes]
    takers: dict[int, str | None] = {}
    right_winners = wrong_winners = false_fouls = 0
    for ruling in rulings:
        latest = bisect_right(times, ruling.t) - 1
        truth = script.outcomes[latest] if latest >= 0 else None
        if isinstance(ruling, Wins):
            is_right = truth is not None and (truth.reason, truth.player) == ("wins", ruling.player)
            right_winners += is_right
            wrong_winners += not is_right
        elif isinstance(ruling, Cancelled):
            takers[latest] = None
        elif isinstance(ruling, TakesPile):
            fouled = truth is not None and truth.reason in FOULS and truth.player == ruling.player
            false_fouls += ruling.reason in FOULS and (not fouled or latest in takers)
            takers[latest] = ruling.player
    piles = {n: end.player for n, end in enumerate(script.outcomes) if end.reason != "wins"}
    return LostFlips(
        games=1,
        right_winners=right_winners,
        wrong_winners=wrong_winners,
        no_winner=1 - right_winners - wrong_winners,
        piles_right=sum(takers.get(n) == player for n, player in piles.items()),
        piles=len(piles),
        false_fouls=false_fouls,
    )
