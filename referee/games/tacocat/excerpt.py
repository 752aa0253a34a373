"""Finds the few turns that lead up to a call of Taco Cat, and how the game stood before them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import tomli_w

from engine.events import (
    Audition,
    Command,
    Covered,
    End,
    Event,
    Flip,
    Observation,
    Senses,
    SetPlayers,
    Slap,
    Tick,
    Verdict,
    Word,
)
from engine.ledger import Call
from engine.lines import Late, Line, as_json, unwrapped
from engine.slapping.thresholds import EARLY_SLAP_SECONDS
from engine.tacocat import Setup, Start, State
from engine.tacocat.following import play
from engine.tacocat.thresholds import TOGETHER_SECONDS
from referee.errors import Warn
from referee.game import Game
from referee.games.tacocat.table import TacoCatTable
from referee.media.named_sounds import take_files
from referee.media.pictures import MOST_PICTURES_A_CARD, taught_pictures
from referee.pipeline.log import read_recorded_log
from referee.pipeline.umpire import Umpire
from referee.recording.excerpt import Excerpt, Span
from referee.storage.game_files import TABLE_FILE
from referee.tables.table import named_under

_RUN_UP_S = 1.5  # The detectors need this to see the table at rest and a whole arm come in.
_LONGEST_LEAD_S = 12.0  # This leaves room for a missed turn and for the race before.
_AHEAD_OF_A_TURN_S = 0.6  # This leaves room for a peek, or for a word that was missed.
_RUN_OUT_S = 0.7  # The detectors need this to settle after the last thing that could decide.
_SAME_CALL_S = 0.01

Entry = Event | Late
_Game = Game[TacoCatTable, State]


def tacocat_excerpt(
    game: _Game, folder: Path, call: Call, verdict: Verdict, cameras: Sequence[int], warn: Warn
) -> Excerpt:
    """Takes a cut that gives the same call, if there is one."""
    table = game.table.after_seatings(call.seatings)
    log = read_recorded_log(game, folder, warn).events
    turns = _turn_starts(log, call)
    card = max((each.t for each in call.seen(Flip)), default=call.moment)
    ruled = call.ruling.t if call.ruling else call.moment
    end = max(ruled, call.moment, card + table.setup.house.slap_seconds) + _RUN_OUT_S
    end = min([end, *(entry.t for entry in log if isinstance(entry, End))])
    cuts = list(_cuts(game, log, table, call, turns, end))
    span, umpire, lines = next((cut for cut in cuts if _repeats(call, *cut[:2])), cuts[0])
    senses = _senses_at(log, call.moment)
    copies = _taught(table) if senses.picture else {}
    if table.enrolled and senses.sound:
        takes = take_files(table.enrolled, table.setup.edition.chant)
        copies |= named_under("enrolled", takes.values())
    return Excerpt(
        sound=[span] if senses.sound else [],
        picture=span if senses.picture else None,
        cameras=[place for place in cameras if place < len(table.cameras)],
        files={TABLE_FILE: tomli_w.dumps(_document(table, umpire.game.table.setup, copies))},
        copies=copies,
        log=[as_json(line) for line in lines],
        since=span.placed(turns[0]),
        verdict=replace(verdict, t=0.0, at=span.placed(call.moment)),
    )


def _turn_starts(log: Sequence[Entry], call: Call) -> list[float]:
    """Returns quiet moments just ahead of the call's turn and those before, the latest first."""
    seen = sorted((e for e in map(unwrapped, log) if isinstance(e, Observation)), key=lambda e: e.t)
    earliest = call.moment - _LONGEST_LEAD_S
    hands = [slap.t for slap in call.seen(Slap) if call.slap is not None]
    latest = min(hands, default=call.moment) + (EARLY_SLAP_SECONDS if hands else 0.0)
    cards = [e.t for e in seen if isinstance(e, Flip | Covered) and not getattr(e, "counted", 0)]
    words = [each.t for each in seen if isinstance(each, Word)]
    turns = {card: card for card in cards}
    for word in words:
        card = min(cards, key=lambda t: abs(t - word), default=math.inf)
        turn = card if abs(card - word) <= TOGETHER_SECONDS else word
        turns[turn] = min(turns.get(turn, word), word)
    starts = []
    for begun in sorted(t for t in turns.values() if earliest <= t <= latest) or [latest]:
        before = max((each.t for each in seen if each.t < begun), default=-math.inf)
        starts.append(max((before + begun) / 2, begun - _AHEAD_OF_A_TURN_S, 0.0))
    return starts[::-1]


def _cuts(
    game: _Game,
    log: Sequence[Entry],
    table: TacoCatTable,
    call: Call,
    turns: list[float],
    end: float,
) -> Iterator[tuple[Span, Umpire[State], list[Line]]]:
    """The best cut comes first. A turn in mid-pile needs the one before, so that is included."""
    states = _states_at(game, log, turns)
    seated_alike = [t for t in turns if states[t].setup.players == table.setup.players]
    order = seated_alike or turns[:1]
    if states[order[0]].pile:
        order = [*order[1:2], order[0], *order[2:]]
    for t in order:
        span = Span(max(t - _RUN_UP_S, 0.0), end)
        setup = replace(table.setup, start=_start(states[t], table, span.placed(t)))
        entries = [*_opening(states[t]), *_within(log, span, t, call), End(span.placed(end))]
        umpire = Umpire(game.at(replace(table, setup=setup)))
        yield span, umpire, [*umpire.replay(entries), umpire.standing]


def _states_at(game: _Game, log: Sequence[Entry], times: list[float]) -> dict[float, State]:
    umpire, waiting, states = Umpire(game), list(log), {}
    for t in sorted(times):
        taken = [entry for entry in waiting if unwrapped(entry).t < t]
        waiting = [entry for entry in waiting if unwrapped(entry).t >= t]
        umpire.replay([*taken, Tick(t)])
        states[t] = play.settle(umpire.state)
    return states


def _start(state: State, table: TacoCatTable, after: float) -> Start:
    players, hands = table.setup.players, zip(state.cards, state.position.hands, strict=True)
    return Start(
        after,
        tuple(state.cards.get(player, table.setup.cards_each) for player in players),
        state.pile,
        state.on_turn if state.on_turn in players else players[0],
        state.due_word,
        tuple(player for player, hand in hands if hand.doubtful and player in players),
    )


def _opening(state: State) -> Iterator[Event]:
    if state.senses is not None:
        yield replace(state.senses, t=0.0)
    if state.not_yet_heard:
        yield Audition(0.0, tuple(each for each in state.cards if each not in state.not_yet_heard))


def _within(log: Sequence[Entry], span: Span, since: float, call: Call) -> Iterator[Entry]:
    """Leaves out the table's answers to the call, which the referee must make by itself."""
    for entry in log:
        event = unwrapped(entry)
        is_answer = isinstance(event, Command) and event.t >= call.moment
        if since <= event.t < span.end and not is_answer:
            if isinstance(event, Verdict | SetPlayers | End):
                continue
            event = _placed(event, span)
            yield (
                Late(span.placed(min(entry.t, span.end)), event)
                if entry.t > event.t + span.start
                else event
            )


def _placed(event: Event, span: Span) -> Event:
    if isinstance(event, Slap) and (evidence := event.evidence):
        times = {name: getattr(evidence, name) for name in ("seen", "heard", "again")}
        moved: dict[str, Any] = {name: span.placed(t) for name, t in times.items() if t is not None}
        event = replace(event, evidence=replace(evidence, **moved))
    return replace(event, t=span.placed(event.t))


def _repeats(call: Call, span: Span, umpire: Umpire[State]) -> bool:
    again = umpire.ledger.calls.values()
    near = (each for each in again if abs(each.moment - span.placed(call.moment)) < _SAME_CALL_S)
    return any(_gist(each) == _gist(call) for each in near)


def _gist(call: Call) -> list[object]:
    return [getattr(call.ruling, name, None) for name in ("type", "player", "reason", "cards")]


def _senses_at(log: Sequence[Entry], t: float) -> Senses:
    earlier = [each for each in map(unwrapped, log) if isinstance(each, Senses) and each.t <= t]
    return earlier[-1] if earlier else Senses(0.0)


def _taught(table: TacoCatTable) -> dict[Path, Path]:
    """Takes every card of the edition, since each is read by how it differs from the others."""
    cards = taught_pictures(table.taught).items() if table.taught else ()
    known = (paths for label, paths in cards if table.setup.edition.label_of(label))
    return named_under("taught", (paths[:MOST_PICTURES_A_CARD] for paths in known))


def _document(table: TacoCatTable, setup: Setup, copies: dict[Path, Path]) -> dict[str, Any]:
    """Players may have come, gone or moved since the table file was written."""
    assert setup.start is not None
    stale = ("deal", "camera", "start", *table.folders)
    keys = {key: value for key, value in table.document.items() if key not in stale}
    keys |= {"players": setup.players} | {path.parts[0]: path.parts[0] for path in copies}
    cameras = [
        {"seats": dict(camera.seats)}
        | ({"pile": camera.pile} if camera.pile else {})
        | ({} if camera.reads_cards else {"cards": False})
        for camera in table.cameras
    ]
    cards = dict(zip(setup.players, setup.start.cards, strict=True))
    return keys | {"camera": cameras, "start": asdict(setup.start) | {"cards": cards}}
