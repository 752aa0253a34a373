"""Takes in the picture and sound that paired phones send."""

from collections.abc import Callable

from aiohttp import web

from referee.devices.clock import now
from referee.devices.phones import Phones
from referee.devices.phones.batch import BadBatch, read_batch
from referee.limits import MOST_BATCH_BYTES, MOST_PHONE_BYTES_A_SECOND
from referee.web.rate_limit import RateLimit
from referee.web.requests import Refusal

ADDRESS = "/api/phone/send"


class PhoneStream:
    """`phone_of` names the paired phone that has sent a request."""

    def __init__(self, phones: Phones, phone_of: Callable[[web.Request], str | None]) -> None:
        self._phones, self._phone_of = phones, phone_of
        self._rate_limit = RateLimit(most=MOST_PHONE_BYTES_A_SECOND, unit="bytes")

    def routes(self) -> list[web.RouteDef]:
        return [web.post(ADDRESS, self._send)]

    async def _send(self, request: web.Request) -> web.Response:
        began = now()  # The body may take much longer to come than its first byte.
        if (phone := self._phone_of(request)) is None:
            raise web.HTTPForbidden(text="Only a paired phone may send picture or sound.")
        size = min(request.content_length or MOST_BATCH_BYTES, MOST_BATCH_BYTES)
        self._rate_limit.admit(phone, size)
        body = await request.clone(client_max_size=MOST_BATCH_BYTES).read()
        try:
            batch = read_batch(body)
        except BadBatch as error:
            raise Refusal("bad_input", f"The phone's request cannot be read: {error}.") from None
        wanted = self._phones.link(phone).receive(batch, began, now())
        return web.json_response({**wanted, "replied": now()})
