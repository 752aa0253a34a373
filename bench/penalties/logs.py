"""Messy games with long breaks are logged by senses that fail in several ways.

The rates of the breaks and of the quiet child are guesses. Those of the poor camera are the messy
films', and those of the loud table are the chant benchmark's.
"""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from bench.common.shares import Rows
from bench.games.messy_logs import LOST_FLIPS, LOST_WORDS, SLAP_ERROR_SECONDS
from bench.penalties.scoring import PenaltyScore, judged, penalty_rows
from engine.events import Din, End, Event, Flip, Gather, Senses, Slap, Word
from simulator.scripts.acts import (
    Script,
    ScriptedFlip,
    ScriptedGather,
    ScriptedRefreshment,
    ScriptedSlap,
    ScriptedTidying,
    ScriptedWord,
)
from simulator.scripts.games import FOULS, SILENT_FOULS
from simulator.scripts.messy import BREAK_S, messy_script

GAMES_FOR_EACH_FILM, GAME_SECONDS = 25, 360
FOUL_RATE, BREAK_SHARE = 0.04, 0.015
# People talk in so many of the breaks, and begin to after so long. The ear makes dins of that.
TALK_SHARE, TALK_AFTER_S, DIN_EVERY_S = 2 / 3, (0.5, 4.0), (0.5, 1.5)
# A quiet child goes unheard by these chances, after a word that was heard and after a lost one.
FALLS_QUIET, STAYS_QUIET = 0.15, 0.7
PHANTOM_CONFIDENCES = (0.75, 0.9)  # These are the camera's for a card that it cannot read.


@dataclass(frozen=True)
class SenseFailures:
    """Each is a share. A lost word leaves no trace, but a drowned one leaves a `din`.

    `phantom_flips` is a share of the tidyings and refreshments, and `dins` is a rate a second.
    """

    lost_words: float = 0.0
    drowned_words: float = 0.0
    dins: float = 0.0
    has_a_quiet_child: bool = False
    lost_flips: float = LOST_FLIPS
    unread_cards: float = 0.0
    phantom_flips: float = 0.0
    lost_hands: float = 0.0


FAILURES: Mapping[str, SenseFailures] = {
    "No word lost": SenseFailures(),
    "7.5% of words lost, with no din": SenseFailures(lost_words=LOST_WORDS),
    "1% of words lost, with no din": SenseFailures(lost_words=0.01),
    "A quiet child, unheard for turns on end": SenseFailures(has_a_quiet_child=True),
    "A loud table": SenseFailures(lost_words=0.01, drowned_words=0.065, dins=0.4),
    "A poor camera, and 3% of words lost": SenseFailures(
        lost_words=0.03, lost_flips=0.15, unread_cards=0.1, phantom_flips=0.05, lost_hands=0.1
    ),
}


def penalty_script(seed: int) -> Script:
    """Consecutive seeds go through 2 to 8 players."""
    return messy_script(
        seed,
        players=2 + seed % 7,
        max_seconds=GAME_SECONDS,
        foul_rate=FOUL_RATE,
        fouls=(*FOULS, *SILENT_FOULS),
        break_share=BREAK_SHARE,
    )


def failing_log(script: Script, failures: SenseFailures) -> list[Event]:
    rng = random.Random(f"failing senses {script.seed} {failures}")
    events = [
        *_heard(script, failures, rng),
        *_noises(script, failures, rng),
        *_seen(script, failures, rng),
    ]
    in_order = sorted((each for each in events if each.t < script.duration), key=lambda e: e.t)
    return [Senses(0.0, gestures=()), *in_order, End(script.duration)]


def measure(seeds: Iterable[int], failures: SenseFailures) -> PenaltyScore:
    scripts = map(penalty_script, seeds)
    return sum((judged(each, failing_log(each, failures)) for each in scripts), PenaltyScore())


def rows(film_seeds: range, with_misses: bool) -> Rows:
    """Each kind of failure has games of its own."""
    games = GAMES_FOR_EACH_FILM * len(film_seeds)
    for number, (name, failures) in enumerate(FAILURES.items()):
        first = film_seeds.start + number * games
        yield name, ""
        score = measure(range(first, first + games), failures)
        yield from penalty_rows(score, SILENT_FOULS, with_misses)


def _heard(script: Script, failures: SenseFailures, rng: random.Random) -> Iterator[Event]:
    child, is_quiet = rng.choice(script.players) if failures.has_a_quiet_child else None, False
    for word in (act for act in script.acts if isinstance(act, ScriptedWord)):
        if word.player == child:
            is_quiet = rng.random() < (STAYS_QUIET if is_quiet else FALLS_QUIET)
        if (word.player == child and is_quiet) or rng.random() < failures.lost_words:
            continue
        yield Din(word.t) if rng.random() < failures.drowned_words else Word(word.t, word.word)


def _noises(script: Script, failures: SenseFailures, rng: random.Random) -> Iterator[Event]:
    t = 0.0
    while failures.dins and (t := t + rng.expovariate(failures.dins)) < script.duration:
        yield Din(t)
    for before, after in pairwise(script.acts):
        is_break = after.t - before.t >= BREAK_S[0] and not isinstance(after, ScriptedGather)
        if is_break and rng.random() < TALK_SHARE:
            t = before.t + rng.uniform(*TALK_AFTER_S)
            while t < after.t:
                yield Din(t)
                t += rng.uniform(*DIN_EVERY_S)


def _seen(script: Script, failures: SenseFailures, rng: random.Random) -> Iterator[Event]:
    for act in script.acts:
        match act:
            case ScriptedFlip() if rng.random() >= failures.lost_flips:
                flip = Flip(act.t, act.player, act.card)
                is_unread = rng.random() < failures.unread_cards
                yield replace(flip, card=None, confidence=0.9) if is_unread else flip
            case ScriptedSlap() if rng.random() >= failures.lost_hands:
                yield Slap(act.t, act.player, SLAP_ERROR_SECONDS)
            case ScriptedGather() if rng.random() >= failures.lost_hands:
                yield Gather(act.t, act.player)
            case ScriptedTidying() | ScriptedRefreshment() if rng.random() < failures.phantom_flips:
                yield Flip(act.leaves, act.player, None, rng.choice(PHANTOM_CONFIDENCES))
