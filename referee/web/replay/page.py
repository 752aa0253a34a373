"""The page of `referee replay` lists the recordings, and replays any of them."""

from aiohttp import web

from referee.web.guard import Guard
from referee.web.replay.shelf import Shelf
from referee.web.site import Site


class ReplayPage(Site):
    def __init__(self, guard: Guard, shelf: Shelf) -> None:
        super().__init__(guard, "replay.html")
        self._shelf = shelf

    def _api(self) -> list[web.RouteDef]:
        return self._shelf.routes()
