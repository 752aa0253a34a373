"""Takes the encrypted connections from the home network, within limits, and can cut them."""

import asyncio
import socket
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from referee.limits import MOST_CONNECTIONS, MOST_CONNECTIONS_A_DEVICE

_HANDSHAKE_S = 10.0
_STRANGERS_STAY_S = 10.0
_STALE_S = 60.0
_ACCEPT_AGAIN_S = 0.1


@dataclass
class _Connection:
    device: str
    transport: asyncio.BaseTransport | None = None
    phone_id: str | None = None
    used_at: float = field(default_factory=time.monotonic)


class Listener:
    """A connection counts from before its handshake, which aiohttp's own listener cannot see."""

    def __init__(self, listening: socket.socket, context: ssl.SSLContext) -> None:
        self.address: str = listening.getsockname()[0]
        self.port: int = listening.getsockname()[1]
        self.socket, self._context = listening, context
        self._connections: dict[socket.socket, _Connection] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, make_protocol: Callable[[], asyncio.Protocol]) -> None:
        self.socket.setblocking(False)
        self._tasks.add(asyncio.create_task(self._accept(make_protocol)))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.socket.close()
        for line, connection in self._connections.items():
            if connection.transport:
                _abort(connection)
            else:
                line.close()

    def note_phone(self, transport: asyncio.BaseTransport | None, phone_id: str) -> None:
        for connection in self._connections.values():
            if connection.transport is transport:
                connection.phone_id, connection.used_at = phone_id, time.monotonic()

    def cut_all_but(self, phone_ids: set[str]) -> None:
        """Ends whatever any other phone has open, without sending what waits to be sent."""
        for connection in self._connections.values():
            if connection.phone_id and connection.phone_id not in phone_ids:
                _abort(connection)

    async def _accept(self, make_protocol: Callable[[], asyncio.Protocol]) -> None:
        while True:
            try:
                line, (device, _) = await asyncio.get_running_loop().sock_accept(self.socket)
            except OSError:  # The caller has hung up already, or the system is short of files.
                await asyncio.sleep(_ACCEPT_AGAIN_S)
                continue
            if self._make_room_for(device):
                self._connections[line] = _Connection(device)
                task = asyncio.create_task(self._serve(line, make_protocol))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            else:
                line.close()
            await asyncio.sleep(0)  # A flood of callers must not hold up the page.

    def _make_room_for(self, device: str) -> bool:
        """A phone that loses the Wi-Fi leaves its connections open, so the stalest gives way."""
        self._connections = {s: each for s, each in self._connections.items() if s.fileno() >= 0}
        everyone = self._connections.values()
        if len(own := [c for c in everyone if c.device == device]) >= MOST_CONNECTIONS_A_DEVICE:
            spare = [each for each in own if each.transport]
        elif len(everyone) >= MOST_CONNECTIONS:
            spare = [each for each in everyone if time.monotonic() - each.used_at > _STALE_S]
        else:
            return True
        if spare:
            _abort(min(spare, key=lambda each: each.used_at))
        return bool(spare)

    async def _serve(self, line: socket.socket, make: Callable[[], asyncio.Protocol]) -> None:
        connection = self._connections[line]
        # A browser breaks off the handshake each time that it shows its warning.
        with suppress(OSError):
            connection.transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
                make, line, ssl=self._context, ssl_handshake_timeout=_HANDSHAKE_S
            )
            await asyncio.sleep(_STRANGERS_STAY_S)
            if connection.phone_id is None:
                _abort(connection)


def _abort(connection: _Connection) -> None:
    if isinstance(connection.transport, asyncio.WriteTransport):
        connection.transport.abort()
