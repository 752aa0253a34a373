"""Serves the dialog *Use a phone*. The guard lets only this computer's own browser at these."""

import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from referee.web.phones.pairing import Pairing
from referee.web.requests import Refusal


class PairingRoutes:
    """A change answers with nothing, and shows in the next view."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing

    def handlers(self) -> list[tuple[str, str, Handler]]:
        return [
            ("GET", "/api/invitation.svg", self._invitation),
            ("POST", "/api/pairing/open", self._open),
            ("POST", "/api/pairing/close", self._close),
            ("POST", "/api/pairing/withdraw", self._withdraw),
        ]

    async def _invitation(self, _: web.Request) -> web.Response:
        if not (invitation := self._pairing.invitation()):
            raise web.HTTPNotFound()
        drawing = segno.make(invitation).svg_inline(light="white", omitsize=True)
        whole = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        return web.Response(text=whole, content_type="image/svg+xml")

    async def _open(self, request: web.Request) -> web.Response:
        await self._pairing.network.open_as_asked(request.query.get("address"))
        return web.json_response({})

    async def _close(self, _: web.Request) -> web.Response:
        await self._pairing.network.close()
        self._pairing.codes.cancel_all()
        return self._once_saved()

    async def _withdraw(self, request: web.Request) -> web.Response:
        phone_id = request.query.get("id", "")
        if all(phone.id != phone_id for phone in self._pairing.pairings.phones):
            raise Refusal("no_such_phone", 'Give the "id" of a paired phone.')
        await self._pairing.withdraw(phone_id)
        return self._once_saved()

    def _once_saved(self) -> web.Response:
        if not self._pairing.pairings.is_saved:
            problem = "That holds only until the referee stops, since it cannot be saved."
            raise Refusal("pairing_unsaved", problem)
        return web.json_response({})
