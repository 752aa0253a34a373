"""Leads a video that someone only filmed from the marking of its table to a judged recording."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, nullcontext, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import av

from engine.events import Senses
from engine.lines import Line, as_json
from models import ModelError
from referee.errors import BadInput
from referee.game import AnyGame
from referee.games.tacocat.live.draft import TacoCatDraft
from referee.live.recorder import is_disk_full
from referee.media.decoding.upright import upright
from referee.media.file import MediaFile, open_container
from referee.media.losses import PICTURE, SOUND
from referee.media.slow_motion import check_rate, looks_slowed
from referee.perception.report import Report
from referee.pipeline.judging import judge
from referee.pipeline.source import Source, open_source
from referee.recording.folder import check_destination, discard, note_video, record
from referee.storage.game_files import TABLE_FILE
from referee.web.replay.open_recordings import OpenRecordings
from referee.web.session_view import Json
from vision.frame import Box, Image

MARKING, JUDGING, DONE = "marking", "judging", "done"
_LOOK_AGAIN_S = 0.2


@dataclass(frozen=True)
class Break:
    """The film's picture or sound could not be used from `since` to `until`."""

    sense: str
    since: float
    until: float


class _Stopped(Exception):
    """The user has cancelled."""


class VideoImport:
    """After a `problem` it is back at marking. `release` is called once it needs the file no more.

    It is judged into `out`, or else among the stored recordings. `folder` then says where it is.
    It `is_waiting` while a game is in play, since judging would take the whole processor.
    """

    is_correction = False

    def __init__(
        self,
        film: MediaFile,
        name: str,
        recordings: OpenRecordings,
        release: Callable[[], object] = lambda: None,
    ) -> None:
        self._games, self._warn, self._recordings = recordings.games, recordings.warn, recordings
        self._store = recordings.user_data.recordings
        self.film, self.name, self._release = film, name, release
        if (first := next(self.film.frames(), None)) is None:
            problem = "this has no picture to mark the table on. Give a video."
            raise BadInput(film.path, problem, "no_picture")
        self._first = first.image
        self.seconds = self.film.duration or self.film.last_packet_time()
        self.draft = TacoCatDraft()
        # Finding out takes seconds that a game cannot spare. Judging looks again in any case.
        self.looks_slowed = not recordings.is_in_play and looks_slowed(self.film)
        self.slow_motion: float | None = None
        self.breaks: list[Break] = []
        self.stage, self.read_to, self.is_waiting = MARKING, 0.0, False
        self.folder: Path | None = None
        self.problem: Json | None = None
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def pile(self) -> Box:
        return self.draft.pile_in(self._first)

    @property
    def real_seconds(self) -> float:
        return self.seconds * self.film.slowed / (self.slow_motion or self.film.slowed)

    def set_slow_motion(self, rate: float | None) -> None:
        """Raises BadInput."""
        if rate is not None:
            check_rate(self.film, rate)
        self.slow_motion = rate

    def picture(self, t: float) -> Image:
        """Returns the picture at `t`, or as near to it as the film can be read."""
        shown, t = None, self.film.origin + t * self.film.slowed
        with suppress(av.FFmpegError), open_container(self.film.path) as container:
            container.seek(round(t * av.time_base))
            for shown in container.decode(container.streams[self.film.picture_track or 0]):
                if not isinstance(shown, av.VideoFrame) or shown.time is None or shown.time >= t:
                    break
        return upright(shown) if isinstance(shown, av.VideoFrame) else self._first

    def begin(self, out: Path | None) -> None:
        """Raises SetupError or BadInput."""
        game = self._games.at_table(Path(TABLE_FILE), self.draft.document(cameras=1), self._warn)
        if out:
            check_destination(out, game.table)
        self.stage, self.read_to, self.problem, self.breaks = JUDGING, 0.0, None, []
        self._stopping.clear()
        self._thread = threading.Thread(target=self._run, args=(game, out), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns once a half-made recording is gone."""
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def close(self) -> None:
        self.stop()
        self._release()

    def _run(self, game: AnyGame, out: Path | None) -> None:
        stage = MARKING
        try:
            self._make_way()
            self.folder, stage = self._make_recording(game, out), DONE
            self._release()
        except (BadInput, ModelError, OSError) as error:
            self.problem = self._problem_of(error, out or self._store.folder)
        except _Stopped:
            pass
        finally:
            self.stage = stage

    def _problem_of(self, error: Exception, place: Path) -> Json:
        code = "model" if isinstance(error, ModelError) else getattr(error, "code", BadInput.code)
        if code == BadInput.code:
            code = "no_room" if is_disk_full(place) else "not_judged"
        self._warn(str(error))
        return {"code": code, "message": str(error), "values": getattr(error, "values", {})}

    def _make_recording(self, game: AnyGame, out: Path | None) -> Path:
        source = open_source(self._games, self.film.path, game, self._warn, self.slow_motion)
        if source.is_slowed:
            self.looks_slowed = True
            raise BadInput(self.film.path, "this looks like slow motion.", "slow_motion")
        lines, was_there = self._judged(source), out is not None and out.exists()
        with nullcontext(out) if out else self._store.staging_folder() as folder:
            with ExitStack() as unless_done:
                with record(folder, source.table, source.tracks, self._make_way) as recorder:
                    unless_done.callback(discard, folder, keeps_folder=was_there)
                    note_video(folder, self.name)
                    for line in lines:
                        recorder.write(as_json(line))
                unless_done.pop_all()
            return out or self._store.take_in(folder)

    def _judged(self, source: Source) -> Iterator[Line]:
        senses: list[Senses] = []
        with closing(judge(source, self._warn, follow=self._followed)) as lines:
            for line in lines:
                senses += [line] if isinstance(line, Senses) else []
                yield line
        self.breaks = _breaks(senses, self.real_seconds)

    def _followed(self, reports: Iterable[Report]) -> Iterator[Report]:
        for report in reports:
            self.read_to = report.read_to or self.read_to
            self._make_way()
            yield report

    def _make_way(self, _: float = 0.0) -> None:
        """Returns once no game is in play. Raises _Stopped."""
        while self._recordings.is_in_play and not self._stopping.is_set():
            self.is_waiting = True
            self._stopping.wait(_LOOK_AGAIN_S)
        self.is_waiting = False
        if self._stopping.is_set():
            raise _Stopped


def _breaks(senses: list[Senses], end: float) -> list[Break]:
    breaks = []
    for sense in (PICTURE, SOUND):
        changes = [
            new.t for old, new in pairwise(senses) if getattr(old, sense) != getattr(new, sense)
        ]
        ends = [*changes[1::2], end]
        breaks += [Break(sense, *times) for times in zip(changes[::2], ends, strict=False)]
    return sorted(breaks, key=lambda each: each.since)
