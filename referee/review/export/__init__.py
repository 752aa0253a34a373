"""Writes a slap race as a file to send round: a photo finish, or a slow motion."""

import errno
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from referee import console
from referee.errors import BadInput, Warn
from referee.review.calls import read_calls
from referee.review.export.poster import is_poster, write_poster
from referee.review.export.slow_motion import NotFilmed, is_slow_motion, write_slow_motion
from referee.review.export.story import Story, story_of
from referee.review.replay.race import race_of
from referee.review.replay.reel import Reel
from referee.storage import disk


class _Kind(NamedTuple):
    write: Callable[[Story, Reel, Path], None]
    is_ours: Callable[[Path], bool]


_KINDS: Mapping[str, _Kind] = {
    ".png": _Kind(write_poster, is_poster),
    ".mp4": _Kind(write_slow_motion, is_slow_motion),
}


def export(folder: Path, slap: int, target: Path, warn: Warn = console.warn) -> None:
    """Races count from 1. Raises BadInput, and then `target` is as it was."""
    check_target(target)
    story = story_of(race_of(read_calls(folder, warn).race(slap)), warn)
    reel = Reel(folder, warn)
    try:
        # Beside the target, so that the finished file takes its place in one step.
        with disk.scratch(target.parent) as scratch:
            draft = scratch / f"draft{target.suffix}"
            _KINDS[target.suffix.lower()].write(story, reel, draft)
            is_there = os.path.lexists(target)
            check_target(target)  # A file may have come while the export was being made.
            (disk.replace if is_there else disk.move)(draft, target)
    except NotFilmed:
        problem = "there is no picture of this race. Export it as a .png, which shows its times."
        raise BadInput(folder, problem) from None
    except OSError as error:
        raise _unwritable(target, disk.cause(error)) from None


def check_target(target: Path) -> None:
    """Raise BadInput unless its name is free, or an earlier export has it."""
    if (kind := _KINDS.get(target.suffix.lower())) is None:
        raise BadInput(
            target, "end the name in .png for a photo finish, or in .mp4 for a slow motion."
        )
    try:
        if disk.is_link(target):
            raise BadInput(target, "this is a link, which is never followed. Give a new name.")
        if target.is_dir():
            raise BadInput(target, "this is a folder. Name a file instead.")
        if not target.parent.is_dir():
            raise BadInput(target, f"there is no folder {target.parent}. Make it first.")
        if target.exists() and not os.access(target, os.W_OK):
            raise _unwritable(target, os.strerror(errno.EACCES))
        if target.exists() and not (target.is_file() and kind.is_ours(target)):
            problem = "this file is not one of the referee's exports, and would be lost."
            raise BadInput(target, f"{problem} Give a new name.")
    except OSError as error:
        raise _unwritable(target, disk.cause(error)) from None


def _unwritable(target: Path, cause: str) -> BadInput:
    return BadInput(target, f"this cannot be written ({cause}). Give another name or folder.")
