"""Takes in the picture and sound that paired phones send."""

import time
from collections import Counter
from collections.abc import Callable

from aiohttp import web

from referee.devices.clock import now
from referee.devices.phones import Phones
from referee.devices.phones.batch import MOST_BATCH_BYTES, BadBatch, read_batch
from referee.web.requests import Refusal

ADDRESS = "/api/phone/send"
# A phone sends about 30 requests a second, with 1 MB of video or 5 MB of JPEG pictures.
_MOST_REQUESTS_A_SECOND, _MOST_BYTES_A_SECOND = 120, 12_000_000


class PhoneStream:
    """`phone_of` names the paired phone that has sent a request."""

    def __init__(self, phones: Phones, phone_of: Callable[[web.Request], str | None]) -> None:
        self._phones, self._phone_of = phones, phone_of
        self._second, self._requests, self._bytes = 0, Counter[str](), Counter[str]()

    def routes(self) -> list[web.RouteDef]:
        return [web.post(ADDRESS, self._send)]

    async def _send(self, request: web.Request) -> web.Response:
        began = now()  # The body may take much longer to come than its first byte.
        if (phone := self._phone_of(request)) is None:
            raise web.HTTPForbidden(text="Only a paired phone may send picture or sound.")
        self._admit(phone, request.content_length or MOST_BATCH_BYTES)
        body = await request.clone(client_max_size=MOST_BATCH_BYTES).read()
        try:
            batch = read_batch(body)
        except BadBatch as error:
            raise Refusal("bad_input", f"The phone's request cannot be read: {error}.") from None
        wanted = self._phones.link(phone).receive(batch, began, now())
        return web.json_response({**wanted, "replied": now()})

    def _admit(self, phone: str, size: int) -> None:
        if (second := int(time.monotonic())) != self._second:
            self._second, self._requests, self._bytes = second, Counter(), Counter()
        self._requests[phone] += 1
        self._bytes[phone] += min(size, MOST_BATCH_BYTES)
        is_too_much = self._bytes[phone] > _MOST_BYTES_A_SECOND
        if is_too_much or self._requests[phone] > _MOST_REQUESTS_A_SECOND:
            raise web.HTTPTooManyRequests(text="This phone sends more than a camera needs.")
