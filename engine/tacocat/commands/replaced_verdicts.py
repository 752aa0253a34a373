"""To replace a verdict, the game goes back to how it was before, and rules only what changes."""

from dataclasses import replace
from typing import Any

from engine.events import Cancelled, Moved, TakesPile, Wins
from engine.slapping.position import Position
from engine.tacocat.state import BetweenPiles, State

# A verdict changes nothing else. The clock, the pauses and the senses go on.
_VERDICT_FIELDS = (
    "position", "winner", "last", "timed_out", "gestures", "race", "suggested", "history",
    "incidents", "incident", "shortfalls", "returned_cards", "just_undone", "is_joining",
)  # fmt: skip


def can_go_back(state: State, before: State, after: State) -> bool:
    """Returns whether nothing has been played or corrected since the verdicts led to `after`."""
    if after.is_between_piles and not before.is_between_piles and state.clock > before.clock:
        return False  # The verdicts stopped the play, and its clocks would all run out at once.
    is_same = state.setup == after.setup and _verdict_fields(state) == _verdict_fields(after)
    return (
        is_same and _with_gathering(state.between_piles, after.between_piles) == after.between_piles
    )


def gone_back(state: State, before: State, after: State) -> State:
    between = before.between_piles
    if state.between_piles != after.between_piles:
        between = _with_gathering(between, state.between_piles)
    return replace(state, between_piles=between, **_verdict_fields(before))


def _verdict_fields(state: State) -> dict[str, Any]:
    return {name: getattr(state, name) for name in _VERDICT_FIELDS}


def with_net_rulings(old: State, new: State) -> State:
    """Returns `new` with rulings for only what differs from `old`, since the rest were known."""
    state = replace(new, new_rulings=old.new_rulings)
    withdrawn, given = _latest_ruling(old), _latest_ruling(new)
    if withdrawn and given and (withdrawn.type, withdrawn.player) == (given.type, given.player):
        withdrawn = given = None
    if withdrawn:
        state = state.with_ruling(Cancelled(state.now, withdrawn.type, withdrawn.player, "table"))
    state = _with_move_rulings(state, _without(old, withdrawn), _without(new, given))
    return state.with_ruling(replace(given, t=state.now)) if given else state


def _with_gathering(
    between: BetweenPiles | None, source: BetweenPiles | None
) -> BetweenPiles | None:
    """Copies the gathering that `source` has seen, since that is not play."""
    if between is None or source is None:
        return between
    return replace(between, gather=source.gather)


def _latest_ruling(state: State) -> TakesPile | Wins | None:
    """Returns the ruling that ended the last pile, if the next has not begun."""
    is_decided = state.taker is not None or state.winner is not None
    return state.history[-1].ruling if is_decided else None


def _without(state: State, ruling: TakesPile | Wins | None) -> Position:
    between = state.between_piles
    return between.before if between and isinstance(ruling, TakesPile) else state.position


def _with_move_rulings(state: State, old: Position, new: Position) -> State:
    names = (*state.setup.players, None)
    seats = (*range(len(state.setup.players)), None)
    gains = {name: new.held_by(s) - old.held_by(s) for name, s in zip(names, seats, strict=True)}
    for giver in names:
        for taker in names:
            if (cards := min(-gains[giver], gains[taker])) > 0:
                gains[giver], gains[taker] = gains[giver] + cards, gains[taker] - cards
                state = state.with_ruling(Moved(state.now, cards, giver, taker))
    return state
