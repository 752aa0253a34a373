"""Builds the referee's site around a session that a test has opened."""

from referee.games.registry import GAMES, shelf
from referee.web.front.lobby import Lobby
from referee.web.front.site import FrontSite


def site_of(session, guard):
    """Without a session, it shows the home page."""
    lobby = Lobby(GAMES, lambda game, line: None, session.warn if session else print)
    if session:
        lobby.session, lobby.phones = session, session.options.phones
    return FrontSite(guard, lobby, shelf)
