"""Serves what the page of any live game needs: the view, its changes, actions and previews."""

import asyncio
import json
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Generic

import segno
from aiohttp import web

from audio.cues import CUES, cue_wav
from referee.devices.clock import now
from referee.limits import MOST_REQUEST_BYTES
from referee.live.session import Session
from referee.media.jpeg import jpeg
from referee.web.guard import Guard
from referee.web.replay.open_recordings import OpenRecordings
from referee.web.replay.routes import Replay
from referee.web.requests import Actions, V
from referee.web.session_view import Json
from referee.web.site import TYPES, Site, asked_in

_LOOK_EVERY_S, _HEARTBEAT_S = 0.05, 10.0
_EVER_CHANGING = ("made_at", "seconds_left")  # The browser counts down by itself.
_LEAVING_S = 0.2
_PREVIEW_PX = 960
_SPARED = 202  # The page then keeps the picture that it has.


class Page(Site, Generic[V]):
    """It shows a live table. Each game's subclass names its session and its actions."""

    session_type: ClassVar[Callable[..., Session[Any]]]
    actions: ClassVar[Actions[Any]]

    def __init__(self, session: V, guard: Guard) -> None:
        super().__init__(guard, "index.html")
        self._session = session
        self.viewers: set[web.WebSocketResponse] = set()

    def application(self) -> web.Application:
        app = super().application()
        app.on_shutdown.append(self._see_off)
        return app

    def _api(self) -> list[web.RouteDef]:
        session = self._session
        recordings = OpenRecordings(session.games, session.user_data, session.warn, lambda: session)
        return [
            web.get("/api/view", self._view),
            web.get("/api/live", self._live),
            web.post("/api/act", self._act),
            web.get(r"/api/camera/{number:[0-9]}.jpg", self._preview),
            web.get("/api/cue/{name}.wav", self._cue),
            web.get("/api/invitation.svg", self._invitation),
            *Replay(recordings, self._require_replay).routes(),
            *self._routes(),
        ]

    def _require_replay(self, request: web.Request) -> None:
        """Raises Refusal or HTTPForbidden, unless this screen may see the recordings."""
        self._require_host(request)

    @abstractmethod
    def _routes(self) -> list[web.RouteDef]:
        """Returns the routes of this game alone."""

    @abstractmethod
    def _view_of(self, request: web.Request, is_host: bool) -> Json: ...

    def _media_route(
        self, path: str, kind: str, find: Callable[[int], bytes | None]
    ) -> web.RouteDef:
        """It serves the host a picture or a sound, by the number that stands for * in `path`."""

        async def serve(request: web.Request) -> web.Response:
            self._require_host(request)
            if not (body := await asyncio.to_thread(find, int(request.match_info["number"]))):
                raise web.HTTPNotFound()
            return web.Response(body=body, content_type=kind)

        return web.get(path.replace("*", "{number:[0-9]{1,6}}"), serve)

    def _view_for(self, request: web.Request) -> Json:
        """By `made_at`, a browser knows an answer that a newer view has overtaken."""
        is_host = self._guard.is_host(request)
        invitation = {"invitation": self._guard.invitation} if is_host else {}
        return self._view_of(request, is_host) | invitation | {"made_at": now()}

    async def _view(self, request: web.Request) -> web.Response:
        return web.json_response(self._view_for(request))

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        """Sends the view whenever it changes."""
        viewer = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_S, compress=False, max_msg_size=MOST_REQUEST_BYTES
        )
        await viewer.prepare(request)
        self.viewers.add(viewer)
        line, sent = request.transport, ""
        listening = asyncio.create_task(_until_closed(viewer))
        try:
            with suppress(ConnectionError, TimeoutError):
                while not listening.done():
                    view = self._view_for(request)
                    if (text := json.dumps(view | dict.fromkeys(_EVER_CHANGING))) != sent:
                        sent = text
                        await asyncio.wait_for(viewer.send_json(view), _HEARTBEAT_S)
                    await asyncio.wait([listening], timeout=_LOOK_EVERY_S)
        finally:
            listening.cancel()
            self.viewers.discard(viewer)
            if line and line.get_write_buffer_size():
                line.abort()  # The browser has stalled. When it wakes, it asks afresh.
        return viewer

    async def _act(self, request: web.Request) -> web.Response:
        asked = await asked_in(request)
        is_host = self._guard.is_host(request)
        return await self._answer(request, lambda: self.actions(self._session, asked, is_host))

    async def _answer(self, request: web.Request, deed: Callable[[], object]) -> web.Response:
        """Does the deed on another thread, and answers with the view after it."""
        await asyncio.to_thread(deed)
        return await self._view(request)

    async def _preview(self, request: web.Request) -> web.Response:
        self._require_host(request)
        cameras = self._session.devices.cameras[int(request.match_info["number"]) :]
        if not cameras or not (picture := cameras[0].picture):
            return web.Response(status=204)
        if self._session.is_pressed:
            return web.Response(status=_SPARED)
        body = await asyncio.to_thread(jpeg, picture.image, _PREVIEW_PX)
        return web.Response(body=body, content_type="image/jpeg")

    async def _cue(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in CUES:
            raise web.HTTPNotFound()
        return web.Response(body=cue_wav(name), content_type="audio/wav")

    async def _invitation(self, request: web.Request) -> web.Response:
        self._require_host(request)
        if not (invitation := self._guard.invitation):
            raise web.HTTPNotFound()
        drawing = segno.make(invitation).svg_inline(light="white", omitsize=True)
        whole = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        return web.Response(text=whole, content_type=TYPES[".svg"])

    def _require_host(self, request: web.Request) -> None:
        if not self._guard.is_host(request):
            raise web.HTTPForbidden(text="Picture and sound stay on the referee's own computer.")

    async def _see_off(self, _: web.Application) -> None:
        """A browser that has stopped reading would never take its leave."""
        leaving = [viewer.close() for viewer in self.viewers]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*leaving, return_exceptions=True), _LEAVING_S)


async def _until_closed(viewer: web.WebSocketResponse) -> None:
    async for _ in viewer:
        pass
