"""Leads a video that someone only filmed from the marking of its table to a judged recording."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile
from pathlib import Path

import av

from engine.events import Senses
from engine.lines import as_json
from models import ModelError
from referee.errors import BadInput
from referee.game import AnyGame
from referee.games.tacocat.live.draft import USUAL_PILE, TacoCatDraft
from referee.media.decoding.upright import upright
from referee.media.file import open_container, open_media
from referee.media.losses import PICTURE, SOUND
from referee.media.slow_motion import check_rate, looks_slowed
from referee.perception.report import Report
from referee.pipeline.judging import judge
from referee.pipeline.source import open_source
from referee.recording.folder import check_destination, discard, record
from referee.storage.game_files import TABLE_FILE
from referee.web.replay.open_recordings import OpenRecordings
from vision.frame import Box, Image

MARKING, JUDGING, DONE = "marking", "judging", "done"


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
    """

    def __init__(
        self, video: Path, recordings: OpenRecordings, release: Callable[[], object] = lambda: None
    ) -> None:
        self._games, self._warn = recordings.games, recordings.warn
        self._store = recordings.user_data.recordings
        self.film, self._release = open_media(video), release
        if (first := next(self.film.frames(), None)) is None:
            raise BadInput(video, "this has no picture to mark the table on. Give a video.")
        self._first = first.image
        self.seconds = self.film.duration or self.film.last_packet_time()
        self.draft = TacoCatDraft()
        self.looks_slowed = looks_slowed(self.film)
        self.slow_motion: float | None = None
        self.breaks: list[Break] = []
        self.stage, self.read_to = MARKING, 0.0
        self.folder: Path | None = None
        self.problem: str | None = None
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def pile(self) -> Box:
        """An unmarked pile is a box of the usual shape, whichever way the phone was held."""
        left, top, right, bottom = USUAL_PILE
        is_tall = self._first.shape[0] > self._first.shape[1]
        return self.draft.pile or ((top, left, bottom, right) if is_tall else USUAL_PILE)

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
        self.stage, self.read_to, self.folder, self.problem = JUDGING, 0.0, out, None
        self.breaks = []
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
        is_done, was_there = False, out is not None and out.exists()
        try:
            with nullcontext(out) if out else self._store.staging_folder() as folder:
                if self._judge(game, folder, was_there):
                    self.folder, is_done = out or self._store.take_in(folder), True
                    self._release()
        except (BadInput, ModelError, OSError) as error:
            self.problem = str(error)
        except _Stopped:
            pass
        finally:
            self.stage = DONE if is_done else MARKING

    def _judge(self, game: AnyGame, folder: Path, was_there: bool) -> bool:
        source = open_source(self._games, self.film.path, game, self._warn, self.slow_motion)
        lines = judge(source, self._warn, follow=partial(takewhile, self._goes_on))
        senses: list[Senses] = []
        with ExitStack() as unless_done:
            with record(folder, source.table, source.tracks, self._while_saving) as recorder:
                unless_done.callback(discard, folder, keeps_folder=was_there)
                for line in lines:
                    recorder.write(as_json(line))
                    senses += [line] if isinstance(line, Senses) else []
            self.breaks = _breaks(senses, self.real_seconds)
            if is_done := not self._stopping.is_set():
                unless_done.pop_all()
        return is_done

    def _while_saving(self, _: float) -> None:
        if self._stopping.is_set():
            raise _Stopped

    def _goes_on(self, report: Report) -> bool:
        self.read_to = report.read_to or self.read_to
        return not self._stopping.is_set()


def _breaks(senses: list[Senses], end: float) -> list[Break]:
    breaks = []
    for sense in (PICTURE, SOUND):
        changes = [
            new.t for old, new in pairwise(senses) if getattr(old, sense) != getattr(new, sense)
        ]
        ends = [*changes[1::2], end]
        breaks += [Break(sense, *times) for times in zip(changes[::2], ends, strict=False)]
    return sorted(breaks, key=lambda each: each.since)
