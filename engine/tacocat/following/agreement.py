"""A foul or a race goes to the rules as firmly as the readings agree on it."""

from collections import defaultdict
from dataclasses import replace

from engine.slapping.thresholds import ROUNDING_SECONDS
from engine.tacocat import fouls, thresholds
from engine.tacocat.state import State
from engine.tacocat.tracking import costs
from engine.tacocat.tracking.moves import Foul, Race
from engine.tacocat.tracking.tracker import Weighing


def with_foul_judged(state: State, weighing: Weighing, is_final: bool) -> State:
    """A foul is called once it is all but sure. If it only stays likely, it is suggested."""
    tracker, (held, share) = state.tracker, _likeliest_offence(state, weighing)
    if tracker is None or not held:
        return state
    foul, firm_share = held[0], state.mishaps.firm_share
    could_be_called = fouls.would_call(state, foul.seat, foul.reason, foul.is_weak)
    is_clear = share >= (firm_share if could_be_called else costs.FOLLOWING_SHARE)
    due_at = foul.ready_at + (0.0 if is_clear else thresholds.FOUL_PATIENCE_SECONDS)
    if state.clock < due_at - ROUNDING_SECONDS and not is_final:
        return state
    state = replace(state, tracker=tracker._replace(judged_to=max(each.t for each in held)))
    # Before its first turn, a film that began in mid-game may show the tail of a race.
    if share < costs.SUGGESTING_SHARE or (state.is_joining and state.last is None):
        return state
    return fouls.charge(state, foul._replace(is_weak=foul.is_weak or share < firm_share))


def race(state: State, weighing: Weighing, is_final: bool) -> Race | None:
    """Returns the leading reading's race, with no hands while the rules must wait to judge them."""
    found, table = weighing.leading.race, state.circumstances
    if found is None:
        return None
    time_up = found.t + state.setup.house.slap_seconds
    if state.clock > time_up or (state.clock == time_up and state.race is None):
        return None
    hands = len(found.slaps)
    agreed = weighing.share(
        lambda each: each.race and len(each.race.slaps) == hands and not each.open_foul(table)
    )
    is_sure = agreed >= state.mishaps.firm_share
    found = replace(
        found,
        watched=state.race.watched if state.race and state.race.t == found.t else None,
        in_doubt=found.in_doubt or not is_sure or fouls.may_cancel_the_race(state),
        blind_spot=found.blind_spot or not is_sure,
    )
    if is_final or not hands or state.clock == time_up:
        return found
    must_wait = _awaits_its_word(state, weighing) or not (is_sure or _is_settled(state, weighing))
    return replace(found, slaps=()) if must_wait else found


def _likeliest_offence(state: State, weighing: Weighing) -> tuple[list[Foul], float]:
    """Returns the fouls of the likeliest offender, the likeliest first, and their share."""
    table = state.circumstances
    held, blame = defaultdict[int, list[Foul]](list), defaultdict[int, float](float)
    for share, reading in weighing.readings:
        if foul := reading.open_foul(table):
            offender = foul.seat if state.sees else 0  # By ear, the name is a guess in any case.
            held[offender].append(foul)
            blame[offender] += share
    likeliest = max(blame, key=blame.__getitem__, default=0)
    return held[likeliest], blame[likeliest]


def _awaits_its_word(state: State, weighing: Weighing) -> bool:
    """A wrong word would cancel the race. An ear is too slow to wait for once all have slapped."""
    turn, found = weighing.leading.turn, weighing.leading.race
    if turn is None or turn.flip is None or turn.word or turn.is_momentum or not state.hears:
        return False
    is_full = found is not None and len(found.slappers) == len(state.setup.players)
    mishaps = state.mishaps
    return state.clock < turn.t + (mishaps.full_race_wait if is_full else mishaps.word_wait)


def _is_settled(state: State, weighing: Weighing) -> bool:
    """Is a race that is in doubt likely to stay so?"""
    table, found = state.circumstances, weighing.leading.race
    assert found is not None
    if weighing.share(lambda each: each.open_foul(table)) > 1 - state.mishaps.firm_share:
        return False
    return state.clock >= found.slaps[-1].t + thresholds.SECOND_HAND_SECONDS
