"""Serves the page for a command, until the command is stopped or the page quits it."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from wakepy import keep

from referee import console
from referee.cli.printing import tell
from referee.games.registry import GAMES, shelf
from referee.web.desktop import has_desktop
from referee.web.front.lobby import Lobby
from referee.web.front.site import FrontSite
from referee.web.lan import lan_address
from referee.web.opening import invite
from referee.web.sockets import Sockets, serving

_POLL_EVERY_S = 0.1
_LAST_LOOK_S = 1.5  # An open page gets this long to fetch the end of the game.


@dataclass(frozen=True)
class FrontDoor:
    """A command leads the `site` to its own place, and then serves it."""

    site: FrontSite
    sockets: Sockets

    def serve(self, opens_browser: bool, is_done: Callable[[], bool] = lambda: False) -> None:
        with serving(self.site, self.sockets):
            invite(self.sockets, opens_browser)
            _watch_over(self.site.lobby, is_done)
            time.sleep(_LAST_LOOK_S if self.site.viewers else 0)


@contextmanager
def front_door(port: int | None, lan: str | None, in_json: bool) -> Iterator[FrontDoor]:
    """An empty `lan` stands for this computer's address at home."""
    with (
        closing(Sockets(port, lan_address() if lan == "" else lan)) as sockets,
        closing(
            Lobby(GAMES, lambda game, line: tell(game, [line], in_json), console.warn)
        ) as lobby,
        closing(FrontSite(sockets.guard, lobby, shelf)) as site,
    ):
        yield FrontDoor(site, sockets)


def _watch_over(lobby: Lobby, is_done: Callable[[], bool]) -> None:
    """Polls the lobby until it is to end. The screen stays awake while a game is on."""
    with ExitStack() as awake:
        was_on = False
        while True:
            is_last_look = is_done() or lobby.is_quitting
            lobby.poll()
            if is_last_look:
                return
            game = lobby.session.game
            is_on = game is not None and not game.is_over and not game.is_resting
            if is_on and not was_on and has_desktop():
                awake.enter_context(keep.presenting(on_fail="pass"))
            elif not is_on:
                awake.close()
            was_on = is_on
            time.sleep(_POLL_EVERY_S)
