"""Serves Taboo's page. A request may name its `role`, and is otherwise the scoreboard's."""

from aiohttp import web

from audio.samples import as_wav
from models import CARD_READER, POSE, VOICE_FINDER, VOICE_PRINTER, WHISPER_BASE, Model
from referee.games.taboo.decks import MOST_BYTES
from referee.games.taboo.live.draft import PRINTED
from referee.games.taboo.live.honours import shares_of
from referee.games.taboo.live.session import TabooSession
from referee.games.taboo.web.actions import act, take_deck
from referee.games.taboo.web.view import ROLES, SCOREBOARD, sees_words, view_of
from referee.web.requests import Refusal
from referee.web.server import Page
from referee.web.session_view import Json


class TabooPage(Page[TabooSession]):
    session_type, actions = TabooSession, act
    shares_of = staticmethod(shares_of)

    def routes(self) -> list[web.RouteDef]:
        return [
            self._media_route("/api/heard/*.wav", "audio/wav", self._heard),
            web.post("/api/deck", self._deck),
        ]

    def view_of(self, session: TabooSession, request: web.Request, is_host: bool) -> Json:
        return view_of(session, is_host, _role_of(request))

    @staticmethod
    def models_of(session: TabooSession) -> list[Model]:
        devices = session.devices
        return [
            *([CARD_READER] if session.draft.cards == PRINTED else []),
            *([POSE] if devices.cameras else []),
            *([VOICE_FINDER, VOICE_PRINTER, WHISPER_BASE] if devices.microphones else []),
        ]

    def require_replay(self, request: web.Request) -> None:
        game = self._session.game
        if game and not game.is_over and not sees_words(game, _role_of(request)):
            raise Refusal("guessing", "The scoreboard gets no replay until the turn is over.")

    def _heard(self, number: int) -> bytes | None:
        clip = game.board.clip(number) if (game := self._session.game) else None
        return None if clip is None else as_wav(clip)

    async def _deck(self, request: web.Request) -> web.Response:
        """The body is the file. Just enough of one that is too large is read to refuse it."""
        self._front.require_host(request)
        data, name = bytearray(), request.query.get("name") or "deck"
        while len(data) <= MOST_BYTES and (piece := await request.content.readany()):
            data += piece
        return await self._front.answer(
            request, lambda: take_deck(self._session, bytes(data), name)
        )


def _role_of(request: web.Request) -> str:
    role = request.query.get("role", SCOREBOARD)
    return role if role in ROLES else SCOREBOARD
