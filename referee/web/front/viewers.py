"""Gives each screen the view: at once, whenever it changes, or as soon as it next does."""

import asyncio
import json
import zlib
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from referee.devices.clock import now
from referee.limits import MOST_REQUEST_BYTES
from referee.web.session_view import Json

_LOOK_EVERY_S, _HEARTBEAT_S = 0.05, 10.0
_LONGEST_SILENCE_S = 3.0  # After this, a page that has heard nothing knows that its line is dead.
_EVER_CHANGING = ("seconds_left",)  # The browser counts down by itself.
_LEAVING_S = 0.2


class Viewers:
    """A screen that `is_admitted` no longer is told nothing more."""

    def __init__(
        self, view_for: Callable[[web.Request], Json], is_admitted: Callable[[web.Request], bool]
    ) -> None:
        self._view_for, self._is_admitted = view_for, is_admitted
        self.sockets: set[web.WebSocketResponse] = set()
        self._polls, self._is_closing = 0, False

    def __len__(self) -> int:
        return len(self.sockets) + self._polls

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/api/view", self._poll), web.get("/api/live", self._live)]

    def view(self, request: web.Request) -> Json:
        """By `made_at`, a browser knows an answer that a newer view has overtaken."""
        view = self._view_for(request)
        text = json.dumps(view | dict.fromkeys(_EVER_CHANGING))
        return view | {"version": f"{zlib.crc32(text.encode()):08x}", "made_at": now()}

    async def see_off(self, _: web.Application) -> None:
        """A browser that has stopped reading would never take its leave."""
        self._is_closing = True
        leaving = [viewer.close() for viewer in self.sockets]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*leaving, return_exceptions=True), _LEAVING_S)

    async def _poll(self, request: web.Request) -> web.Response:
        """With `after`, it waits a while for another version. Safari has no other way."""
        known, until = request.query.get("after"), now() + _LONGEST_SILENCE_S
        self._polls += 1
        try:
            while (view := self.view(request))["version"] == known:
                if self._is_closing or now() > until:
                    break
                await asyncio.sleep(_LOOK_EVERY_S)
                if not self._is_admitted(request):
                    raise web.HTTPForbidden(text="This phone is no longer paired.")
        finally:
            self._polls -= 1
        return web.json_response(view)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        """With `beat`, an empty message breaks each long silence."""
        viewer = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_S, compress=False, max_msg_size=MOST_REQUEST_BYTES
        )
        await viewer.prepare(request)
        self.sockets.add(viewer)
        line, sent, sent_at = request.transport, "", now()
        listening = asyncio.create_task(_until_closed(viewer))
        try:
            with suppress(ConnectionError, TimeoutError):
                while not listening.done() and self._is_admitted(request):
                    is_new = (view := self.view(request))["version"] != sent
                    if is_new or ("beat" in request.query and now() > sent_at + _LONGEST_SILENCE_S):
                        sent, sent_at = view["version"], now()
                        text = json.dumps(view) if is_new else ""
                        await asyncio.wait_for(viewer.send_str(text), _HEARTBEAT_S)
                    await asyncio.wait([listening], timeout=_LOOK_EVERY_S)
        finally:
            listening.cancel()
            self.sockets.discard(viewer)
            if line:
                line.abort()  # A browser that has stalled would hold it. On waking, it asks afresh.
        return viewer


async def _until_closed(viewer: web.WebSocketResponse) -> None:
    async for _ in viewer:
        pass
