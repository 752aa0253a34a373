"""Gives each player's part in any game, for the evening's standings."""

from typing import Any

from referee.pipeline.umpire import Umpire
from referee.storage.evening import Share


def plain_shares(umpire: Umpire[Any]) -> tuple[Share, ...]:
    """Any game has these, by its table's `players` or `teams`. A team's win is each member's."""
    document, winner = umpire.game.table.document, umpire.state.winner
    sides = document.get("teams") or {name: [name] for name in document.get("players", ())}
    return tuple(Share(name, side == winner) for side, names in sides.items() for name in names)
