"""Redo puts back what undo took, the latest first, until the game moves on."""

from dataclasses import replace

from engine.events import Cancelled, Redo, TakesPile, Undo
from engine.tacocat.commands.undo import to_undo, undo
from engine.tacocat.state import State, Undoable, UndoneRuling

# The race and the turn's clocks are not put back, since they would run out at once.
_RESTORED_FIELDS = ("winner", "history", "incident", "noted_calls", "returned_cards")


def undo_for_now(state: State, _: Undo) -> State:
    if (ruling := to_undo(state)) is None:
        return state
    earlier, before = state.undone if to_redo(state) else (), replace(state, undone=())
    after = undo(before)
    return replace(after, undone=(*earlier, UndoneRuling(ruling, before, after)))


def to_redo(state: State) -> Undoable | None:
    """Returns the ruling that a redo would put back."""
    if not state.undone:
        return None
    undone = state.undone[-1]
    is_same_play = _play(state) == _play(undone.after)
    is_open = _calls(state) == _calls(undone.after) and (is_same_play or _lies_under(undone))
    return undone.ruling if is_open else None


def redo(state: State, _: Redo) -> State:
    if (ruling := to_redo(state)) is None:
        return state
    before, after = state.undone[-1].before, state.undone[-1].after
    if (taker := after.taker) is not None and isinstance(ruling, TakesPile):
        # The undo had let the referee's own ruling stand again.
        player = state.setup.players[taker]
        state = state.with_ruling(Cancelled(state.now, TakesPile.type, player, "table"))
    if _play(state) == _play(after):
        state = _as_before(state, before)
    else:
        assert isinstance(ruling, TakesPile)
        seat = state.seat_of(ruling.player)
        position = state.position.with_cards_moved(state.returned_cards, None, seat)
        state = replace(state, position=position, last=None, suggested=None)
    restored = {name: getattr(before, name) for name in _RESTORED_FIELDS}
    state = replace(state, undone=state.undone[:-1], **restored)
    return state.with_ruling(replace(ruling, t=state.now, redone=True))


def _as_before(state: State, before: State) -> State:
    between = before.between_piles
    if between and state.between_piles and (gather := state.between_piles.gather):
        between = replace(between, gather=gather)
    state = replace(state, position=before.position, between_piles=between)
    return replace(state, suggested=before.suggested, just_undone=before.just_undone)


def _calls(state: State) -> tuple[object, ...]:
    return state.history, state.winner, state.is_between_piles, state.is_unsure


def _play(state: State) -> tuple[object, ...]:
    return state.position, state.suggested


def _lies_under(undone: UndoneRuling) -> bool:
    """The next pile had begun, so the old one can go back to its taker while that goes on."""
    return isinstance(undone.ruling, TakesPile) and not undone.after.is_between_piles
