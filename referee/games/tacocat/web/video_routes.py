"""Serves the steps that make a recording of a video of Taco Cat."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path

from aiohttp import web

from engine.errors import SetupError
from engine.tacocat import EDITIONS
from referee.errors import BadInput
from referee.files.names import folder_name
from referee.games.tacocat.game import TacoCat
from referee.games.tacocat.web.video_correction import VideoCorrection
from referee.games.tacocat.web.video_import import DONE, JUDGING, MARKING, VideoImport
from referee.live.recorder import SPARE_BYTES
from referee.media.file import open_media
from referee.media.jpeg import jpeg
from referee.web.replay.open_recordings import GIVEN, OpenRecordings
from referee.web.requests import Refusal, distinct
from referee.web.session_view import Json
from referee.web.site import asked_in, number_in

_PREVIEW_PX = 1280
_LONGEST_NAME = 60


class VideoRoutes:
    """The first video is judged into `out`."""

    game = TacoCat.name

    def __init__(self, recordings: OpenRecordings) -> None:
        self._user_data, self._recordings = recordings.user_data, recordings
        self.video_import: VideoImport | None = None
        self._number = 0  # A page knows by this that another video has taken its own's place.
        self.out: Path | None = None

    def begin_with(self, video: Path, slow_motion: float | None) -> None:
        """Raises BadInput."""
        self.video_import = VideoImport(open_media(video), video.name, self._recordings)
        self.video_import.set_slow_motion(slow_motion)

    def close(self) -> None:
        if self.video_import:
            self.video_import.close()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/video", self._receive),
            web.post("/api/video/correct", self._correct),
            web.post("/api/video/drop", self._drop),
            web.get("/api/video/frame.jpg", self._frame),
            web.get("/api/video/state", self._state),
            web.post("/api/video/table", self._mark),
            web.post("/api/video/pace", self._pace),
            web.post("/api/video/judge", self._judge),
            web.post("/api/video/stop", self._stop),
        ]

    def describe(self) -> Json | None:
        if (video_import := self.video_import) is None:
            return None
        draft, folder = video_import.draft, video_import.folder
        return {
            "number": self._number,
            "name": video_import.name,
            "is_correction": video_import.is_correction,
            "is_waiting": video_import.is_waiting,
            "seconds": video_import.seconds,
            "real_seconds": video_import.real_seconds,
            "looks_slowed": video_import.looks_slowed,
            "slow_motion": video_import.slow_motion
            or (None if video_import.looks_slowed else video_import.film.slowed),
            "breaks": [asdict(each) for each in video_import.breaks],
            "stage": video_import.stage,
            "read_to": video_import.read_to,
            "problem": video_import.problem,
            "recording": folder and (GIVEN if folder == self._recordings.given else folder.name),
            "names": draft.names,
            "seats": draft.seats,
            "chests": draft.chests,
            "deal": draft.others.get("deal"),
            "deck": draft.edition.deck_size,
            "doubt": draft.doubt and asdict(draft.doubt),
            "pile": video_import.pile,
            "is_marked": draft.pile is not None,
            "edition": draft.edition.name,
            "editions": {each.name: each.chant for each in (*EDITIONS.values(), draft.edition)},
        }

    def _video_import(self, *stages: str) -> VideoImport:
        if self.video_import is None or self.video_import.stage not in stages:
            raise Refusal("not_now", "No video is at that step.", reason="video")
        return self.video_import

    async def _state(self, _: web.Request) -> web.Response:
        return web.json_response(self.describe())

    async def _receive(self, request: web.Request) -> web.Response:
        """The body is the file."""
        self._require_none_judged()
        name = Path(request.query.get("name", "")[-_LONGEST_NAME:] or "video")
        suffix = name.suffix and f".{folder_name(name.suffix[1:])}"
        held = ExitStack()
        copy = held.enter_context(self._user_data.scratch()) / (folder_name(name.stem) + suffix)
        try:
            await _save(request, copy)
            video_import = await asyncio.to_thread(
                lambda: VideoImport(open_media(copy), name.name, self._recordings, held.close)
            )
            await self._take_up(video_import)
        except BaseException as error:
            held.close()
            if isinstance(error, BadInput):  # The message gives the name that the user knows.
                code = "damaged_video" if error.code == BadInput.code else error.code
                raise Refusal(code, str(error).replace(str(copy), name.name)) from None
            raise
        return await self._state(request)

    async def _correct(self, request: web.Request) -> web.Response:
        folder = self._recordings.find(request.query.get("recording", ""))
        await self._take_up(await asyncio.to_thread(VideoCorrection, folder, self._recordings))
        return await self._state(request)

    async def _drop(self, _: web.Request) -> web.Response:
        await self._take_up(None)
        return web.json_response(None)

    async def _take_up(self, video_import: VideoImport | None) -> None:
        self._require_none_judged()
        earlier, self.video_import = self.video_import, video_import
        self._number += 1
        if earlier:
            self.out = None if earlier.stage == DONE and earlier.folder == self.out else self.out
            await asyncio.to_thread(earlier.close)

    def _require_none_judged(self) -> None:
        if self.video_import and self.video_import.stage == JUDGING:
            raise Refusal("judging", "Another video is being judged. Wait for it, or cancel it.")

    async def _frame(self, request: web.Request) -> web.Response:
        video_import, t = self._video_import(MARKING, JUDGING), number_in(request, "t")
        body = await asyncio.to_thread(lambda: jpeg(video_import.picture(t), _PREVIEW_PX))
        return web.Response(body=body, content_type="image/jpeg")

    async def _mark(self, request: web.Request) -> web.Response:
        changes, video_import = await asked_in(request), self._video_import(MARKING)
        with _as_faulty_marks():
            video_import.draft, video_import.problem = video_import.draft.changed(changes), None
        return await self._state(request)

    async def _pace(self, request: web.Request) -> web.Response:
        self._video_import(MARKING).set_slow_motion(number_in(request, "slow_motion"))
        return await self._state(request)

    async def _judge(self, request: web.Request) -> web.Response:
        video_import = self._video_import(MARKING)
        distinct(video_import.draft.names)
        if video_import.draft.pile is None:
            raise Refusal("no_pile", "Drag the box onto the pile first.")
        if video_import.draft.unplaced:
            raise Refusal("no_seat", "Drag each name to where that player's arm comes in first.")
        if video_import.looks_slowed and video_import.slow_motion is None:
            raise Refusal("slow_motion", "This looks like slow motion. Choose its speed first.")
        draft = video_import.draft
        most = draft.edition.deck_size // len(draft.names)
        if not 1 <= draft.others.get("deal", most) <= most:
            raise Refusal("deal", f"Deal each player 1 to {most} cards.", most=most)
        with _as_faulty_marks():
            video_import.begin(out := None if video_import.is_correction else self.out)
        self._recordings.given = out or self._recordings.given
        return await self._state(request)

    async def _stop(self, request: web.Request) -> web.Response:
        await asyncio.to_thread(self._video_import(MARKING, JUDGING, DONE).stop)
        return await self._state(request)


@contextmanager
def _as_faulty_marks() -> Iterator[None]:
    try:
        yield
    except (SetupError, BadInput) as error:
        code = getattr(error, "code", BadInput.code)
        raise Refusal("marks" if code == BadInput.code else code, str(error)) from None


async def _save(request: web.Request, path: Path) -> None:
    """The disk must hold it twice: its recording has a copy."""
    if shutil.disk_usage(path.parent).free < 2 * (request.content_length or 0) + SPARE_BYTES:
        raise BadInput(path, "the disk has no room for it. Delete something first.", "no_room")
    try:
        with path.open("wb") as file:
            while piece := await request.content.readany():
                file.write(piece)
    except OSError as error:
        problem = f"it cannot be copied ({error.strerror or error})."
        raise BadInput(path, problem, "not_copied") from None
