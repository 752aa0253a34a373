"""What does deafness cost a table that plays on while the referee talks? The rules judge logs."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count

import numpy as np

from audio.thresholds.chant import DIN_EVERY_SECONDS
from bench.common.shares import Rows, share
from bench.games.messy_logs import FirmCalls, score
from bench.penalties.logs import SenseFailures, failing_log
from engine.events import (
    Din,
    End,
    Event,
    Ruling,
    Speech,
    Suggestion,
    TakesPile,
    Tick,
    Unsure,
    Word,
)
from engine.tacocat import Setup, start, step
from referee.media.losses import doubted
from referee.perception.own_voice import OwnVoice
from simulator.scripts.acts import Script
from simulator.scripts.games import FOULS, SILENT_FOULS
from simulator.scripts.messy import messy_script

_LOGS_FOR_EACH_FILM = 5
_CALL_S = 0.5  # The detectors are this far behind the table.
_DEAF_S = (0.0, 2.5, 5.0)  # With the last, nearly every pile begins while it talks.


def talked_over(script: Script, log: Iterable[Event], deaf_s: float) -> list[Ruling]:
    """After each call, the words of so many seconds are replaced by the perceiver's dins."""
    state, rulings = start(Setup(script.players, script.deal)), list[Ruling]()
    own_voice, order = OwnVoice(), count()
    waiting = sorted((event.t, next(order), event) for event in log)
    while waiting:
        t, _, event = waiting[0]
        if t > state.t + _CALL_S:
            event = Tick(state.t + _CALL_S)
        else:
            heappop(waiting)
        if isinstance(event, Word) and own_voice.may_have_hidden_the_start(t):
            if own_voice.between(t, t):
                continue
            event = Din(t)
        if isinstance(event, Word) and own_voice.may_have_cut(t):
            event = doubted(event)
        state, new = step(state, event)
        rulings += new
        if deaf_s and any(map(_is_said, new)):
            since = new[-1].t + _CALL_S
            own_voice.add(Speech(0.0, since, until := since + deaf_s))
            for t in (*np.arange(since, until, DIN_EVERY_SECONDS).tolist(), until):
                heappush(waiting, (t, next(order), Din(t)))
        if isinstance(event, End):
            break
    return rulings


def measure(seeds: Iterable[int], deaf_s: float) -> FirmCalls:
    total = FirmCalls()
    for seed in seeds:
        fouls = (*FOULS, *SILENT_FOULS)
        script = messy_script(seed, players=2 + seed % 7, foul_rate=0.04, fouls=fouls)
        log = failing_log(script, SenseFailures(lost_words=0.01))
        total += score(script, talked_over(script, log, deaf_s))
    return total


def rows(film_seeds: range) -> Rows:
    seeds = range(film_seeds.start, film_seeds.start + _LOGS_FOR_EACH_FILM * len(film_seeds))
    for deaf_s in _DEAF_S:
        calls = measure(seeds, deaf_s)
        yield f"Messy logs, deaf for {deaf_s:g} s after each call", ""
        yield "  Wrong firm calls", share(calls.wrong, calls.right + calls.wrong)
        yield "  Piles called, and rightly", share(calls.right, calls.piles)
        yield "  False suggestions", calls.false_suggestions


def _is_said(ruling: Ruling) -> bool:
    is_call = isinstance(ruling, TakesPile | Unsure | Suggestion)
    return is_call and getattr(ruling, "reason", None) != "table"
