"""The page of `referee replay` lists the recordings, and replays any of them."""

import asyncio
from dataclasses import asdict

from aiohttp import web

from referee.storage.entry import describe
from referee.web.guard import Guard
from referee.web.replay.open_recordings import GIVEN, OpenRecordings
from referee.web.replay.routes import Replay
from referee.web.session_view import Json
from referee.web.site import Site


class ReplayPage(Site):
    """`opens` tells the page's script which screen to show first."""

    def __init__(self, guard: Guard, recordings: OpenRecordings) -> None:
        super().__init__(guard, "replay.html")
        self._user_data, self._recordings = recordings.user_data, recordings
        self.opens: Json = {"shelf": 1}

    def _api(self) -> list[web.RouteDef]:
        replay = Replay(self._recordings, lambda _: None)  # Only this computer can reach it.
        return [web.get("/api/home", self._overview), *replay.routes()]

    def _video(self) -> Json | None:
        """A subclass that imports videos describes the current one."""
        return None

    async def _overview(self, _: web.Request) -> web.Response:
        store, given = self._user_data.recordings, self._recordings.given
        entries = await asyncio.to_thread(store.entries)
        is_apart = given and given.is_dir() and given.resolve().parent != store.folder
        overview = {
            "language": self._user_data.settings().language,
            "opens": self.opens,
            "recordings": [asdict(entry) for entry in entries],
            "given": asdict(describe(given)) | {"name": GIVEN} if given and is_apart else None,
            "video": self._video(),
        }
        return web.json_response(overview)
