"""The state shows the place and the counts of the likeliest reading, with the others' doubts."""

from dataclasses import replace

from engine.tacocat import thresholds
from engine.tacocat.state import State
from engine.tacocat.tracking import costs
from engine.tacocat.tracking.moves import PlayerTurn
from engine.tacocat.tracking.reading import GameReading, is_weak
from engine.tacocat.tracking.tracker import Weighing


def mirrored(state: State, weighing: Weighing) -> State:
    turn, position = weighing.leading.turn, weighing.position
    place = position.seat, position.due
    agreed = weighing.share(lambda each: (each.position.seat, each.position.due) == place)
    is_sure = agreed >= costs.FOLLOWING_SHARE
    if turn is not None and _awaits_its_flip(state, weighing.leading, turn):
        position = turn.before
    position = position if is_sure else position.doubting_place()
    is_joining = state.is_joining and not (is_sure and turn is not None)
    state = replace(state, position=position, is_joining=is_joining)
    return state if turn is None or turn is state.last else _after_turn(state, turn)


def _awaits_its_flip(state: State, reading: GameReading, turn: PlayerTurn) -> bool:
    """Its card is not counted yet, or the counts would jump whenever a word comes first."""
    if turn.flip is not None or not state.sees or not turn.before.hands[turn.seat].cards:
        return False
    return state.clock < turn.t + thresholds.TOGETHER_SECONDS and not reading.is_top_card_slapped


def _after_turn(state: State, turn: PlayerTurn) -> State:
    state = _having_heard(state, turn)
    if state.last is not None and (turn.is_same_as(state.last) or turn.t < state.last.t):
        return replace(state, last=turn)
    return replace(
        state,
        last=turn,
        timed_out=(),
        suggested=state.suggested and replace(state.suggested, fresh=False),
        incident=state.incident if state.returned_cards else None,
        just_undone=False,
    )


def _having_heard(state: State, turn: PlayerTurn) -> State:
    word, heard = turn.word, state.heard_right
    if heard is None or word is None or (state.last is not None and word == state.last.word):
        return state
    if (
        is_weak(word.confidence)
        or not turn.may_be_a_foul
        or state.circumstances.said(word) != turn.due
    ):
        return state
    return replace(state, heard_right=heard.after_hearing(state.setup.players[turn.seat], turn.due))
