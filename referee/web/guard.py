"""Lets in this computer's own browser, and over HTTPS the phones that are paired."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from referee.devices.phones import Phones
from referee.limits import MOST_NETWORK_REQUESTS_A_SECOND
from referee.storage.settings import Settings
from referee.web.phones.pairing import ChangeSettings, Pairing
from referee.web.phones.routes import PairingRoutes
from referee.web.rate_limit import RateLimit

LOOPBACK = "127.0.0.1"
_OWN_NAMES = (LOOPBACK, "localhost")
_USUAL_PORTS = {"http": 80, "https": 443}
_POLICY = (
    "default-src 'self'; img-src 'self' blob:; media-src 'self' blob: mediastream:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """`port` is that of this computer's own page."""

    def __init__(self, port: int, pairing: Pairing) -> None:
        self.port, self.pairing = port, pairing
        self._rate_limit = RateLimit(most=MOST_NETWORK_REQUESTS_A_SECOND)

    @property
    def invitation(self) -> str | None:
        return self.pairing.invitation()

    def attach(
        self, phones: Phones, settings: Callable[[], Settings], change_settings: ChangeSettings
    ) -> None:
        """A withdrawal calls `change_settings` on a thread of its own, even during a game."""
        self.pairing.attach(phones, settings, change_settings)

    def is_host(self, request: web.Request) -> bool:
        """It goes by the address that was dialled, since a caller can send any Host header."""
        own_end = request.get_extra_info("sockname")
        return bool(own_end) and own_end[0] == LOOPBACK

    def phone_of(self, request: web.Request) -> str | None:
        """Returns the id of the paired phone that asks."""
        phone = None if self.is_host(request) else self.pairing.phone_of(request)
        return phone.id if phone else None

    def admits(self, request: web.Request) -> bool:
        """A request that stays open asks this again and again, since a phone may be withdrawn."""
        return self.is_host(request) or self.phone_of(request) is not None

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route(method, path, partial(self._for_the_host, handler))
            for method, path, handler in PairingRoutes(self.pairing).handlers()
        ]

    def view_for(self, request: web.Request) -> dict[str, Any]:
        """A phone learns nothing of the others, and no code."""
        pairing, network, settings = self.pairing, self.pairing.network, self.pairing.settings()
        if not self.is_host(request):
            phone = pairing.phone_of(request)
            return {"phone": phone and pairing.view_of(phone, settings)}
        listener = network.listener
        return {
            "invitation": self.invitation,
            "pairing": {
                "is_open": listener is not None,
                "address": listener and listener.address,
                "port": listener and listener.port,
                "networks": network.addresses,
                "phones": [pairing.view_of(phone, settings) for phone in pairing.pairings.phones],
            },
        }

    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if self.is_host(request):
            _require_own_site(request, "http", [f"{name}:{self.port}" for name in _OWN_NAMES])
        else:
            self._rate_limit.admit(request.remote)
            if not (origin := self.pairing.network.origin):
                # A phone would take a refusal for its withdrawal, and let go of its camera.
                raise web.HTTPServiceUnavailable(text="The referee is closing the network.")
            _require_own_site(request, "https", [origin.removeprefix("https://")])
            await self.pairing.admit(request)
        return await handler(request)

    async def _for_the_host(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        if not self.is_host(request):
            raise web.HTTPForbidden(text="Phones are paired on the referee's own computer.")
        return await handler(request)


def _require_own_site(request: web.Request, scheme: str, hosts: list[str]) -> None:
    host = request.headers.get("Host", "").lower()
    if (host if ":" in host else f"{host}:{_USUAL_PORTS[scheme]}") not in hosts:
        raise web.HTTPForbidden(text="This is not the referee's address.")
    if request.headers.get("Origin", f"{scheme}://{host}").lower() != f"{scheme}://{host}":
        raise web.HTTPForbidden(text="Other sites may not use the referee.")


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    """An answer may bring a stricter policy of its own."""
    response.headers.update(_HEADERS)
    response.headers.setdefault("Content-Security-Policy", _POLICY)
