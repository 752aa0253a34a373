"""Lets in this computer's own browser, and with `--lan` the phones that have the key."""

import hmac
import secrets
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.typedefs import Handler

LOOPBACK = "127.0.0.1"
_OWN_NAMES = (LOOPBACK, "localhost")
_KEY_BYTES = 24
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class Guard:
    """`lan` is this computer's address on the local network, if phones are let in."""

    port: int
    lan: str | None = None
    key: str = field(default_factory=lambda: secrets.token_urlsafe(_KEY_BYTES))

    @property
    def invitation(self) -> str | None:
        return self.lan and f"http://{self.lan}:{self.port}/?key={self.key}"

    def is_host(self, request: web.Request) -> bool:
        """It goes by the address that was dialled, since a caller can send any Host header."""
        own_end = request.get_extra_info("sockname")
        return bool(own_end) and own_end[0] == LOOPBACK

    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        is_host, host = self.is_host(request), request.headers.get("Host", "").lower()
        names = _OWN_NAMES if is_host else (self.lan,)
        if (host if ":" in host else f"{host}:80") not in (f"{name}:{self.port}" for name in names):
            raise web.HTTPForbidden(text="This is not the referee's address.")
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            raise web.HTTPForbidden(text="Other sites may not use the referee.")
        cookie = f"key-{self.port}"
        if not is_host and not self._is_key(request.cookies.get(cookie)):
            if not self._is_key(request.query.get("key")):
                raise web.HTTPForbidden(text="Scan the code on the referee's screen.")
            admitted = web.HTTPFound("/")  # This takes the key out of the address bar.
            admitted.set_cookie(cookie, self.key, httponly=True, samesite="Lax")
            raise admitted
        return await handler(request)

    def _is_key(self, offered: str | None) -> bool:
        return hmac.compare_digest((offered or "").encode(errors="replace"), self.key.encode())


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
