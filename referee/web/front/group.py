"""Carries the players' names from one game to the next."""

from typing import Any

from referee.live.session import Session


class Group:
    """A mere look at one game, with last week's names, must not replace the other game's names.

    So names replace others only once they were typed or played with. Until then they fill blanks.
    A table that the command line gave neither takes names nor gives them.
    """

    def __init__(self) -> None:
        self._names: tuple[str, ...] = ()
        self._seated, self._games_begun = set[str](), 0
        self._is_present = self.has_filled_blanks = False

    def enter(self, session: Session[Any]) -> None:
        if session.options.table is not None:
            self.has_filled_blanks = False
            return
        self.has_filled_blanks = bool(self._names) and not session.people
        is_another = self._is_present and self._names and set(self._names) != set(session.people)
        if self.has_filled_blanks or is_another:
            session.set_draft(session.draft.with_players(self._names))
        self._seated, self._games_begun = set(session.people), session.games_begun

    def leave(self, session: Session[Any]) -> None:
        """A game that had room for only some of them does not lose the rest."""
        if session.options.table is not None:
            return
        is_changed = set(session.people) != self._seated
        if is_changed or (session.people and not self._is_present):
            self._names = session.people
            self._is_present = is_changed or session.games_begun > self._games_begun
