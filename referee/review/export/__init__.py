"""Writes a slap race as a file to send round: a photo finish, or a slow motion."""

import errno
import os
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from referee import console
from referee.errors import BadInput, Warn
from referee.registry import Registry
from referee.review.calls import read_calls
from referee.review.export.poster import is_poster, write_poster
from referee.review.export.slow_motion import is_slow_motion, write_slow_motion
from referee.review.export.summary import Summary, summary_of
from referee.review.replay.footage_reader import FootageReader
from referee.review.replay.race import race_of
from referee.storage import disk


class _ExportFormat(NamedTuple):
    write: Callable[[Summary, FootageReader, Path], None]
    is_ours: Callable[[Path], bool]


_FORMATS: Mapping[str, _ExportFormat] = {
    ".png": _ExportFormat(write_poster, is_poster),
    ".mp4": _ExportFormat(write_slow_motion, is_slow_motion),
}


def export(
    games: Registry, folder: Path, slap: int, target: Path, warn: Warn = console.warn
) -> None:
    """Races count from 1. Raises BadInput, and then `target` is as it was."""
    check_target(target)
    call = (calls := read_calls(games, folder, warn)).race(slap)
    summary = summary_of(race_of(call, calls.table_at(call).cameras), warn)
    footage = FootageReader(folder, warn)
    # The draft lies beside the target, so that it takes its place in one step.
    with _writing(target), disk.scratch(target.parent) as scratch:
        draft = scratch / f"draft{target.suffix}"
        _FORMATS[target.suffix.lower()].write(summary, footage, draft)
        is_there = os.path.lexists(target)
        check_target(target)  # A file may have come while the export was being made.
        (disk.replace if is_there else disk.move)(draft, target)


def check_target(target: Path) -> None:
    """Raise BadInput unless its name is free, or an earlier export has it."""
    if (kind := _FORMATS.get(target.suffix.lower())) is None:
        mend = "end the name in .png for a photo finish, or in .mp4 for a slow motion."
        raise BadInput(target, mend)
    with _writing(target):
        if disk.is_link(target):
            raise BadInput(target, "this is a link, which is never followed. Give a new name.")
        if target.is_dir():
            raise BadInput(target, "this is a folder. Name a file instead.")
        if not target.parent.is_dir():
            raise BadInput(target, f"there is no folder {target.parent}. Make it first.")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if target.exists() and not (target.is_file() and kind.is_ours(target)):
            problem = "this file is not one of the referee's exports, and would be lost."
            raise BadInput(target, f"{problem} Give a new name.")


def _writing(target: Path) -> AbstractContextManager[None]:
    mend = "Give another name or folder."
    return disk.failure_as_bad_input(target, "this cannot be written", mend)
