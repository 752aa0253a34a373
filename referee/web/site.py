"""Every page has a guard, its files, and a way to refuse."""

import json
from abc import ABC, abstractmethod
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from engine.errors import SetupError
from models import ModelError
from referee.errors import BadInput
from referee.files.documents import excess_of
from referee.limits import MOST_REQUEST_BYTES, MOST_SECONDS
from referee.web import phone_stream
from referee.web.guard import Guard, add_headers
from referee.web.rate_limit import RateLimit
from referee.web.requests import Refusal

_STATIC = Path(__file__).with_name("static")
# The system's own list will not do: on Windows, it may call a script plain text.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class Site(ABC):
    """`front` is the file that it opens with."""

    def __init__(self, guard: Guard, front: str) -> None:
        self._guard = guard
        self._files = {p.relative_to(_STATIC).as_posix(): p for p in _STATIC.rglob("*.*")}
        self._files[""] = self._files[front]

    def application(self) -> web.Application:
        rate_limit = RateLimit()

        async def paced(handler: Handler, request: web.Request) -> web.StreamResponse:
            """This comes after the guard, so that another site cannot use up the rate limit."""
            if request.method == "POST" and request.path != phone_stream.ADDRESS:
                rate_limit.admit(request.remote)
            return await handler(request)

        @web.middleware
        async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
            try:
                return await self._guard.check(request, partial(paced, handler))
            except (Refusal, BadInput, SetupError, ModelError) as error:
                usual = "model" if isinstance(error, ModelError) else "bad_input"
                refusal = {"code": getattr(error, "code", usual), "message": str(error)}
                values = getattr(error, "values", {})
                return web.json_response(refusal | {"values": values}, status=400)

        app = web.Application(middlewares=[guarded], client_max_size=MOST_REQUEST_BYTES)
        app.on_response_prepare.append(add_headers)
        app.router.add_routes([*self._api(), web.get("/{name:.*}", self._file)])
        return app

    @abstractmethod
    def _api(self) -> list[web.RouteDef]: ...

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"])
        if path is None or path.suffix not in TYPES:
            raise web.HTTPNotFound()
        return web.Response(
            body=path.read_bytes(), content_type=TYPES[path.suffix], charset="utf-8"
        )


async def asked_in(request: web.Request) -> dict[str, Any]:
    """A body that is no JSON object asks for nothing."""
    try:
        asked = json.loads(await request.read())
    except (ValueError, RecursionError):
        return {}
    if excess := excess_of(asked):
        raise Refusal("bad_input", f"The request {excess}.")
    return asked if isinstance(asked, dict) else {}


def number_in(request: web.Request, key: str) -> float:
    with suppress(KeyError, ValueError):
        if 0 <= (number := float(request.query[key])) < MOST_SECONDS:
            return number
    raise Refusal("bad_input", f'Give "{key}" as a number, 0 or more.')
