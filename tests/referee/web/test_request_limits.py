"""The page's server keeps to its limits, and goes on serving."""

import asyncio
import json
from contextlib import closing

import aiohttp
import pytest

from referee.web import rate_limit, site
from referee.web.sockets import Sockets, serving
from tests.referee.live.running import fetch
from tests.referee.live.toys import room
from tests.referee.web.sites import site_of

__all__ = ["room"]

LOOK = b'{"do": "stop_practice"}'


@pytest.fixture
def address(room, monkeypatch):
    monkeypatch.setattr(site, "RateLimit", lambda: rate_limit.RateLimit(clock=lambda: 0))
    with (
        room.open(),
        closing(Sockets(0, None)) as sockets,
        serving(site_of(room.session, sockets.guard), sockets),
    ):
        yield sockets.address


def test_an_outsize_request_is_refused(address):
    for body, status, cause in (
        (json.dumps({"do": "table", "names": ["a" * 17_000, "b"]}), 413, "16384"),
        ('{"do": "table", "names": ' + "[" * 40 + "]" * 40 + "}", 400, "over 32 levels"),
        ("[" * 16_000, 400, "Send an object"),
        ('{"do": "table", "deal": 99999999999999999999}', 400, "too large"),
        ('{"do": "settings", "microphone": "\\ud83d"}', 400, "half of a character"),
    ):
        answer = fetch(f"{address}api/act", body.encode())
        assert (answer[0], cause in answer[1].decode()) == (status, True)
    assert fetch(f"{address}api/act", LOOK)[0] == 200


def test_a_flood_is_refused_and_the_view_is_still_served(address):
    assert [fetch(f"{address}api/act", LOOK)[0] for _ in range(101)] == [200] * 100 + [400]
    assert fetch(f"{address}api/view")[0] == 200


def test_an_outsize_message_ends_its_connection(address):
    async def send():
        async with aiohttp.ClientSession() as session:
            link = await session.ws_connect(f"{address}api/live")
            await link.send_str("a" * 17_000)
            async for _ in link:
                pass
            return link.close_code

    assert asyncio.run(asyncio.wait_for(send(), 60)) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
