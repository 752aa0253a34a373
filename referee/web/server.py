"""Each game gives the site its session, its actions, its view and any routes of its own."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, ClassVar, Generic, Protocol, cast

from aiohttp import web

from models import Model
from referee.live.honours import plain_shares
from referee.live.session import Session
from referee.pipeline.umpire import Umpire
from referee.storage.evening import Share
from referee.web.requests import Actions, Refusal, V
from referee.web.session_view import Json


class Front(Protocol):
    """A page needs this much of the site."""

    @property
    def session(self) -> Session[Any]: ...

    def require_host(self, request: web.Request) -> None: ...

    def answer(self, request: web.Request, deed: Callable[[], object]) -> Awaitable[web.Response]:
        """Does the deed on another thread, and answers with the view after it."""


class Page(ABC, Generic[V]):
    """There is one for each game. Its routes are served even while another game is played."""

    session_type: ClassVar[type[Session[Any]]]
    actions: ClassVar[Actions[Any]]

    def __init__(self, front: Front) -> None:
        self._front = front

    @abstractmethod
    def routes(self) -> list[web.RouteDef]:
        """Returns the routes of this game alone."""

    @abstractmethod
    def view_of(self, session: V, request: web.Request, is_host: bool) -> Json: ...

    @staticmethod
    def models_of(session: V) -> Sequence[Model]:
        """Returns the models that a game with the session's devices may load, even in mid-play."""
        return ()

    @staticmethod
    def shares_of(umpire: Umpire[Any]) -> tuple[Share, ...]:
        """Returns each person's part in the game, for the evening's standings."""
        return plain_shares(umpire)

    def require_replay(self, request: web.Request) -> None:
        """Raises Refusal if this screen may not see a replay just now."""

    @property
    def _session(self) -> V:
        if not isinstance(session := self._front.session, self.session_type):
            raise Refusal("not_now", "That belongs to another game.")
        return cast(V, session)

    def _media_route(
        self, path: str, kind: str, find: Callable[[int], bytes | None]
    ) -> web.RouteDef:
        """It serves the host a picture or a sound, by the number that stands for * in `path`."""

        async def serve(request: web.Request) -> web.Response:
            self._front.require_host(request)
            if not (body := await asyncio.to_thread(find, int(request.match_info["number"]))):
                raise web.HTTPNotFound()
            return web.Response(body=body, content_type=kind)

        return web.get(path.replace("*", "{number:[0-9]{1,6}}"), serve)
