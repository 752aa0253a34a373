"""A foul is called, suggested or let go, and the earliest one counts."""

from dataclasses import replace

from engine.events import Suggestion
from engine.house_rules import CALL, OFF
from engine.tacocat import piles
from engine.tacocat.call_trust import keeping
from engine.tacocat.call_trust.record import FIRM, WEAK, WITHHELD
from engine.tacocat.chant_trust import CHANT_FOULS
from engine.tacocat.state import BetweenPiles, State, Suggested
from engine.tacocat.thresholds import FOUL_PATIENCE_SECONDS
from engine.tacocat.tracking.moves import Foul

# A race on the card of such a foul does not count.
_CANCELLING_A_RACE = ("wrong_word", "false_slap", "out_of_turn")


def charge(state: State, foul: Foul) -> State:
    """Calls a foul, or suggests it if the house or the evidence says so."""
    weak = foul.is_weak
    if state.setup.house.calls[foul.reason] == OFF or _follows_a_suggested_foul(state, foul):
        return state
    if state.is_between_piles:
        return _cancel_the_race(state, foul)
    if would_call(state, foul.seat, foul.reason, weak):
        return _rule(state, foul)
    suggested = Suggested(foul.seat, foul.reason, t=foul.t)
    if suggested == state.suggested:
        return state
    suggestion = Suggestion(state.now, state.setup.players[foul.seat], foul.reason)
    state = state.with_incident(foul.reason).with_ruling(suggestion)
    if not keeping.trusts(state, foul.reason):
        is_sure = _is_sure(state, foul.seat, foul.reason, weak)
        state = keeping.noted(state, state, suggestion.player, WITHHELD if is_sure else WEAK)
    return replace(state, suggested=replace(suggested, incident=state.incident))


def would_call(state: State, seat: int, reason: str, weak: bool) -> bool:
    return _is_sure(state, seat, reason, weak) and keeping.trusts(state, reason)


def _is_sure(state: State, seat: int, reason: str, weak: bool) -> bool:
    is_unproven = reason in CHANT_FOULS and state.setup.players[seat] in state.not_yet_heard
    return state.setup.house.calls[reason] == CALL and not weak and not is_unproven


def _rule(state: State, foul: Foul) -> State:
    between = BetweenPiles(foul.t, state.position, foul=foul)
    ruled = piles.award(state.with_incident(foul.reason), foul.seat, foul.reason, between)
    return keeping.noted(state, ruled, state.setup.players[foul.seat], FIRM)


def may_cancel_the_race(state: State) -> bool:
    """Has a foul just been suggested that would cancel a race on this card?"""
    suggested = state.suggested
    return suggested is not None and suggested.fresh and suggested.reason in _CANCELLING_A_RACE


def _follows_a_suggested_foul(state: State, foul: Foul) -> bool:
    """Of several fouls the earliest counts, even one that the table has yet to confirm."""
    earlier = state.suggested
    if earlier is None or not earlier.fresh or earlier.seat == foul.seat:
        return False
    return 0 <= foul.t - earlier.t <= FOUL_PATIENCE_SECONDS


def _cancel_the_race(state: State, foul: Foul) -> State:
    """A race does not wait for its word, so a wrong one may be recognised after the ruling."""
    between = state.between_piles
    assert between is not None
    is_open = between.raced and between.gather is None and not state.just_undone
    if not is_open or not would_call(state, foul.seat, foul.reason, foul.is_weak):
        return state
    return _rule(piles.cancel(state, "earlier_word"), foul)
