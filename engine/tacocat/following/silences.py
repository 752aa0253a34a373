"""A silence becomes `no_word` or `missed_turn` when its clock runs out.

Nothing was observed, so such a foul is firm only where the senses would have noticed a fair turn.
"""

from dataclasses import replace

from engine.slapping.thresholds import PAIRING_SECONDS
from engine.tacocat import fouls, thresholds
from engine.tacocat.state import State
from engine.tacocat.tracking.moves import Foul
from engine.tacocat.tracking.reading import is_weak

# This stands among the clocks that have run out while a silent flip waits for more evidence.
_OVERDUE = "word_overdue"


def no_word_deadline(state: State) -> float | None:
    last, race = state.last, state.race
    if last is None or last.flip is None or last.word is not None or not state.hears:
        return None
    is_raced = race is not None and (race.slaps or any(made.t >= race.t for made in state.gestures))
    if "no_word" in state.timed_out or is_raced or last.is_momentum or last.flipper != last.seat:
        return None  # Nobody is expected to speak during a race.
    time_up = last.t + state.setup.house.no_word_seconds
    is_waiting = _OVERDUE in state.timed_out and state.sounded_at < last.t
    return time_up + thresholds.FOUL_PATIENCE_SECONDS * is_waiting


def on_no_word(state: State) -> State:
    """Where a lost word and a short stop could explain it, the stop has to outlast those."""
    last, tally = state.last, state.tally
    assert last is not None
    is_sure_in_the_end = _is_a_silent_flip(state) and _trusts_the_ear(state, tally.long_stops)
    if _OVERDUE in state.timed_out:
        return _time_out(state, last.flipper, "no_word", is_sure_in_the_end)
    if state.din_at > last.t - PAIRING_SECONDS:
        return _stop_clock(state, "no_word")
    stops = tally.stops + (state.mishaps.stops_presumed if tally.turns else 1)
    is_sure = is_sure_in_the_end and _trusts_the_ear(state, stops)
    if not is_sure and fouls.would_call(state, last.flipper, "no_word", not is_sure_in_the_end):
        return _stop_clock(state, _OVERDUE)  # A suggestion would itself stop the table.
    return _time_out(state, last.flipper, "no_word", is_sure)


def settle(state: State, is_over: bool) -> State:
    """A silent flip that was waiting for more evidence is suggested, since the table steps in.

    If the input `is_over`, it is called at a table that was never seen to stop.
    """
    if _OVERDUE not in state.timed_out or no_word_deadline(state) is None:
        return state
    assert state.last is not None
    is_sure = is_over and _is_a_silent_flip(state) and _trusts_the_ear(state, state.tally.stops)
    return _time_out(state, state.last.flipper, "no_word", is_sure)


def missed_turn_deadline(state: State) -> float | None:
    last = state.last
    if last is None or "missed_turn" in state.timed_out or state.race is not None:
        return None
    if not state.sees or state.position.all_played:
        return None  # The silence may be an unseen race, or the dealing.
    return last.t + state.setup.house.missed_turn_seconds


def on_missed_turn(state: State) -> State:
    position, last = state.position, state.last
    assert last is not None
    empty_hands = position.turns_until_holder()
    if state.hears and empty_hands and state.din_at > (last.word or last).t:
        return _stop_clock(state, "missed_turn")
    stops = state.tally.long_stops
    may_be_unheard = empty_hands > 0 and not (state.hears and _trusts_the_ear(state, stops))
    # Players who wait for a turn keep quiet, and those who have broken off the game talk.
    has_broken_off = state.sounded_at > last.t + thresholds.TURN_SOUND_SECONDS
    is_sure = not (position.place_uncertain or may_be_unheard or has_broken_off)
    seat = position.seat_after(0 if state.hears else empty_hands)
    return _time_out(state, seat, "missed_turn", is_sure)


def _is_a_silent_flip(state: State) -> bool:
    """A hand that tidies the pile is silent too, and can pass for a flip whose card is unread."""
    last = state.last
    assert last is not None and last.flip is not None
    if last.flip.card is None or is_weak(last.flip.confidence) or state.position.place_uncertain:
        return False
    return state.race is None and state.sounded_at < last.t - thresholds.WORD_SPREAD_SECONDS


def _trusts_the_ear(state: State, stops: int) -> bool:
    """A lost word passes for a foul only if the table then happens to stop for long enough.

    So the more such `stops` it has made, the more words in a row must have been heard.
    """
    tally, last = state.tally, state.last
    heard = tally.words_in_a_row + bool(last and last.word) + state.mishaps.words_presumed_heard
    # A table at which words get lost is taken to stop now and then, even if it has yet to.
    stop_share = (stops + bool(tally.lost_words)) / max(tally.turns, 1)
    return stop_share < heard * thresholds.SILENCE_RISK


def _stop_clock(state: State, reason: str) -> State:
    return replace(state, timed_out=(*state.timed_out, reason))


def _time_out(state: State, seat: int, reason: str, is_sure: bool) -> State:
    state, suggested = _stop_clock(state, reason), state.suggested
    if suggested is not None and suggested.fresh:
        is_firm = suggested.seat == seat and fouls.would_call(state, seat, reason, not is_sure)
        if not is_firm:
            return state  # The table is weighing that suggestion, and `confirm` must still mean it.
    return fouls.charge(state, Foul(state.clock, seat, reason, state.clock, not is_sure))
