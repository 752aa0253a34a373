"""Opens the ports, and serves a site on them from a thread of its own."""

import asyncio
import errno
import ipaddress
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from aiohttp import web

from referee import console
from referee.errors import BadInput
from referee.storage.pairings import Pairings
from referee.storage.user_data import UserData
from referee.web.guard import LOOPBACK, Guard
from referee.web.phones.home_network import HomeNetwork
from referee.web.phones.pairing import Pairing
from referee.web.site import Site

USUAL_PORT = 8642


class Sockets:
    """The sockets are opened before anything else, so that a port in use is found at once."""

    def __init__(self, port: int | None, lan: str | None) -> None:
        if lan is not None:
            _check_lan(lan)
        self.own, self.is_lan_given = _listen(port), lan is not None
        own_port, user_data = self.own.getsockname()[1], UserData(console.warn)
        pairings = Pairings(user_data.file("phones/pairings.toml"))
        self._network = HomeNetwork(pairings, user_data, console.warn, own_port, bool(port))
        self.guard = Guard(own_port, Pairing(pairings, self._network, user_data.settings_file))
        self.address = f"http://{LOOPBACK}:{own_port}/"
        try:
            if lan:
                self._network.open_for_this_run(lan)
        except OSError as error:
            self.close()
            if error.errno == errno.EADDRNOTAVAIL:
                raise BadInput(f"--lan {lan}", "this computer has no such address.") from None
            raise _unusable(own_port, error) from None

    def close(self) -> None:
        self.own.close()
        if self._network.listener:
            self._network.listener.socket.close()


def _check_lan(lan: str) -> None:
    with suppress(ValueError):
        if ipaddress.IPv4Address(lan).is_private and lan not in ("0.0.0.0", LOOPBACK):
            return
    raise BadInput(f"--lan {lan}", "give this computer's address at home, such as 192.168.1.20.")


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except (OSError, OverflowError) as error:
        raise _unusable(port or 0, error) from None


def _unusable(port: int, error: Exception) -> BadInput:
    code = getattr(error, "errno", None)
    cause = os.strerror(code) if code else "ports run from 0 to 65535"
    # Windows has no words for it.
    cause = "it is in use" if code == errno.EADDRINUSE else cause
    return BadInput(f"--port {port}", f"it cannot be used ({cause}). Give another.")


@contextmanager
def serving(page: Site, sockets: Sockets) -> Iterator[None]:
    async def listen() -> None:
        await runner.setup()
        assert runner.server
        await web.SockSite(runner, sockets.own).start()
        await pairing.start(runner.server)

    async def stop() -> None:
        await pairing.stop()
        await runner.cleanup()

    # An access log would hold the codes.
    runner = web.AppRunner(page.application(), access_log=None, shutdown_timeout=1)
    pairing = sockets.guard.pairing
    with closing(asyncio.new_event_loop()) as loop:
        thread = threading.Thread(target=loop.run_forever, name="page", daemon=True)
        thread.start()
        try:
            asyncio.run_coroutine_threadsafe(listen(), loop).result()
            yield
        finally:
            asyncio.run_coroutine_threadsafe(stop(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
