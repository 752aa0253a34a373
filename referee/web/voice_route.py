"""The page on this computer says here what its voice is doing. It does so at once, out of turn."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from aiohttp import web

from referee.live.announcer import Announcer
from referee.web.guard import Guard
from referee.web.requests import Refusal
from referee.web.site import asked_in


def voice_route(guard: Guard, announcer: Callable[[], Announcer]) -> web.RouteDef:
    async def answer(request: web.Request) -> web.Response:
        if not guard.is_host(request):
            raise web.HTTPForbidden(text="Only the referee's own computer speaks.")
        asked = await asked_in(request)
        return web.json_response(_take(announcer(), asked.get("step"), str(asked.get("id"))))

    return web.post("/api/voice", answer)


def _take(announcer: Announcer, step: object, offer_id: str) -> dict[str, Any]:
    match step:
        case "ready" | "gone":
            announcer.has_voice = step == "ready"
        case "begin":
            if granted := announcer.begin(offer_id):
                return {"phrases": [*map(asdict, granted[0])], "seconds": granted[1]}
        case "sound":
            announcer.note_sound(offer_id)
        case "end":
            announcer.end(offer_id)
        case _:
            raise Refusal("unknown", 'Give a "step": ready, gone, begin, sound or end.')
    return {}
