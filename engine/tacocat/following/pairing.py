"""Pairing makes turns of words and flips.

A word and a flip that are both due pair at once. Any other goes with its nearest neighbour, so it
waits in the queue until no nearer one can come, and what was seen after it waits behind it.
"""

from dataclasses import dataclass

from engine.events import Flinch, Flip, Gather, Gesture, Peek, Slap, Watching, Word
from engine.slapping.thresholds import EARLY_SLAP_SECONDS, PAIRING_SECONDS, ROUNDING_SECONDS
from engine.tacocat.state import Perceived, PlayerTurn, State
from engine.tacocat.thresholds import (
    INNOCENT_GAP_RATIO,
    QUICK_TURN_SHARE,
    SECOND_HAND_SECONDS,
    SHOUT_AFTER_SECONDS,
    TOGETHER_MAX_SECONDS,
    TOGETHER_MIN_SECONDS,
)

Move = PlayerTurn | Slap | Gesture | Watching | Flinch | Peek | Gather


@dataclass(frozen=True)
class Wait:
    """Nothing can be decided before another event comes or the clock passes `until`."""

    until: float


def next_move(state: State, horizon: float) -> Move | Wait:
    """Returns the next move in the queue, given that every event up to `horizon` is in it."""
    head = state.queue[0]
    if isinstance(head, Word | Flip):
        return _hand_behind_shouts(state) or _next_turn(state, horizon)
    if isinstance(head, Slap | Flinch) and not state.is_racing:
        return _hand_or_its_card(state, head, horizon)
    return head


def without(queue: tuple[Perceived, ...], move: Move) -> tuple[Perceived, ...]:
    """Returns the queue once `move` has been played."""
    rest = list(queue)
    for part in (move.flip, move.word) if isinstance(move, PlayerTurn) else (move,):
        if part is not None:
            rest.remove(part)
    return tuple(rest)


def _hand_behind_shouts(state: State) -> Slap | Gesture | Watching | None:
    """Words called out during a race do not hold up its hands."""
    race = state.race
    if race is None or not race.is_on:
        return None
    hand = next((each for each in state.queue if not isinstance(each, Word)), None)
    time_up = race.t + state.setup.house.slap_seconds
    if isinstance(hand, Slap | Gesture | Watching) and hand.t <= time_up:
        return hand
    return None


def _hand_or_its_card(state: State, hand: Slap | Flinch, horizon: float) -> Move | Wait:
    """A hand can be timed before its card, or be the first sign of a flip that was missed."""
    card_by = hand.t + EARLY_SLAP_SECONDS + ROUNDING_SECONDS
    if any(isinstance(each, Flip) and each.t <= card_by for each in state.queue):
        return _next_turn(state, horizon)
    if state.race is not None and _table_waits_for_a_ruling(state):
        return hand  # No later card can be meant, since its flipper has slapped too.
    if horizon < card_by:
        return Wait(card_by)
    if isinstance(hand, Flinch) or not may_follow_missed_flip(state, hand):
        return hand
    others_by = hand.t + SECOND_HAND_SECONDS
    soon = [each for each in state.queue if each.t <= others_by]
    if any(isinstance(each, Flip) for each in soon):
        return hand
    raced = any(isinstance(each, Slap) and each.player != hand.player for each in soon)
    word = next((each for each in soon if isinstance(each, Word)), None)
    if raced and word is not None and state.said(word) == state.position.due:
        return PlayerTurn(hand.t, word=word)
    if horizon < others_by:
        return Wait(others_by)
    nothing_noticed = not state.is_perfect_input and state.since_last_turn(hand.t) >= state.pace
    return PlayerTurn(hand.t) if raced and nothing_noticed else hand


def may_follow_missed_flip(state: State, slap: Slap) -> bool:
    """Is this slap so long after the latest turn that another card could have landed?"""
    if state.last is None or state.race is not None or state.foul is not None:
        return False
    is_late = state.since_last_turn(slap.t) >= QUICK_TURN_SHARE * state.pace
    return is_late and not state.position.all_played


def _next_turn(state: State, horizon: float) -> PlayerTurn | Wait:
    first, *later = (each for each in state.queue if isinstance(each, Word | Flip))
    alone = _turn_of(first)
    if not (state.hears and state.sees) or _completes_last_turn(state, first):
        return alone
    if not later:
        is_over = isinstance(first, Flip) and _table_waits_for_a_ruling(state)
        partner_by = first.t + (SHOUT_AFTER_SECONDS if is_over else PAIRING_SECONDS)
        return Wait(partner_by) if horizon < partner_by else alone
    second = later[0]
    gap = second.t - first.t
    if type(second) is type(first) or gap > PAIRING_SECONDS:
        return alone
    together = _turn_of(first, second)
    if _is_due(state, first) and _is_due(state, second):
        return together
    innocent = _may_be_two_turns(state, first, second)
    rival_by = second.t + min(gap * (INNOCENT_GAP_RATIO if innocent else 1), PAIRING_SECONDS)
    if state.between_piles is not None and isinstance(first, Word) and state.said(first) != 0:
        # The word may be a stray that comes before "taco".
        rival_by = max(rival_by, second.t + TOGETHER_MAX_SECONDS)
    if len(later) > 1:
        if type(later[1]) is type(first) and later[1].t < rival_by:
            return alone
    elif horizon < rival_by:
        return Wait(rival_by)
    return alone if _can_stand_apart(state, together) else together


def _table_waits_for_a_ruling(state: State) -> bool:
    """Is every hand down? Perfect input keeps nobody waiting."""
    hands = (*state.queue, *(state.race.slaps if state.race else ()))
    slappers = {each.player for each in hands if isinstance(each, Slap)}
    return not state.is_perfect_input and slappers == set(state.setup.players)


def _turn_of(*halves: Word | Flip) -> PlayerTurn:
    flip = next((half for half in halves if isinstance(half, Flip)), None)
    word = next((half for half in halves if isinstance(half, Word)), None)
    return PlayerTurn((flip or halves[0]).t, flip, word)


def _is_due(state: State, half: Word | Flip, turns_ahead: int = 0) -> bool:
    position = state.position
    if isinstance(half, Word):
        return state.said(half) == position.due_after(turns_ahead)
    seat = position.seat_after(turns_ahead)
    if half.player is None:
        return position.hands[seat].cards > 0
    return half.player == state.setup.players[seat]


def _may_be_two_turns(state: State, first: Word | Flip, second: Word | Flip) -> bool:
    return _is_due(state, first) and _is_due(state, second, turns_ahead=1)


def _can_stand_apart(state: State, pair: PlayerTurn) -> bool:
    """Are this word and flip better taken as separate moves than as one with a foul in it?"""
    flip, word = pair.flip, pair.word
    assert flip is not None and word is not None
    gap = abs(word.t - flip.t)
    half_a_turn = min(max(state.pace / 2, TOGETHER_MIN_SECONDS), TOGETHER_MAX_SECONDS)
    # It may be a stray before a silent start.
    if word.t < flip.t and state.between_piles is not None:
        return gap > half_a_turn and state.said(word) != 0 and _is_due(state, flip)
    turns_ahead = 0 if word.t < flip.t else 1
    if not _is_due(state, word, turns_ahead) or (turns_ahead and not _is_due(state, flip)):
        return False
    if state.position.hands[state.position.seat_after(turns_ahead)].cards == 0:
        return gap > (half_a_turn if turns_ahead else TOGETHER_MIN_SECONDS)
    # The speaker has cards, so their flip would have to be missed as well.
    return gap > (TOGETHER_MAX_SECONDS if state.is_perfect_input else half_a_turn)


def _completes_last_turn(state: State, half: Word | Flip) -> bool:
    """Is this the slow half of the latest turn?"""
    last = state.last
    if last is None or state.since_last_turn(half.t) > state.setup.house.no_word_seconds:
        return False
    if isinstance(half, Word):
        return last.turn.word is None and state.said(half) == last.due
    slapped = state.race is not None and bool(state.race.slaps)
    return last.turn.flip is None and half.player == state.setup.players[last.seat] and not slapped
