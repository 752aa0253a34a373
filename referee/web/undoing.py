"""Undoes and redoes for the page of any game, and names what each is about."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.events import Redo, Ruled, Undo
from referee.live.game import LiveGame
from referee.web.requests import Refusal
from referee.web.session_view import Json

# No word of a Taboo card is among these, so every screen may be told them.
_NAMED_FIELDS = ("type", "player", "players", "team", "reason", "cards")


@dataclass(frozen=True)
class Undoing:
    """Each function gets a game's state, and returns the ruling that the command is about."""

    to_undo: Callable[[Any], Ruled | None]
    to_redo: Callable[[Any], Ruled | None]

    def undo(self, game: LiveGame[Any]) -> None:
        """A ruling may fall due just before it, so the rules are asked afterwards what went."""
        shown = len(game.board.shown)
        game.obey(Undo(0.0))
        if len(game.board.shown) > shown and (undone := self.to_redo(game.state)):
            game.board.note_reversal(undone, is_redo=False)

    def redo(self, game: LiveGame[Any]) -> None:
        shown, wanted = len(game.board.shown), self.to_redo(game.state)
        if wanted:
            game.obey(Redo(0.0))
        if not (wanted and any(each.redone for each in game.board.shown[shown:])):
            raise Refusal("stale", "Nothing is left to redo.", reason="nothing_to_redo")
        game.board.note_reversal(wanted, is_redo=True)

    def view(self, game: LiveGame[Any]) -> Json:
        last, state = game.board.reversal, game.state
        undo, redo = (None, None) if game.is_over else (self.to_undo(state), self.to_redo(state))
        return {
            "undo": undo and _named(undo),
            "redo": redo and _named(redo),
            "reversal": last
            and {**_named(last.ruling), "number": last.number, "is_redo": last.is_redo},
        }


def _named(ruling: Ruled) -> Json:
    return {name: getattr(ruling, name) for name in _NAMED_FIELDS if hasattr(ruling, name)}
