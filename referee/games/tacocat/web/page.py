"""Serves Taco Cat's page, with its view, its actions and its pictures."""

from aiohttp import web

from models import CARD_READER, POSE, WHISPER_BASE, Model
from referee.games.tacocat.live.honours import shares_of
from referee.games.tacocat.live.session import TacoCatSession
from referee.games.tacocat.web.actions import act
from referee.games.tacocat.web.view import view_of
from referee.web.server import Page
from referee.web.session_view import Json


class TacoCatPage(Page[TacoCatSession]):
    session_type, actions = TacoCatSession, act
    shares_of = staticmethod(shares_of)

    def routes(self) -> list[web.RouteDef]:
        return [
            self._media_route("/api/call/*.jpg", "image/jpeg", self._picture),
            self._media_route("/api/taught/*.jpg", "image/jpeg", self._taught),
        ]

    def view_of(self, session: TacoCatSession, request: web.Request, is_host: bool) -> Json:
        return view_of(session, is_host)

    @staticmethod
    def models_of(session: TacoCatSession) -> list[Model]:
        """The practice round comes first, and needs only the card reader."""
        seeing = [CARD_READER, POSE] if session.devices.cameras else []
        return seeing + ([WHISPER_BASE] if session.devices.microphones else [])

    def _picture(self, number: int) -> bytes | None:
        game = self._session.game
        return game.board.pictures.get(number) if game else None

    def _taught(self, number: int) -> bytes | None:
        edition, taught = self._session.draft.edition, self._session.taught_cards
        cards = edition.labels[number:]
        return taught.thumbnail(edition.name, cards[0]) if cards else None
