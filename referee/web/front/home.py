"""While no game is chosen, the settings and the recordings still work, and no device is open."""

from typing import Any, NoReturn

from aiohttp import web

from referee.live.game import GameOutput
from referee.live.options import Options
from referee.live.session import Session
from referee.registry import Registry
from referee.web.requests import Actions, Refusal
from referee.web.server import Page
from referee.web.session_view import Json, session_view


def _refuse(*_: object, **__: object) -> NoReturn:
    raise Refusal("not_now", 'Choose a game first, with {"do": "open_game", "game": ...}.')


class HomeSession(Session[Any]):
    plays = ""
    start = start_a_new_group = _take_over = _live_game = _cue_for = _refuse

    def __init__(self, games: Registry, options: Options, output: GameOutput) -> None:
        super().__init__(games, options, output)
        self.list_recordings()

    def _open_devices(self) -> None:
        """A camera's light must not come on for the home page."""


class HomePage(Page[HomeSession]):
    session_type = HomeSession
    actions = Actions[HomeSession]({}, {}, {}, {"start": _refuse})

    def routes(self) -> list[web.RouteDef]:
        return []

    def view_of(self, session: HomeSession, request: web.Request, is_host: bool) -> Json:
        return session_view(session, is_host) | {"plays": None, "game": None}
