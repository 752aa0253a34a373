"""Opens the ports, and serves a site on them from a thread of its own."""

import asyncio
import errno
import ipaddress
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from aiohttp import web

from referee.errors import BadInput
from referee.web.guard import LOOPBACK, Guard
from referee.web.site import Site

USUAL_PORT = 8642


class Sockets:
    """The sockets are opened before anything else, so that a port in use is found at once."""

    def __init__(self, port: int | None, lan: str | None) -> None:
        if lan is not None:
            _check_lan(lan)
        try:
            self.sockets = _listen(USUAL_PORT if port is None else port, lan)
        except BadInput:
            if port is not None:
                raise
            self.sockets = _listen(0, lan)
        self.guard = Guard(self.sockets[0].getsockname()[1], lan)
        self.address = f"http://{LOOPBACK}:{self.guard.port}/"

    def close(self) -> None:
        for each in self.sockets:
            each.close()


def _check_lan(lan: str) -> None:
    with suppress(ValueError):
        if ipaddress.IPv4Address(lan).is_private and lan not in ("0.0.0.0", LOOPBACK):
            return
    raise BadInput(f"--lan {lan}", "give this computer's address at home, such as 192.168.1.20.")


def _listen(port: int, lan: str | None) -> list[socket.socket]:
    with ExitStack() as opened:
        try:
            sockets = [opened.enter_context(socket.create_server((LOOPBACK, port)))]
            if lan:
                sockets.append(socket.create_server((lan, sockets[0].getsockname()[1])))
        except (OSError, OverflowError) as error:
            code = getattr(error, "errno", None)
            if code == errno.EADDRNOTAVAIL:
                raise BadInput(f"--lan {lan}", "this computer has no such address.") from None
            cause = os.strerror(code) if code else "ports run from 0 to 65535"
            # Windows has no words for it.
            cause = "it is in use" if code == errno.EADDRINUSE else cause
            raise BadInput(
                f"--port {port}", f"it cannot be used ({cause}). Give another."
            ) from None
        opened.pop_all()
        return sockets


@contextmanager
def serving(page: Site, sockets: Sockets) -> Iterator[None]:
    async def listen() -> None:
        await runner.setup()
        for each in sockets.sockets:
            await web.SockSite(runner, each).start()

    # An access log would hold the key.
    runner = web.AppRunner(page.application(), access_log=None, shutdown_timeout=1)
    with closing(asyncio.new_event_loop()) as loop:
        thread = threading.Thread(target=loop.run_forever, name="page", daemon=True)
        thread.start()
        try:
            asyncio.run_coroutine_threadsafe(listen(), loop).result()
            yield
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
