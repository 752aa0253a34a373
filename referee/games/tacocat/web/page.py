"""The page of Taco Cat: its view, its actions and its pictures."""

import asyncio

from aiohttp import web

from referee.games.tacocat.live.session import TacoCatSession
from referee.games.tacocat.web.actions import act
from referee.games.tacocat.web.view import view_of
from referee.web.server import Page
from referee.web.session_view import Json


class TacoCatPage(Page[TacoCatSession]):
    session_type, actions = TacoCatSession, act

    def _routes(self) -> list[web.RouteDef]:
        return [
            web.get(r"/api/call/{number:[0-9]{1,6}}.jpg", self._picture),
            web.get(r"/api/taught/{number:[0-9]{1,3}}.jpg", self._taught),
        ]

    def _view_of(self, request: web.Request, is_host: bool) -> Json:
        return view_of(self._session, is_host)

    async def _picture(self, request: web.Request) -> web.Response:
        self._require_host(request)
        game = self._session.game
        if not (body := game and game.board.pictures.get(int(request.match_info["number"]))):
            raise web.HTTPNotFound()
        return web.Response(body=body, content_type="image/jpeg")

    async def _taught(self, request: web.Request) -> web.Response:
        self._require_host(request)
        edition, number = self._session.draft.edition, int(request.match_info["number"])
        for card in edition.labels[number:][:1]:
            if body := await asyncio.to_thread(
                self._session.taught_cards.thumbnail, edition.name, card
            ):
                return web.Response(body=body, content_type="image/jpeg")
        raise web.HTTPNotFound()
