"""Opens the home network to phones when the user asks, and closes it again."""

import asyncio
import errno
import math
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from referee.errors import Warn
from referee.storage.pairings import Pairings, Place
from referee.storage.user_data import UserData
from referee.web import lan
from referee.web.phones.certificate import tls_context
from referee.web.phones.listener import Listener
from referee.web.phones.router import router_of
from referee.web.requests import Refusal

_ROUTER_EVERY_S = 15.0  # Outside Linux, each look runs a program.


class HomeNetwork:
    """`port` is the page's own. If it `is_fixed` by the user, the phones get no other."""

    def __init__(
        self, pairings: Pairings, user_data: UserData, warn: Warn, port: int, is_fixed: bool
    ) -> None:
        self._pairings, self._user_data, self._warn = pairings, user_data, warn
        self._port, self._is_fixed = port, is_fixed
        self.listener: Listener | None = None
        self.addresses: list[str] = []
        self._wanted: Place | None = None
        self._make_protocol: Callable[[], asyncio.Protocol]
        self._lock = asyncio.Lock()
        self._router, self._router_seen_at = "", -math.inf

    @property
    def origin(self) -> str | None:
        listener = self.listener
        return f"https://{listener.address}:{listener.port}" if listener else None

    def open_for_this_run(self, address: str) -> None:
        """This comes before `start`. Raises OSError."""
        self.listener = self._listen(address, self._ports_for(address))
        place, kept = _place_of(self.listener), self._pairings.place
        self._wanted = place
        if place != replace(kept, is_asked=False):
            self._pairings.keep_place(place)

    def start(self, make_protocol: Callable[[], asyncio.Protocol], is_still_used: bool) -> None:
        """What the user asked for before the restart stands, if some phone `is_still_used`."""
        self._make_protocol, kept = make_protocol, self._pairings.place
        if self.listener:
            self.listener.start(make_protocol)
        elif kept.is_asked and is_still_used and kept.port in self._ports_for(kept.address):
            self._wanted = kept

    async def open_as_asked(self, address: str | None) -> None:
        """With no address it stays where it is, or takes the likeliest network. Raises Refusal."""
        async with self._lock:
            self.addresses = await asyncio.to_thread(lan.lan_addresses)
            listener = self.listener
            if listener is None or address not in (None, listener.address):
                listener = await asyncio.to_thread(self._listen_as_asked, address)
                await self._use(listener)
            self._wanted = await asyncio.to_thread(_place_of, listener)
            self._router_seen_at = -math.inf
            await asyncio.to_thread(self._pairings.keep_place, replace(self._wanted, is_asked=True))

    async def close(self) -> None:
        """It then stays closed at the next start too."""
        await self.stop()
        closed = replace(self._pairings.place, is_asked=False)
        await asyncio.to_thread(self._pairings.keep_place, closed)

    async def stop(self) -> None:
        async with self._lock:
            self._wanted = None
            await self._use(None)

    async def follow(self) -> None:
        """It is open while this computer is on the wanted network, and on no other."""
        async with self._lock:
            if (wanted := self._wanted) is None:
                return
            if not await asyncio.to_thread(self._is_at, wanted):
                await self._use(None)
            elif self.listener is None:
                with suppress(OSError, OverflowError):  # Another referee may have the port.
                    await self._use(
                        await asyncio.to_thread(self._listen, wanted.address, [wanted.port])
                    )

    def _is_at(self, place: Place) -> bool:
        """The system forgets a quiet router. That ends no game, but it opens nothing either."""
        if not lan.is_connected(place.address):
            self._router_seen_at = -math.inf
            return False
        if abs(time.time() - self._router_seen_at) > _ROUTER_EVERY_S:
            self._router, self._router_seen_at = _router_at(place.address), time.time()
        is_unknown = not (self._router and place.router)
        return self._router == place.router or (is_unknown and self.listener is not None)

    async def _use(self, listener: Listener | None) -> None:
        earlier, self.listener = self.listener, listener
        if listener:
            listener.start(self._make_protocol)
        if earlier:
            await earlier.stop()

    def _listen_as_asked(self, address: str | None) -> Listener:
        last = self._pairings.place.address
        address = address or (last if last in self.addresses else next(iter(self.addresses), None))
        if address is None or address not in self.addresses:
            raise Refusal("no_network", "This computer is not on that network. Join the Wi-Fi.")
        try:
            return self._listen(address, self._ports_for(address))
        except OSError as error:
            code = "port_taken" if error.errno == errno.EADDRINUSE else "network_refused"
            raise Refusal(code, f"The home network cannot be opened: {error}") from None

    def _ports_for(self, address: str) -> list[int]:
        """Phones that are paired already look for the referee where it last was."""
        kept = self._pairings.place
        if self._is_fixed:
            return [self._port]
        is_known = kept.address == address and self._pairings.phones
        return [kept.port, self._port, 0] if is_known else [self._port, 0]

    def _listen(self, address: str, ports: list[int]) -> Listener:
        listening = _first_free(address, ports)
        try:
            return Listener(listening, tls_context(self._user_data, address, self._warn))
        except OSError:
            listening.close()
            raise


def _first_free(address: str, ports: list[int]) -> socket.socket:
    for port in ports[:-1]:
        with suppress(OSError, OverflowError):
            return socket.create_server((address, port))
    return socket.create_server((address, ports[-1]))


def _place_of(listener: Listener) -> Place:
    return Place(listener.address, listener.port, _router_at(listener.address))


def _router_at(address: str) -> str:
    network = lan.network_at(address)
    return router_of(network) if network else ""
