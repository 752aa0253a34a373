"""Carries a stand-in phone's requests, each way with a delay: in no time at all, or over HTTPS."""

import asyncio
import heapq
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import aiohttp
from yarl import URL

from bench.phone_link.stand_in import MOST_IN_FLIGHT, SENDS_EVERY_S, StandInPhone
from referee.devices.clock import now
from referee.devices.phones.batch import read_batch
from referee.devices.phones.link import PhoneLink
from referee.web.phone_stream import ADDRESS

_LEAST_DELAY_S = 0.002


@dataclass
class Network:
    """It carries nothing between the two times of each of its `dropouts`."""

    jitter_s: float = 0.0
    dropouts: Sequence[tuple[float, float]] = ()
    chance: random.Random = field(default_factory=lambda: random.Random(0))

    def delay(self) -> float:
        return _LEAST_DELAY_S + self.chance.uniform(0, self.jitter_s)

    def is_down(self, t: float) -> bool:
        return any(since <= t < until for since, until in self.dropouts)


def carried(
    phone: StandInPhone, link: PhoneLink, network: Network, start: float, end: float
) -> Iterator[float]:
    """Yields the time after each arrival. The referee's clock is the film's here."""
    numbers, in_flight = count(), 0
    due: list[tuple[float, int, str, Any]] = [(start, next(numbers), "send", None)]
    while due:
        t, _, step, what = heapq.heappop(due)
        if step == "send" and t < end:
            heapq.heappush(due, (t + SENDS_EVERY_S, next(numbers), "send", None))
            if network.is_down(t):
                phone.request(t)
                phone.failed()
            elif in_flight < MOST_IN_FLIGHT:
                in_flight += 1
                heapq.heappush(due, (t + network.delay(), next(numbers), "come", phone.request(t)))
        elif step == "come":
            link.receive(read_batch(what), t, t)
            heapq.heappush(due, (t + network.delay(), next(numbers), "answer", t))
            yield t
        elif step == "answer":
            in_flight -= 1
            phone.answered(what, t)


async def send(phone: StandInPhone, invitation: str, network: Network, zero: float) -> None:
    """Pairs, and sends all that the phone has. The film's 0 s is at `zero` on the real clock."""

    async def post(body: bytes) -> None:
        await asyncio.sleep(network.delay())
        async with client.post(URL(invitation).with_path(ADDRESS), data=body) as answer:
            replied = (await answer.json())["replied"]
        await asyncio.sleep(network.delay())
        phone.answered(replied, now() - zero)

    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=False),  # The browser's warning has been accepted.
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        raise_for_status=True,
    ) as client:
        (await client.get(invitation)).close()
        in_flight: set[asyncio.Task[None]] = set()
        while not phone.is_done:
            await asyncio.sleep(SENDS_EVERY_S)
            for task in [each for each in in_flight if each.done()]:
                in_flight.remove(task)
                task.result()
            if network.is_down(t := now() - zero):
                phone.request(t)
                phone.failed()
            elif len(in_flight) < MOST_IN_FLIGHT:
                in_flight.add(asyncio.create_task(post(phone.request(t))))
        await asyncio.gather(*in_flight)
