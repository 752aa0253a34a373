"""Serves the page for a command, until the command is stopped or the page quits it."""

import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from wakepy import keep

from referee import console
from referee.cli.printing import tell
from referee.errors import ComputerFault
from referee.games.registry import GAMES, shelf
from referee.web.desktop import has_desktop
from referee.web.front.lobby import Lobby
from referee.web.front.site import FrontSite
from referee.web.lan import lan_address
from referee.web.opening import invite
from referee.web.sockets import Sockets, serving

_POLL_EVERY_S = 0.1
_LAST_LOOK_S = 1.5  # An open page gets this long to fetch the end of the game.


def _never() -> bool:
    return False


@dataclass(frozen=True)
class FrontDoor:
    """A command leads the `site` to its own place, and then serves it."""

    site: FrontSite
    sockets: Sockets

    def serve(
        self,
        opens_browser: bool,
        is_done: Callable[[], bool] = _never,
        is_unattended: Callable[[], bool] = _never,
    ) -> None:
        """A failure is shown on the page. Where that `is_unattended`, it ends the command."""
        lobby = self.site.lobby
        with serving(self.site, self.sockets), ExitStack() as awake:
            invite(self.sockets, opens_browser)
            was_on = is_last_look = False
            while not is_last_look:
                is_last_look = is_done() or lobby.is_quitting
                _poll(lobby, is_unattended())
                game = lobby.session.game
                is_on = game is not None and not game.is_over and not game.is_resting
                if is_on and not was_on and has_desktop():
                    awake.enter_context(keep.presenting(on_fail="pass"))
                elif not is_on:
                    awake.close()
                was_on = is_on
                time.sleep(_POLL_EVERY_S)
            time.sleep(_LAST_LOOK_S if self.site.viewers and not lobby.is_quitting else 0)


@contextmanager
def front_door(port: int | None, lan: str | None, in_json: bool) -> Iterator[FrontDoor]:
    """An empty `lan` stands for this computer's address at home."""
    with ExitStack() as held:
        sockets = held.enter_context(closing(Sockets(port, lan_address() if lan == "" else lan)))
        lobby = Lobby(GAMES, lambda game, line: tell(game, [line], in_json), console.warn)
        held.callback(lobby.close)
        site = held.enter_context(closing(FrontSite(sockets.guard, lobby, shelf)))
        yield FrontDoor(site, sockets)


def _poll(lobby: Lobby, is_unattended: bool) -> None:
    try:
        lobby.poll()
    except (BrokenPipeError, ComputerFault):  # Every later game would fail alike.
        raise
    except Exception as error:
        if is_unattended or not lobby.session.plays:
            raise
        console.warn(f"The game has stopped on a failure.\n{traceback.format_exc()}")
        lobby.go_home(error)
    if is_unattended and (failure := lobby.supplies.failure):
        raise failure
