"""Players may join, leave, change places or correct their names in the middle of a game."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from engine.errors import EventError
from engine.events import SetPlayers
from engine.slapping.checks import check_event
from engine.slapping.position import Hand, Position
from engine.tacocat import piles
from engine.tacocat.call_trust.record import Outcome
from engine.tacocat.state import State


def set_players(state: State, change: SetPlayers) -> State:
    """Earlier rulings can no longer be undone. Cards on the table stay there."""
    try:
        check_event(state.setup, change)
    except EventError:
        return state
    if state.winner is not None:
        return state
    old, players, new_names = state.position, change.players, dict(change.renamed)
    stayers = [new_names.get(name, name) for name in state.setup.players]
    in_turn = (stayers[old.seat_after(turns)] for turns in range(len(old.hands)))
    starter = next((players.index(player) for player in in_turn if player in players), 0)
    position = Position(tuple(map(Hand, change.cards)), old.words, old.pile, starter, old.due)
    state = _renamed(state, new_names)
    senses = state.senses
    if senses is not None:
        senses = replace(senses, unseen=tuple(each for each in senses.unseen if each in players))
    setup, in_play = state.setup.with_players(players), _in_play(state, change, stayers)
    state = replace(state, setup=setup, senses=senses, in_play=in_play).without_history()
    # The latest turn names seats as they were, so a late word must not join it.
    return piles.halt_at(replace(state, last=None), position)


def _in_play(state: State, change: SetPlayers, stayers: Collection[str]) -> int:
    """Unless the table says otherwise, only a newcomer brings cards, and only those in the box."""
    if change.in_play is not None:
        return change.in_play
    hands = zip(change.players, change.cards, strict=True)
    brought = sum(cards for player, cards in hands if player not in stayers)
    most = min(state.in_play + brought, state.setup.deck_size)
    return max(state.in_play, min(sum(change.cards) + state.pile, most))


def _renamed(state: State, new_names: Mapping[str, str]) -> State:
    """What the referee has learnt of a player goes with them to their new name."""

    def names(old: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new_names.get(name, name) for name in old)

    def outcome(old: Outcome) -> Outcome:
        return replace(old, player=new_names.get(old.player, old.player))

    if senses := state.senses:
        gestures = None if senses.gestures is None else names(senses.gestures)
        senses = replace(senses, gestures=gestures, unseen=names(senses.unseen))
    if heard := state.heard_right:
        heard = replace(heard, right=names(heard.right))
    noted = tuple(
        replace(call, said=outcome(call.said), stands=call.stands and outcome(call.stands))
        for call in state.noted_calls
    )
    distrust = tuple(replace(each, players=names(each.players)) for each in state.distrust)
    return replace(state, senses=senses, heard_right=heard, noted_calls=noted, distrust=distrust)
