"""Serves the addresses under /api/replay/. Each request names its `recording`."""

import asyncio
import json
import struct
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from aiohttp import web

from audio.samples import as_wav, loud_enough
from engine.ledger import Call
from referee.errors import BadInput
from referee.media.jpeg import jpeg
from referee.review.disputes import verdicts
from referee.review.replay.poses import figure_of, poses_of
from referee.review.replay.scene import scene_of, summary_of
from referee.storage.entry import size_and_time
from referee.storage.game_files import TABLE_FILE
from referee.web.replay.open_recordings import OpenRecordings
from referee.web.replay.subprocesses import run_command
from referee.web.requests import Refusal
from referee.web.session_view import Json
from referee.web.site import asked_in, number_in
from vision.frame import Frame

_SIDE_PX = 1920  # This leaves the pile of a 4K picture sharp when it is zoomed on.
_LONGEST_S = 15.0
_EXPORTS = {"png": "image/png", "mp4": "video/mp4"}
_FRAME_HEAD = struct.Struct(">dI")

_Handler = Callable[[web.Request, Path], Awaitable[web.StreamResponse]]


class Replay:
    """`admit` raises for a screen that may not see the recordings."""

    def __init__(self, recordings: OpenRecordings, admit: Callable[[web.Request], None]) -> None:
        self._recordings, self._admit = recordings, admit

    def routes(self) -> list[web.RouteDef]:
        return [
            self._route("GET", "calls", self._calls),
            self._route("GET", "scene", self._scene),
            self._route("GET", "frames", self._frames),
            self._route("GET", "sound.wav", self._sound),
            self._route("GET", "pose", self._pose),
            self._route("POST", "verdict", self._verdict),
            self._route("GET", "export.{format:png|mp4}", self._export),
            self._route("POST", "test", self._test),
        ]

    def _route(self, method: str, name: str, handler: _Handler) -> web.RouteDef:
        async def admitted(request: web.Request) -> web.StreamResponse:
            self._admit(request)
            return await handler(request, self._recordings.find(request.query.get("recording", "")))

        return web.route(method, f"/api/replay/{name}", admitted)

    def _call(self, request: web.Request, folder: Path) -> Call:
        return self._recordings.calls(folder).find(int(number_in(request, "call")))

    def _account(self, folder: Path, facts: Json) -> Json:
        recordings = self._recordings
        marked_at, calls = size_and_time(folder / TABLE_FILE)[1], recordings.calls(folder)
        counts = facts.get("cards", facts.get("score"))
        return {
            "game": calls.game.name,
            "marked_at": marked_at / 1e9,
            "is_live": recordings.game_in(folder) is not None,
            "calls": [summary_of(call) for call in calls.all],
            "teams": list(getattr(calls.game.table.setup, "teams", ())),
            "counts": counts and list(counts.items()),
            "pile": facts.get("pile"),
            "in_play": facts.get("in_play"),
            "winner": next((call.stands for call in calls.all if call.is_win), None),
        }

    async def _calls(self, request: web.Request, folder: Path) -> web.Response:
        """A `brief` answer has no counts, which take a second in a long game."""

        def account() -> Json:
            figures = {} if "brief" in request.query else self._recordings.figures(folder)
            return self._account(folder, figures)

        return await _json(account)

    async def _scene(self, request: web.Request, folder: Path) -> web.Response:
        def scene() -> Json:
            call = self._call(request, folder)
            cameras = self._recordings.calls(folder).table_at(call).cameras
            return scene_of(call, cameras, self._recordings.footage(folder))

        return await _json(scene)

    async def _frames(self, request: web.Request, folder: Path) -> web.StreamResponse:
        """Sends each frame as its time, its length and its JPEG, as soon as it is decoded."""
        footage = await asyncio.to_thread(self._recordings.footage, folder)
        frames = footage.frames(int(number_in(request, "camera")), *_span(request))
        piece = await asyncio.to_thread(_packed_next, frames)
        response = web.StreamResponse(headers={"Content-Type": "application/octet-stream"})
        with suppress(ConnectionError, BadInput):  # The page has gone on, or the film is deleted.
            await response.prepare(request)
            while piece:
                await response.write(piece)
                await self._recordings.make_way()
                piece = await asyncio.to_thread(_packed_next, frames)
        return response

    async def _sound(self, request: web.Request, folder: Path) -> web.Response:
        span = _span(request)
        samples = await asyncio.to_thread(lambda: self._recordings.footage(folder).samples(*span))
        if samples is None:
            raise web.HTTPNotFound()
        return web.Response(body=as_wav(loud_enough(samples)), content_type="audio/wav")

    async def _pose(self, request: web.Request, folder: Path) -> web.Response:
        def find() -> Json | None:
            call = self._call(request, folder)
            cameras = self._recordings.calls(folder).table_at(call).cameras
            for posed in poses_of(call)[int(number_in(request, "pose")) :][:1]:
                if figure := figure_of(posed, cameras, self._recordings.footage(folder)):
                    return asdict(figure)
            return None

        await self._recordings.make_way()
        return await _json(find)

    async def _verdict(self, request: web.Request, folder: Path) -> web.Response:
        """The body has a `name` or null, and perhaps `wins`. Or it says that it was `right`."""
        asked = await asked_in(request)

        def give() -> Json:
            calls, call = self._recordings.calls(folder), self._call(request, folder)
            if asked.get("right") is True:
                verdict = verdicts.upholding(calls, call)
            elif "name" in asked and isinstance(asked["name"], str | None):
                verdict = verdicts.verdict_for(
                    calls, call, asked["name"], asked.get("wins") is True
                )
            else:
                raise Refusal(
                    "bad_input", 'Send {"name": "Ben"}, {"name": null} or {"right": true}.'
                )
            return self._account(folder, self._recordings.give(folder, verdict))

        return await _json(give)

    async def _export(self, request: web.Request, folder: Path) -> web.Response:
        kind = request.match_info["format"]

        def make() -> bytes:
            if (slap := self._call(request, folder).slap) is None:
                raise Refusal("bad_input", "Only a slap race can be exported.")
            with self._recordings.user_data.scratch() as scratch:
                file = scratch / f"slap.{kind}"
                self._command("replay", folder.resolve(), "--slap", slap, "--export", file)
                return file.read_bytes()

        return web.Response(body=await asyncio.to_thread(make), content_type=_EXPORTS[kind])

    async def _test(self, request: web.Request, folder: Path) -> web.Response:
        def cut() -> object:
            number = self._call(request, folder).number
            printed = self._command("dispute", folder.resolve(), "--call", number, "--json")
            return json.loads(printed.splitlines()[-1])

        return await _json(cut)

    def _command(self, *arguments: str | Path | int) -> str:
        return run_command(arguments, gives_way=self._recordings.is_game_on)


async def _json(work: Callable[[], object]) -> web.Response:
    return web.json_response(await asyncio.to_thread(work))


def _span(request: web.Request) -> tuple[float, float]:
    start, end = number_in(request, "start"), number_in(request, "end")
    if not start <= end <= start + _LONGEST_S:
        raise Refusal("bad_input", f'Give an "end" up to {_LONGEST_S:g} s after the "start".')
    return start, end


def _packed_next(frames: Iterator[Frame]) -> bytes:
    if (frame := next(frames, None)) is None:
        return b""
    picture = jpeg(frame.image, _SIDE_PX)
    return _FRAME_HEAD.pack(frame.t, len(picture)) + picture
