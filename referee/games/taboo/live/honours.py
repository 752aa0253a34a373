"""Gives each player's part in a game of Taboo, for the evening's standings."""

from collections import Counter

from engine.taboo.events import BUZZED, GUESSED
from engine.taboo.state import TabooState
from referee.pipeline.umpire import Umpire
from referee.storage.evening import Share


def shares_of(umpire: Umpire[TabooState]) -> tuple[Share, ...]:
    """A turn counts once it is over, since half a turn would lower its speaker's average."""
    state = umpire.state
    turns = Counter(turn.speaker for turn in state.turns if turn.is_over)
    played = ((state.turns[deal.turn], deal.outcome) for deal in state.deals)
    outcomes = Counter((turn.speaker, outcome) for turn, outcome in played if turn.is_over)
    return tuple(
        Share(
            name,
            team == state.winner,
            turns=turns[name],
            guessed=outcomes[name, GUESSED],
            buzzes=outcomes[name, BUZZED],
        )
        for team, players in state.setup.teams.items()
        for name in players
    )
