"""The page of `referee replay`: the recordings, and a video that becomes one."""

import asyncio
import shutil
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from aiohttp import web

from engine.tacocat import EDITIONS
from referee.errors import BadInput
from referee.files.names import folder_name
from referee.games.tacocat.web.video_intake import DONE, JUDGING, MARKING, VideoIntake
from referee.live.recorder import SPARE_BYTES
from referee.media.jpeg import jpeg
from referee.storage.entry import describe
from referee.storage.home import Home
from referee.web.guard import Guard
from referee.web.replay.open_recordings import GIVEN, OpenRecordings
from referee.web.replay.routes import Replay
from referee.web.requests import Refusal, distinct
from referee.web.session_view import Json
from referee.web.site import Site, asked_in, number_in

_PREVIEW_PX = 1280
_LONGEST_NAME = 60


class ReplayPage(Site):
    """It `opens` at a place of the page's own naming. The first video is judged into `out`."""

    def __init__(self, guard: Guard, home: Home, archive: OpenRecordings) -> None:
        super().__init__(guard, "replay.html")
        self._home, self._archive = home, archive
        self.opens: Json = {"shelf": 1}
        self.intake: VideoIntake | None = None
        self.out: Path | None = None

    def close(self) -> None:
        if self.intake:
            self.intake.close()

    def _api(self) -> list[web.RouteDef]:
        return [
            web.get("/api/home", self._overview),
            web.post("/api/video", self._receive),
            web.get("/api/video/frame.jpg", self._frame),
            web.get("/api/video/state", self._state),
            web.post("/api/video/table", self._mark),
            web.post("/api/video/pace", self._pace),
            web.post("/api/video/judge", self._judge),
            web.post("/api/video/stop", self._stop),
            *Replay(self._archive, lambda _: None).routes(),  # only this computer can reach it
        ]

    async def _overview(self, _: web.Request) -> web.Response:
        entries = await asyncio.to_thread(self._home.recordings.entries)
        given = self._archive.given
        is_apart = (
            given and given.is_dir() and given.resolve().parent != self._home.recordings.folder
        )
        overview = {
            "language": self._home.settings().language,
            "opens": self.opens,
            "recordings": [asdict(entry) for entry in entries],
            "given": asdict(describe(given)) | {"name": GIVEN} if given and is_apart else None,
            "video": self.intake and self._video(self.intake),
        }
        return web.json_response(overview)

    def _video(self, intake: VideoIntake) -> Json:
        draft, folder = intake.draft, intake.folder
        return {
            "name": intake.film.path.name,
            "seconds": intake.seconds,
            "real_seconds": intake.real_seconds,
            "looks_slowed": intake.looks_slowed,
            "slow_motion": intake.slow_motion
            or (None if intake.looks_slowed else intake.film.slowed),
            "breaks": [asdict(each) for each in intake.breaks],
            "stage": intake.stage,
            "read_to": intake.read_to,
            "problem": intake.problem,
            "recording": folder and (GIVEN if folder == self.out else folder.name),
            "names": draft.names,
            "seats": draft.seats,
            "pile": intake.pile,
            "is_marked": draft.pile is not None,
            "edition": draft.edition.name,
            "editions": {name: edition.chant for name, edition in EDITIONS.items()},
        }

    def _intake(self, *stages: str) -> VideoIntake:
        if self.intake is None or self.intake.stage not in stages:
            raise Refusal("not_now", "No video is at that step.")
        return self.intake

    async def _state(self, _: web.Request) -> web.Response:
        return web.json_response(self._video(self._intake(MARKING, JUDGING, DONE)))

    async def _receive(self, request: web.Request) -> web.Response:
        """The body is the file."""
        if self.intake and self.intake.stage == JUDGING:
            raise Refusal("judging", "Another video is being judged. Wait for it, or cancel it.")
        name = Path(request.query.get("name", "")[-_LONGEST_NAME:] or "video")
        suffix = name.suffix and f".{folder_name(name.suffix[1:])}"
        held = ExitStack()
        copy = held.enter_context(self._home.scratch()) / (folder_name(name.stem) + suffix)
        try:
            await _save(request, copy)
            warn = self._archive.warn
            intake = await asyncio.to_thread(VideoIntake, copy, self._home, warn, held.close)
        except BaseException as error:
            held.close()
            if isinstance(error, BadInput):  # by the name that the user knows
                raise Refusal("bad_input", str(error).replace(str(copy), name.name)) from None
            raise
        earlier, self.intake = self.intake, intake
        if earlier:
            self.out = None if earlier.stage == DONE else self.out
            await asyncio.to_thread(earlier.close)
        return await self._state(request)

    async def _frame(self, request: web.Request) -> web.Response:
        intake, t = self._intake(MARKING, JUDGING), number_in(request, "t")
        body = await asyncio.to_thread(lambda: jpeg(intake.picture(t), _PREVIEW_PX))
        return web.Response(body=body, content_type="image/jpeg")

    async def _mark(self, request: web.Request) -> web.Response:
        changes, intake = await asked_in(request), self._intake(MARKING)
        intake.draft, intake.problem = intake.draft.changed(changes), None
        return await self._state(request)

    async def _pace(self, request: web.Request) -> web.Response:
        self._intake(MARKING).set_slow_motion(number_in(request, "slow_motion"))
        return await self._state(request)

    async def _judge(self, request: web.Request) -> web.Response:
        intake = self._intake(MARKING)
        distinct(intake.draft.names)
        if intake.draft.pile is None:
            raise Refusal("no_pile", "Drag the box onto the pile first.")
        if intake.looks_slowed and intake.slow_motion is None:
            raise Refusal("slow_motion", "This looks like slow motion. Choose its speed first.")
        intake.begin(self.out)
        self._archive.given = self.out or self._archive.given
        return await self._state(request)

    async def _stop(self, request: web.Request) -> web.Response:
        await asyncio.to_thread(self._intake(MARKING, JUDGING, DONE).stop)
        return await self._state(request)


async def _save(request: web.Request, path: Path) -> None:
    """The disk must hold it twice: its recording has a copy."""
    if shutil.disk_usage(path.parent).free < 2 * (request.content_length or 0) + SPARE_BYTES:
        raise BadInput(path, "the disk has no room for it. Delete something first.")
    try:
        with path.open("wb") as file:
            while piece := await request.content.readany():
                file.write(piece)
    except OSError as error:
        raise BadInput(path, f"it cannot be copied ({error.strerror or error}).") from None
