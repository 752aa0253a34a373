"""A pile ends when it is taken, left to the table, won on, or dealt again."""

from dataclasses import replace

from engine.events import Cancelled, Redeal, TakesPile, Unsure, Wins
from engine.ledger import RACE
from engine.slapping.position import Position
from engine.tacocat.state import BetweenPiles, StandingRuling, State
from engine.tacocat.thresholds import UNDO_DEPTH


def halt(state: State, between: BetweenPiles) -> State:
    """Stop the play and all its clocks until the next flip."""
    return replace(
        state,
        between_piles=replace(between, turn=state.last) if state.last else between,
        tracker=None,
        is_joining=False,
        may_open_as_dealt=False,
        last=None,
        timed_out=(),
        race=None,
        suggested=None,
        gestures=(),
        returned_cards=0,
    )


def halt_at(state: State, position: Position, raced: bool = False) -> State:
    """Stop the play now, in this position, with the pile given to nobody."""
    return halt(replace(state, position=position), BetweenPiles(state.clock, position, raced=raced))


def award(
    state: State,
    seat: int,
    reason: str,
    between: BetweenPiles | None = None,
    margin: float | None = None,
    first: str | None = None,
    because: str | None = None,
) -> State:
    """`seat` takes the pile. `between` tells how the pile ended, if more is known of that."""
    before, player = state.position, state.setup.players[seat]
    ruling = TakesPile(state.now, player, before.pile, reason, margin, first, because)
    between = replace(between or BetweenPiles(state.clock, before), before=before, taker=seat)
    state = record(state, ruling, before)
    return halt(replace(state, position=before.taken_by(seat)), between)


def race_reason(because: str | None) -> str:
    """`because` is what showed that the loser made no gesture, if anything did."""
    return "no_gesture" if because else "last_slap"


def cancel(state: State, reason: str) -> State:
    """Withdraw the ruling that ended the last pile, and put that pile back."""
    between = state.between_piles
    assert between is not None
    if between.taker is not None:
        taker = state.setup.players[between.taker]
        state = state.with_ruling(Cancelled(state.now, TakesPile.type, taker, reason))
        state = replace(state, history=state.history[:-1])
    elif between.unsure is not None:
        state = state.with_ruling(Cancelled(state.now, Unsure.type, None, reason))
    undecided = BetweenPiles(between.t, between.before, raced=between.raced, turn=between.turn)
    return replace(state, position=between.before, between_piles=undecided)


def hand_over(state: State, seat: int) -> State:
    """The table gives the last pile to `seat`, whatever was ruled."""
    between = state.between_piles
    assert between is not None
    if between.taker == seat:
        return state
    if between.taker is not None:
        state = cancel(state, "table")
    missing = dict(between.missing_hands)
    reason = race_reason(missing[seat]) if seat in missing else "table"
    decided = replace(between, unsure=None, claimant=None, missing_hands=())
    return award(state, seat, reason, decided, because=missing.get(seat))


def ask(state: State, players: set[str], reason: str, claimant: int | None = None) -> State:
    """Leave a race to the table."""
    state = state.with_incident(RACE)
    named = tuple(player for player in state.setup.players if player in players)
    between = BetweenPiles(state.clock, state.position, raced=True, unsure=named, claimant=claimant)
    state = state.with_ruling(Unsure(state.now, named, reason))
    return halt(state, replace(between, why_unsure=reason))


def declare_winner(state: State, seat: int) -> State:
    winner = state.setup.players[seat]
    state = record(state, Wins(state.now, winner), state.position)
    return halt_at(replace(state, winner=winner), state.position, raced=True)


def redeal(state: State) -> State:
    position = state.position.dealt_again()
    # The pile is gone, but some tables carry the chant on instead of starting it again.
    between = BetweenPiles(state.clock, replace(position, due=state.position.due), dealt=True)
    state = state.with_ruling(Redeal(state.now, state.pile))
    return halt(replace(state, position=position).without_history(), between)


def record(state: State, ruling: TakesPile | Wins, before: Position) -> State:
    """Announce a ruling and keep it for `undo`."""
    if state.incident is None or state.standing_on(state.incident) is not None:
        state = state.with_incident(RACE if state.is_racing else "table")
    incident = state.incident
    assert incident is not None
    # Otherwise a verdict would take a forgotten ruling's pile for nobody's.
    for forgotten in state.history[: 1 - UNDO_DEPTH]:
        later = (each for each in state.incidents if each.until > forgotten.incident.until)
        state = replace(state, incidents=tuple(later))
    history = (*state.history[1 - UNDO_DEPTH :], StandingRuling(ruling, before, incident))
    return replace(state.with_ruling(ruling), history=history, just_undone=False)
