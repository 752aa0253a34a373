"""A video that someone only filmed, on its way from marking the table to a judged recording."""

import shutil
import threading
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import tomli_w

from models import ModelError
from referee.errors import BadInput, Warn
from referee.live.draft import USUAL_PILE, Draft
from referee.media import open_container, open_media
from referee.perception import perceive
from referee.pipeline import as_json, judge
from referee.recording import TABLE_FILE, check_destination, record
from referee.report import Report
from referee.source import open_source
from referee.table import table_from
from referee.upright import upright
from vision.frame import Box, Image

MARKING, JUDGING, DONE = "marking", "judging", "done"


class Intake:
    """After a `problem` it is back at marking. A file that `is_a_copy` is deleted when judged."""

    def __init__(self, video: Path, warn: Warn, is_a_copy: bool = False) -> None:
        self.film, self._warn, self._is_a_copy = open_media(video), warn, is_a_copy
        if (first := next(self.film.frames(), None)) is None:
            raise BadInput(video, "this has no picture to mark the table on. Give a video.")
        self._first = first.image
        self.seconds = self.film.duration or self.film.stored_to()
        self.draft = Draft()
        self.stage, self.read_to = MARKING, 0.0
        self.folder: Path | None = None
        self.problem: str | None = None
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def pile(self) -> Box:
        """Until it is marked, a box of the usual shape, whichever way the phone was held."""
        left, top, right, bottom = USUAL_PILE
        is_tall = self._first.shape[0] > self._first.shape[1]
        return self.draft.pile or ((top, left, bottom, right) if is_tall else USUAL_PILE)

    def picture(self, t: float) -> Image:
        """Of then, or as near to it as the film can be read."""
        shown, t = None, self.film.origin + t
        with suppress(av.FFmpegError), open_container(self.film.path) as container:
            container.seek(round(t * av.time_base))
            for shown in container.decode(container.streams[self.film.picture_track or 0]):
                if not isinstance(shown, av.VideoFrame) or shown.time is None or shown.time >= t:
                    break
        return upright(shown) if isinstance(shown, av.VideoFrame) else self._first

    def begin(self, folder: Path) -> None:
        """Judge it into that folder. Raises SetupError or BadInput."""
        document = self.draft.document(cameras=1)
        check_destination(folder, table_from(folder / TABLE_FILE, document))
        self.stage, self.read_to, self.folder, self.problem = JUDGING, 0.0, folder, None
        self._stopping.clear()
        self._thread = threading.Thread(target=self._run, args=(document, folder), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns once a half-made recording is gone."""
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def close(self) -> None:
        self.stop()
        self._drop_copy()

    def _drop_copy(self) -> None:
        if self._is_a_copy:
            self.film.path.unlink(missing_ok=True)

    def _run(self, document: dict[str, object], folder: Path) -> None:
        is_done, was_there = False, folder.exists()
        try:
            with TemporaryDirectory() as scratch:
                (table := Path(scratch, TABLE_FILE)).write_text(tomli_w.dumps(document), "utf-8")
                is_done = self._judge(table, folder)
        except (BadInput, ModelError, OSError) as error:
            self.problem = str(error)
        finally:
            if not is_done:  # it was empty, so all that is in it is ours
                shutil.rmtree(folder, ignore_errors=True)
                if was_there:
                    folder.mkdir(exist_ok=True)
            else:
                self._drop_copy()
            self.stage = DONE if is_done else MARKING

    def _judge(self, table: Path, folder: Path) -> bool:
        source = open_source(self.film.path, table, self._warn)
        reports = takewhile(self._goes_on, perceive(source, self._warn))
        with record(folder, source.table, source.tracks) as recorder:
            for line in judge(reports, source.table.setup):
                recorder.write(as_json(line))
        return not self._stopping.is_set()

    def _goes_on(self, report: Report) -> bool:
        self.read_to = report.read_to or self.read_to
        return not self._stopping.is_set()
