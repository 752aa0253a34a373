"""A foul is called, suggested or let go, and the earliest one counts."""

from dataclasses import replace

from engine.events import Flinch, Peek, Slap, Suggestion
from engine.house_rules import CALL, OFF
from engine.slapping.thresholds import PAIRING_SECONDS, STRONG_CONFIDENCE
from engine.tacocat import piles
from engine.tacocat.call_trust import keeping
from engine.tacocat.call_trust.record import FIRM, WEAK, WITHHELD
from engine.tacocat.chant_trust import CHANT_FOULS
from engine.tacocat.state import BetweenPiles, Foul, State, Suggested
from engine.tacocat.thresholds import PEEK_SECONDS


def is_weak(confidence: float) -> bool:
    return confidence < STRONG_CONFIDENCE


def charge(state: State, foul: Foul, weak: bool = False) -> State:
    """Hold a foul for its ruling, or suggest it if the house or the evidence says so."""
    call = state.setup.house.calls[foul.reason]
    if call == OFF or (state.foul is not None and state.foul.t <= foul.t):
        return state
    if _would_call(state, foul.seat, foul.reason, weak):
        return replace(state, foul=foul, race=None)
    suggested = Suggested(foul.seat, foul.reason)
    if suggested == state.suggested:
        return state
    suggestion = Suggestion(state.now, state.setup.players[foul.seat], foul.reason)
    state = state.with_incident(foul.reason).with_ruling(suggestion)
    if not keeping.trusts(state, foul.reason):
        is_sure = _is_sure(state, foul.seat, foul.reason, weak)
        state = keeping.noted(state, state, suggestion.player, WITHHELD if is_sure else WEAK)
    return replace(state, suggested=replace(suggested, incident=state.incident))


def _would_call(state: State, seat: int, reason: str, weak: bool) -> bool:
    return _is_sure(state, seat, reason, weak) and keeping.trusts(state, reason)


def _is_sure(state: State, seat: int, reason: str, weak: bool) -> bool:
    is_unproven = reason in CHANT_FOULS and state.setup.players[seat] in state.not_yet_heard
    return state.setup.house.calls[reason] == CALL and not weak and not is_unproven


def rule(state: State) -> State:
    """Give the pile to the player whose foul is being held."""
    foul = state.foul
    assert foul is not None
    between = BetweenPiles(foul.t, state.position, foul=foul)
    ruled = piles.award(state.with_incident(foul.reason), foul.seat, foul.reason, between)
    return keeping.noted(state, ruled, state.setup.players[foul.seat], FIRM)


def on_false_slap(state: State, slap: Slap, weak: bool = False) -> State:
    foul = Foul(slap.t, state.seat_of(slap.player), "false_slap", ruled_at=slap.t)
    return charge(state, foul, weak or is_weak(slap.confidence))


def on_flinch(state: State, flinch: Flinch) -> State:
    if state.race is not None or state.between_piles is not None:
        return state
    foul = Foul(flinch.t, state.seat_of(flinch.player), "flinch", ruled_at=flinch.t)
    return charge(state, foul, is_weak(flinch.confidence))


def on_peek(state: State, peek: Peek) -> State:
    if state.between_piles is not None:
        # Tidying a taken pile looks like peeking, so it counts only if the card is then played.
        return state.with_between_piles(peek=peek)
    if state.is_racing:
        return state
    seat = state.seat_of(peek.player)
    card_follows = seat == state.position.seat
    foul = Foul(peek.t, seat, "peek", ruled_at=peek.t + PEEK_SECONDS * card_follows)
    return charge(state, foul, is_weak(peek.confidence))


def on_shown_peek(state: State, peek: Peek) -> State:
    """The peeked card is on the pile already."""
    foul = Foul(peek.t, state.seat_of(peek.player), "peek", ruled_at=peek.t)
    return charge(state, foul, is_weak(peek.confidence))


def no_word_deadline(state: State) -> float | None:
    last, race = state.last, state.race
    if last is None or last.turn.flip is None or last.turn.word is not None or not state.hears:
        return None
    if "no_word" in last.timed_out or (race is not None and (race.slaps or state.gestures)):
        return None  # Nobody is expected to speak during a race.
    return last.turn.t + state.setup.house.no_word_seconds


def on_no_word(state: State) -> State:
    last = state.last
    assert last is not None and last.turn.flip is not None
    if state.din_at > last.turn.t - PAIRING_SECONDS:
        return _stop_clock(state, "no_word")
    return _time_out(state, last.seat, "no_word", is_weak(last.turn.flip.confidence))


def missed_turn_deadline(state: State) -> float | None:
    last = state.last
    if last is None or "missed_turn" in last.timed_out or state.race is not None:
        return None
    if not state.sees or state.position.all_played:
        return None  # The silence may be an unseen race, or the dealing.
    return last.turn.t + state.setup.house.missed_turn_seconds


def on_missed_turn(state: State) -> State:
    position = state.position
    unheard = position.turns_until_holder()
    if state.hears and unheard and state.may_have_missed_a_word():
        return _stop_clock(state, "missed_turn")
    unheard = 0 if state.hears else unheard
    weak = position.place_uncertain or unheard > 0
    return _time_out(state, position.seat_after(unheard), "missed_turn", weak)


def _stop_clock(state: State, reason: str) -> State:
    """Stop the clock of this foul."""
    assert state.last is not None
    return replace(state, last=replace(state.last, timed_out=(*state.last.timed_out, reason)))


def _time_out(state: State, seat: int, reason: str, weak: bool) -> State:
    state, would_call = _stop_clock(state, reason), _would_call(state, seat, reason, weak)
    if state.suggested is not None and state.suggested.fresh and not would_call:
        return state  # The table is weighing that suggestion, and `confirm` must still mean it.
    return charge(state, Foul(state.clock, seat, reason, ruled_at=state.clock), weak)
