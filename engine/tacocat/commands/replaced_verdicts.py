"""Going back to the game as it was before the latest verdicts, and saying what that changes."""

from dataclasses import replace

from engine.events import Cancelled, Moved, TakesPile, Wins
from engine.slapping.position import Position
from engine.tacocat.state import BetweenPiles, State

# A verdict changes nothing else. The clock, the pauses and the senses go on.
_VERDICT_FIELDS = (
    "position", "winner", "last", "gestures", "race", "foul", "suggested", "history", "incidents",
    "incident", "shortfalls", "returned_cards", "just_undone", "rival_openers", "is_joining",
)  # fmt: skip


def can_go_back(state: State, before: State, after: State) -> bool:
    """Whether nothing has been played or corrected since the verdicts led to `after`."""
    if (
        before.between_piles is None
        and after.between_piles is not None
        and state.clock > before.clock
    ):
        return False  # they stopped the play, and its clocks would all run out at once
    is_same = all(
        getattr(state, name) == getattr(after, name) for name in ("setup", *_VERDICT_FIELDS)
    )
    return is_same and _with_strays(state.between_piles, after.between_piles) == after.between_piles


def gone_back(state: State, before: State, after: State) -> State:
    between = (
        before.between_piles
        if state.between_piles == after.between_piles
        else _with_strays(before.between_piles, state.between_piles)
    )
    return replace(
        state, between_piles=between, **{name: getattr(before, name) for name in _VERDICT_FIELDS}
    )


def with_net_rulings(old: State, new: State) -> State:
    """In place of the rulings by which `new` was worked out, most of which were known."""
    state, withdrawn, given = (
        replace(new, new_rulings=old.new_rulings),
        _latest_ruling(old),
        _latest_ruling(new),
    )
    if withdrawn and given and (withdrawn.type, withdrawn.player) == (given.type, given.player):
        withdrawn = given = None
    if withdrawn:
        state = state.with_ruling(Cancelled(state.now, withdrawn.type, withdrawn.player, "table"))
    state = _with_move_rulings(state, _without(old, withdrawn), _without(new, given))
    return state.with_ruling(replace(given, t=state.now)) if given else state


def _with_strays(between: BetweenPiles | None, source: BetweenPiles | None) -> BetweenPiles | None:
    """Talk and tidying between piles are no play."""
    if between is None or source is None:
        return between
    return replace(
        between, gather=source.gather, words=source.words, slaps=source.slaps, peek=source.peek
    )


def _latest_ruling(state: State) -> TakesPile | Wins | None:
    """The ruling that began this lull."""
    is_taken = state.between_piles is not None and state.between_piles.taker is not None
    return state.history[-1].ruling if is_taken or state.winner is not None else None


def _without(state: State, ruling: TakesPile | Wins | None) -> Position:
    return (
        state.between_piles.before
        if state.between_piles and isinstance(ruling, TakesPile)
        else state.position
    )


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
