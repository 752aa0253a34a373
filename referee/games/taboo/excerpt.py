"""Finds the talk that leads up to a call of Taboo, and the opening that gives away the voice."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from engine.events import End, Gesture, Pause, Resume, Senses
from engine.house_rules import OFF
from engine.ledger import TABLE, Call
from engine.lines import Late, as_json, unwrapped
from engine.taboo.cards import Card
from engine.taboo.events import (
    BY_THE_TABLE,
    PASSED,
    Event,
    Noise,
    Pass,
    Said,
    StartTurn,
    TabooVerdict,
)
from engine.taboo.setup import GESTURE
from engine.taboo.state import TabooState
from engine.taboo.verdicts import deal_meant
from referee.errors import BadInput, Warn
from referee.game import Game
from referee.games.taboo.table import TabooTable
from referee.pipeline.log import read_recorded_log
from referee.pipeline.umpire import Umpire
from referee.recording.excerpt import Excerpt, Span

# Each is cut in the widest gap between words that lies within its range.
_OPENING_S = (3.0, 6.0)  # This counts from the turn's first word.
_LEAD_S = (5.0, 9.0)  # This counts back from the call.
_AHEAD_OF_A_WORD_S = 0.15
_SPLICE_S = 0.5  # This much silence parts the two spans.
_RUN_OUT_S = 2.5  # A word is recognised within this of its start.
_FINGER_S = 4.0  # The word that a button answers began at most this long before it.
_DRIFT_S = 1.0
# It stands for the cards before and after, and no word can break or guess it.
_BLANK = Card("xqxqxq", ())


def taboo_excerpt(
    game: Game[TabooTable, TabooState],
    folder: Path,
    call: Call,
    verdict: TabooVerdict,
    cameras: Sequence[int],
    warn: Warn,
) -> Excerpt:
    """Returns one turn, with the call's card alone. Raises BadInput."""
    table, umpire, log = game.table, Umpire(game), read_recorded_log(game, folder, warn).events
    umpire.replay(each for each in log if each.t <= call.ruling.t)
    state = umpire.state
    number = deal_meant(state, verdict)
    if verdict.about == PASSED or number is None or (card := state.deals[number].card) is None:
        what = "is a pass" if verdict.about == PASSED else "has no card that was read"
        raise BadInput(folder, f"call {call.number} {what}, so it makes no test. Choose another.")
    deal, turn = state.deals[number], state.turns[state.deals[number].turn]
    began = _turn_began(log, next(each.shown_at for each in state.deals if each.turn == deal.turn))
    rule = getattr(call.ruling, "rule", getattr(call.ruling, "reason", None))
    is_pressed = call.kind == TABLE or rule == BY_THE_TABLE
    spans = _spans(log, began, call.moment + (0.0 if is_pressed else _RUN_OUT_S), call.moment)
    last = spans[-1]
    shown = last.placed(deal.shown_at)
    seconds = last.placed(turn.ends_at) if last.holds(turn.ends_at) else None
    cut = _table(table, state, turn.speaker, [*[_BLANK] * bool(shown), card, _BLANK], seconds)
    may_be_mimed = rule in (GESTURE, BY_THE_TABLE) and table.setup.house.calls[GESTURE] != OFF
    picture = last if may_be_mimed and cameras else None
    watching = (place for place, each in enumerate(table.cameras) if turn.speaker in each.seats)
    senses, end = Senses(0.0, picture is not None, state.listens), End(last.placed(last.end))
    commands: list[Event] = [
        senses,
        StartTurn(0.0, turn.speaker),
        *[Pass(shown)] * bool(shown),
        end,
    ]
    umpire = Umpire(game.at(cut))
    lines = umpire.replay(sorted([*_perceived(log, spans), *commands], key=lambda each: each.t))
    return Excerpt(
        sound=spans,
        picture=picture,
        cameras=[next(watching, 0)],
        files=(cut if table.copies else _without_voices(cut)).as_files(),
        copies=table.copies,
        log=[as_json(line) for line in (*lines, umpire.standing)],
        since=max(last.placed(call.moment - (_FINGER_S if is_pressed else _DRIFT_S)), shown),
        verdict=replace(verdict, t=0.0, at=last.placed(call.moment), target=card.target),
    )


def _turn_began(log: Sequence[Any], first_card: float) -> float:
    starts = (each.t for each in log if isinstance(each, StartTurn) and each.t <= first_card)
    return max(starts, default=0.0)


def _spans(log: Sequence[Any], began: float, end: float, moment: float) -> list[Span]:
    """No span holds a pause, in which the loudspeaker may have played the very word again."""
    stops = [each.t for each in log if isinstance(each, Pause | End) and each.t >= began]
    resumed = [each.t for each in log if isinstance(each, Resume) and each.t <= moment]
    words = sorted(each.t for each in map(unwrapped, log) if isinstance(each, Said))
    words = [t for t in words if t >= began]
    end = min([end, *(t for t in stops if t >= moment)])
    start = max([began, *resumed, _widest_gap(words, moment - _LEAD_S[1], moment - _LEAD_S[0])])
    first = min([*words, moment])
    began = max([began, *(t for t in resumed if t <= first)])
    opened = _widest_gap(words, first + _OPENING_S[0], first + _OPENING_S[1])
    opened = min([opened, *(t for t in stops if first <= t <= start)])
    if opened >= start or start <= began:
        return [Span(began, end)]
    return [Span(began, opened), Span(start, end, opened - began + _SPLICE_S)]


def _widest_gap(words: list[float], earliest: float, latest: float) -> float:
    gaps = (
        (word - before, word - _AHEAD_OF_A_WORD_S)
        for before, word in pairwise([-math.inf, *words])
        if earliest <= word <= latest
    )
    return max(gaps, default=(0.0, latest))[1]


def _perceived(log: Sequence[Any], spans: Sequence[Span]) -> list[Late]:
    return [
        Late(span.placed(min(each.t, span.end)), replace(event, t=span.placed(event.t)))
        for span in spans
        for each in log
        if isinstance(event := unwrapped(each), Said | Noise | Gesture) and span.holds(event.t)
    ]


def _table(
    table: TabooTable, state: TabooState, speaker: str, deck: list[Card], seconds: float | None
) -> TabooTable:
    """The speaker's team begins. A printed card is dealt as it was read."""
    teams = dict(sorted(state.setup.teams.items(), key=lambda team: speaker not in team[1]))
    changes: dict[str, Any] = {"teams": teams, "shuffle": False}
    changes |= {"turn_seconds": seconds} if seconds else {}
    keys = {key: value for key, value in table.document.items() if key != "printed"}
    house = replace(table.setup.house, turn_seconds=seconds or table.setup.house.turn_seconds)
    setup = replace(
        table.setup, teams=teams, deck=tuple(deck), shuffle=False, printed=False, house=house
    )
    return replace(table, setup=setup, document=keys | changes)


def _without_voices(table: TabooTable) -> TabooTable:
    keys = {key: value for key, value in table.document.items() if key != "voices"}
    return replace(table, folders={}, document=keys)
