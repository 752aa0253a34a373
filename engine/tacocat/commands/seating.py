"""Players may join, leave or change places in the middle of a game."""

from dataclasses import replace

from engine.errors import EventError
from engine.events import SetPlayers
from engine.slapping.checks import check_event
from engine.slapping.position import Hand, Position
from engine.tacocat import piles
from engine.tacocat.state import State


def set_players(state: State, change: SetPlayers) -> State:
    """Earlier rulings can no longer be undone. Cards on the table stay there."""
    try:
        check_event(state.setup, change)
    except EventError:
        return state
    if state.winner is not None:
        return state
    old, players = state.position, change.players
    in_turn = (state.setup.players[old.seat_after(turns)] for turns in range(len(old.hands)))
    starter = next((players.index(player) for player in in_turn if player in players), 0)
    position = Position(tuple(map(Hand, change.cards)), old.words, old.pile, starter, old.due)
    senses = state.senses
    if senses is not None:
        senses = replace(senses, unseen=tuple(each for each in senses.unseen if each in players))
    setup = state.setup.with_players(players)
    state = replace(state, setup=setup, senses=senses).without_history()
    return piles.halt_at(state, position)
