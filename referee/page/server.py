"""Serves the page from a thread of its own."""

import asyncio
import errno
import ipaddress
import json
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from audio.cues import CUES, cue_wav
from models import ModelError
from referee.errors import BadInput
from referee.live.evening import Evening
from referee.live.snapshots import jpeg
from referee.page.actions import Refusal, act
from referee.page.guard import LOOPBACK, Guard, add_headers
from referee.page.view import view_of

USUAL_PORT = 8642
_STATIC = Path(__file__).with_name("static")
# Not the system's own list: on Windows, it may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_LOOK_EVERY_S, _HEARTBEAT_S = 0.05, 10.0
_PREVIEW_PX = 960
_LONGEST_REQUEST_BYTES = 16_384


class Doors:
    """The listening sockets. They are opened first, so that a port in use is found at once."""

    def __init__(self, port: int | None, lan: str | None) -> None:
        if lan is not None:
            _check_lan(lan)
        try:
            self.sockets = _listen(USUAL_PORT if port is None else port, lan)
        except BadInput:
            if port is not None:
                raise
            self.sockets = _listen(0, lan)
        self.guard = Guard(self.sockets[0].getsockname()[1], lan)
        self.address = f"http://{LOOPBACK}:{self.guard.port}/"

    def close(self) -> None:
        for each in self.sockets:
            each.close()


def _check_lan(lan: str) -> None:
    with suppress(ValueError):
        if ipaddress.IPv4Address(lan).is_private and lan not in ("0.0.0.0", LOOPBACK):
            return
    raise BadInput(f"--lan {lan}", "give this computer's address at home, such as 192.168.1.20.")


def _listen(port: int, lan: str | None) -> list[socket.socket]:
    with ExitStack() as opened:
        try:
            sockets = [opened.enter_context(socket.create_server((LOOPBACK, port)))]
            if lan:
                sockets.append(socket.create_server((lan, sockets[0].getsockname()[1])))
        except (OSError, OverflowError) as error:
            code = getattr(error, "errno", None)
            if code == errno.EADDRNOTAVAIL:
                raise BadInput(f"--lan {lan}", "this computer has no such address.") from None
            cause = os.strerror(code) if code else "ports run from 0 to 65535"
            raise BadInput(
                f"--port {port}", f"it cannot be used ({cause}). Give another."
            ) from None
        opened.pop_all()
        return sockets


class Page:
    def __init__(self, evening: Evening, guard: Guard) -> None:
        self._evening, self._guard = evening, guard
        self._files = {p.relative_to(_STATIC).as_posix(): p for p in _STATIC.rglob("*.*")}
        self.viewers: set[web.WebSocketResponse] = set()

    def application(self) -> web.Application:
        @web.middleware
        async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
            return await self._guard.check(request, handler)

        app = web.Application(middlewares=[guarded], client_max_size=_LONGEST_REQUEST_BYTES)
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(self._see_off)
        app.router.add_get("/api/view", self._view)
        app.router.add_get("/api/live", self._live)
        app.router.add_post("/api/act", self._act)
        app.router.add_get(r"/api/camera/{number:[0-9]}.jpg", self._preview)
        app.router.add_get(r"/api/call/{number:[0-9]{1,6}}.jpg", self._picture)
        app.router.add_get(r"/api/taught/{number:[0-9]{1,3}}.jpg", self._taught)
        app.router.add_get("/api/cue/{name}.wav", self._cue)
        app.router.add_get("/api/invitation.svg", self._invitation)
        app.router.add_get("/{name:.*}", self._file)
        return app

    def _view_text(self, request: web.Request) -> str:
        is_host = self._guard.is_host(request)
        invitation = {"invitation": self._guard.invitation} if is_host else {}
        return json.dumps(view_of(self._evening, is_host) | invitation)

    async def _view(self, request: web.Request) -> web.Response:
        return web.json_response(text=self._view_text(request))

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        """Sends the view whenever it changes."""
        viewer, sent = web.WebSocketResponse(heartbeat=_HEARTBEAT_S, compress=False), ""
        await viewer.prepare(request)
        self.viewers.add(viewer)
        listening = asyncio.create_task(_until_closed(viewer))
        try:
            with suppress(ConnectionError):
                while not listening.done():
                    if (text := self._view_text(request)) != sent:
                        await viewer.send_str(sent := text)
                    await asyncio.wait([listening], timeout=_LOOK_EVERY_S)
        finally:
            listening.cancel()
            self.viewers.discard(viewer)
        return viewer

    async def _act(self, request: web.Request) -> web.Response:
        try:
            asked = json.loads(await request.read())
        except (ValueError, RecursionError):
            asked = None
        try:
            await asyncio.to_thread(act, self._evening, asked, self._guard.is_host(request))
        except (Refusal, ModelError) as error:
            refusal = {"code": getattr(error, "code", "model"), "message": str(error)}
            return web.json_response(refusal, status=400)
        return await self._view(request)

    async def _preview(self, request: web.Request) -> web.Response:
        self._require_host(request)
        cameras = self._evening.rig.cameras[int(request.match_info["number"]) :]
        if not cameras or not (picture := cameras[0].picture):
            return web.Response(status=204)
        body = await asyncio.to_thread(jpeg, picture.image, _PREVIEW_PX)
        return web.Response(body=body, content_type="image/jpeg")

    async def _picture(self, request: web.Request) -> web.Response:
        self._require_host(request)
        game = self._evening.game
        if not (body := game and game.board.picture(int(request.match_info["number"]))):
            raise web.HTTPNotFound()
        return web.Response(body=body, content_type="image/jpeg")

    async def _taught(self, request: web.Request) -> web.Response:
        self._require_host(request)
        edition, number = self._evening.draft.edition, int(request.match_info["number"])
        for card in edition.labels[number:][:1]:
            if body := await asyncio.to_thread(self._evening.album.thumbnail, edition.name, card):
                return web.Response(body=body, content_type="image/jpeg")
        raise web.HTTPNotFound()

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
        return web.Response(text=whole, content_type=_TYPES[".svg"])

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"] or "index.html")
        if path is None or path.suffix not in _TYPES:
            raise web.HTTPNotFound()
        return web.Response(
            body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8"
        )

    def _require_host(self, request: web.Request) -> None:
        if not self._guard.is_host(request):
            raise web.HTTPForbidden(text="Pictures never leave the referee's own computer.")

    async def _see_off(self, _: web.Application) -> None:
        await asyncio.gather(*(viewer.close() for viewer in self.viewers), return_exceptions=True)


async def _until_closed(viewer: web.WebSocketResponse) -> None:
    async for _ in viewer:
        pass


@contextmanager
def serving(page: Page, doors: Doors) -> Iterator[None]:
    async def open_doors() -> None:
        await runner.setup()
        for each in doors.sockets:
            await web.SockSite(runner, each).start()

    # No access log: it would hold the key.
    runner = web.AppRunner(page.application(), access_log=None, shutdown_timeout=1)
    with closing(asyncio.new_event_loop()) as loop:
        thread = threading.Thread(target=loop.run_forever, name="page", daemon=True)
        thread.start()
        try:
            asyncio.run_coroutine_threadsafe(open_doors(), loop).result()
            yield
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
