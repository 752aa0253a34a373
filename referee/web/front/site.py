"""Serves the one page, whose view and actions are those of the session in the lobby."""

import asyncio
from collections.abc import Callable
from typing import Any

from aiohttp import web

from audio.cues import CUES, cue_wav
from referee.live.session import Session
from referee.media.jpeg import jpeg
from referee.web.front.actions import ACTIONS, BEGINNINGS, IN_THE_DEMO
from referee.web.front.home import HomePage
from referee.web.front.lobby import Lobby
from referee.web.front.viewers import Viewers
from referee.web.guard import Guard
from referee.web.phone_stream import PhoneStream
from referee.web.replay.open_recordings import OpenRecordings
from referee.web.replay.shelf import Shelf
from referee.web.requests import Refusal, Request
from referee.web.server import Page
from referee.web.session_view import Json
from referee.web.site import Site, asked_in
from referee.web.voice_route import voice_route

_PREVIEW_PX = 960
_SPARED = 202  # The page then keeps the picture that it has.

MakeShelf = Callable[[Guard, OpenRecordings, Callable[[web.Request], None]], Shelf]


class FrontSite(Site):
    def __init__(self, guard: Guard, lobby: Lobby, make_shelf: MakeShelf) -> None:
        super().__init__(guard, "index.html")
        self.lobby, self.viewers = lobby, Viewers(self._view_for, guard.admits)
        guard.attach(lobby.phones, lambda: self.session.settings, self._drop_devices)
        kinds = (HomePage, *(game.page() for game in lobby.games.values() if game.page))
        self._pages: dict[type, Page[Any]] = {kind.session_type: kind(self) for kind in kinds}
        recordings = OpenRecordings(
            lobby.games, self.session.user_data, lobby.warn, lambda: self.session
        )
        self.shelf = make_shelf(guard, recordings, self._require_replay)

    @property
    def session(self) -> Session[Any]:
        return self.lobby.session

    def application(self) -> web.Application:
        app = super().application()
        app.on_shutdown.append(self.viewers.see_off)
        return app

    def close(self) -> None:
        self.shelf.close()

    def require_host(self, request: web.Request) -> None:
        if not self._guard.is_host(request):
            raise web.HTTPForbidden(text="Picture and sound stay on the referee's own computer.")

    async def answer(self, request: web.Request, deed: Callable[[], object]) -> web.Response:
        await asyncio.to_thread(deed)
        return web.json_response(self.viewers.view(request))

    def _api(self) -> list[web.RouteDef]:
        return [
            *self.viewers.routes(),
            web.post("/api/act", self._act),
            web.get(r"/api/camera/{number:[0-9]}.jpg", self._preview),
            web.get("/api/cue/{name}.wav", self._cue),
            voice_route(self._guard, lambda: self.session.announcer),
            *self._guard.routes(),
            *PhoneStream(self.lobby.phones, self._guard.phone_of).routes(),
            *self.shelf.routes(),
            *(route for page in self._pages.values() for route in page.routes()),
        ]

    def _view_for(self, request: web.Request) -> Json:
        lobby, session, is_host = self.lobby, self.session, self._guard.is_host(request)
        view = self._pages[type(session)].view_of(session, request, is_host)
        view |= self._guard.view_for(request)
        view |= {"visit": lobby.visits, "is_demo": lobby.is_demo, "evening": lobby.evening.view()}
        return view | _for_the_host(lobby) if is_host else view

    def _drop_devices(self, changes: Request) -> None:
        with self.lobby.lock, self.session.lock:
            self.session.drop_devices(changes)

    def _require_replay(self, request: web.Request) -> None:
        self._pages[type(self.session)].require_replay(request)

    async def _act(self, request: web.Request) -> web.Response:
        asked, is_host = await asked_in(request), self._guard.is_host(request)
        return await self.answer(request, lambda: self._carry_out(asked, is_host))

    def _carry_out(self, asked: Request, is_host: bool) -> None:
        if is_host and asked.get("do") in BEGINNINGS:
            self.lobby.wait_for_models()
        with (lobby := self.lobby).lock:
            actions = IN_THE_DEMO if lobby.is_demo else ACTIONS
            if not (action := actions.get(str(asked.get("do")))):
                self._pages[type(self.session)].actions(self.session, asked, is_host)
            elif is_host:
                action(lobby, asked)
            else:
                raise Refusal("host_only", "That can only be done on the referee's own computer.")
            lobby.evening.follow(self.session)
            lobby.evening.look()

    async def _preview(self, request: web.Request) -> web.Response:
        self.require_host(request)
        cameras = self.session.devices.cameras[int(request.match_info["number"]) :]
        if not cameras or not (picture := cameras[0].picture):
            return web.Response(status=204)
        if self.session.is_pressed and not self.lobby.is_demo:  # A film waits for the referee.
            return web.Response(status=_SPARED)
        body = await asyncio.to_thread(jpeg, picture.image, _PREVIEW_PX)
        return web.Response(body=body, content_type="image/jpeg")

    async def _cue(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in CUES:
            raise web.HTTPNotFound()
        return web.Response(body=cue_wav(name), content_type="audio/wav")


def _for_the_host(lobby: Lobby) -> Json:
    mishap = lobby.mishap
    return {
        "is_quitting": lobby.is_quitting,
        "models": lobby.supplies.view(),
        "awaits_models": lobby.awaits_models,
        "has_carried_names": lobby.group.has_filled_blanks,
        "mishap": mishap and f"{type(mishap).__name__}: {mishap}",
    }
