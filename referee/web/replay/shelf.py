"""Serves the list of recordings, their replays and the import of a video, also with no game."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from pathlib import Path
from typing import Protocol

from aiohttp import web
from aiohttp.typedefs import Handler

from referee.storage.entry import RecordingEntry, describe
from referee.storage.recording_store import used_bytes
from referee.web.guard import Guard
from referee.web.replay.open_recordings import GIVEN, OpenRecordings
from referee.web.replay.routes import Replay
from referee.web.session_view import Json


class Videos(Protocol):
    """A game that can judge a video has these steps. The first video is judged into `out`."""

    game: str
    out: Path | None

    def routes(self) -> list[web.RouteDef]: ...

    def begin_with(self, video: Path, slow_motion: float | None) -> None: ...

    def describe(self) -> Json | None: ...

    def close(self) -> None: ...


class Shelf:
    """`opens` is what the page shows first: {"shelf": 1}, {"video": 1} or a recording's call.

    `require_replay` raises for a screen that may not see a replay just now.
    """

    def __init__(
        self,
        guard: Guard,
        recordings: OpenRecordings,
        videos: Videos,
        require_replay: Callable[[web.Request], None],
    ) -> None:
        self._guard, self._require_replay = guard, require_replay
        self.recordings, self.videos = recordings, videos
        self.opens: Json | None = None

    def routes(self) -> list[web.RouteDef]:
        routes = [
            web.get("/api/recordings", self._list),
            *Replay(self.recordings, self._require_replay).routes(),
            *self.videos.routes(),
        ]
        return [web.route(each.method, each.path, self._for_host(each.handler)) for each in routes]

    def close(self) -> None:
        self.videos.close()

    def _for_host(self, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]) -> Handler:
        async def admitted(request: web.Request) -> web.StreamResponse:
            if not self._guard.is_host(request):
                raise web.HTTPForbidden(text="Recordings stay on the referee's own computer.")
            return await handler(request)

        return admitted

    async def _list(self, _: web.Request) -> web.Response:
        await self.recordings.make_way()
        return web.json_response(await asyncio.to_thread(self._overview))

    def _overview(self) -> Json:
        """It is read afresh, since a command or another referee may have changed the folder."""
        store, given = self.recordings.user_data.recordings, self.recordings.given
        entries = store.entries()
        rows = [self._row(store.folder / each.name, each) for each in entries]
        if given and given.is_dir() and not any(row["is_given"] for row in rows):
            rows.insert(0, self._row(given, describe(given)) | {"name": GIVEN, "is_stored": False})
        return {
            "opens": self.opens,
            "recordings": rows,
            "video": self.videos.describe(),
            "used_bytes": used_bytes(entries),
            "folder": str(store.folder),
        }

    def _row(self, folder: Path, entry: RecordingEntry) -> Json:
        given = self.recordings.given
        return asdict(entry) | {
            "is_stored": True,
            "is_given": given is not None and given.resolve() == folder.resolve(),
            "is_live": self.recordings.game_in(folder) is not None,
            "can_correct": entry.is_video and entry.game == self.videos.game,
        }
