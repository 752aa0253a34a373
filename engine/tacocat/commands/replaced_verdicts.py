"""Going back to the game as it was before the latest verdicts, and saying what that changes."""

from dataclasses import replace

from engine.events import Cancelled, Moved, TakesPile, Wins
from engine.slapping.position import Position
from engine.tacocat.state import BetweenPiles, State

# A verdict changes nothing else. The clock, the pauses and the senses go on.
_AT_STAKE = (
    "position", "winner", "last", "gestures", "race", "foul", "suggested", "history", "occasions",
    "occasion", "loans", "disputed", "rewinding", "rival_openers", "is_joining",
)  # fmt: skip


def can_go_back(state: State, before: State, after: State) -> bool:
    """Whether nothing has been played or corrected since the verdicts led to `after`."""
    if before.between is None and after.between is not None and state.clock > before.clock:
        return False  # they stopped the play, and its clocks would all run out at once
    is_same = all(getattr(state, name) == getattr(after, name) for name in ("setup", *_AT_STAKE))
    return is_same and _with_sightings(state.between, after.between) == after.between


def gone_back(state: State, before: State, after: State) -> State:
    between = (
        before.between
        if state.between == after.between
        else _with_sightings(before.between, state.between)
    )
    return replace(state, between=between, **{name: getattr(before, name) for name in _AT_STAKE})


def announcing_changes(old: State, new: State) -> State:
    """In place of the rulings by which `new` was worked out, most of which were known."""
    state, withdrawn, given = replace(new, outbox=old.outbox), _last_word(old), _last_word(new)
    if withdrawn and given and (withdrawn.type, withdrawn.player) == (given.type, given.player):
        withdrawn = given = None
    if withdrawn:
        state = state.announcing(Cancelled(state.now, withdrawn.type, withdrawn.player, "table"))
    state = _announcing_moves(state, _without(old, withdrawn), _without(new, given))
    return state.announcing(replace(given, t=state.now)) if given else state


def _with_sightings(
    between: BetweenPiles | None, source: BetweenPiles | None
) -> BetweenPiles | None:
    """Talk and tidying between piles are no play."""
    if between is None or source is None:
        return between
    return replace(
        between, gather=source.gather, words=source.words, slaps=source.slaps, peek=source.peek
    )


def _last_word(state: State) -> TakesPile | Wins | None:
    """The ruling that began this lull."""
    is_taken = state.between is not None and state.between.taker is not None
    return state.history[-1].ruling if is_taken or state.winner is not None else None


def _without(state: State, ruling: TakesPile | Wins | None) -> Position:
    return (
        state.between.before if state.between and isinstance(ruling, TakesPile) else state.position
    )


def _announcing_moves(state: State, old: Position, new: Position) -> State:
    names = (*state.setup.players, None)
    seats = (*range(len(state.setup.players)), None)
    gains = {name: new.held_by(s) - old.held_by(s) for name, s in zip(names, seats, strict=True)}
    for giver in names:
        for taker in names:
            if (cards := min(-gains[giver], gains[taker])) > 0:
                gains[giver], gains[taker] = gains[giver] + cards, gains[taker] - cards
                state = state.announcing(Moved(state.now, cards, giver, taker))
    return state
