"""Writes a slap race as a file to send round: a photo finish, or a slow motion."""

import errno
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from referee import console
from referee.errors import BadInput, Warn
from referee.replay.calls import read_calls
from referee.replay.export.poster import write_poster
from referee.replay.export.slow_motion import NotFilmed, is_another_film, write_slow_motion
from referee.replay.export.story import Story, story_of
from referee.replay.race import race_of
from referee.replay.reel import Reel

_WRITERS: Mapping[str, Callable[[Story, Reel, Path], None]] = {
    ".png": write_poster,
    ".mp4": write_slow_motion,
}


def export(folder: Path, slap: int, target: Path, warn: Warn = console.warn) -> None:
    """Races count from 1. Raises BadInput, and then `target` is as it was."""
    check_target(target)
    story = story_of(race_of(read_calls(folder, warn).race(slap)), warn)
    reel = Reel(folder, warn)
    try:
        # Beside the target, so that the finished file takes its place in one step.
        with TemporaryDirectory(prefix=".export-", dir=target.parent) as scratch:
            draft = Path(scratch, f"draft{target.suffix}")
            _WRITERS[target.suffix.lower()](story, reel, draft)
            draft.replace(target)
    except NotFilmed:
        problem = "there is no picture of this race. Export it as a .png, which shows its times."
        raise BadInput(folder, problem) from None
    except OSError as error:
        raise _unwritable(target, error.strerror) from None


def check_target(target: Path) -> None:
    """Raise BadInput for what is plainly wrong with it, before any work is done."""
    if target.suffix.lower() not in _WRITERS:
        raise BadInput(
            target, "end the name in .png for a photo finish, or in .mp4 for a slow motion."
        )
    try:
        if target.is_dir():
            raise BadInput(target, "this is a folder. Name a file instead.")
        if not target.parent.is_dir():
            raise BadInput(target, f"there is no folder {target.parent}. Make it first.")
        if target.exists() and not os.access(target, os.W_OK):
            raise _unwritable(target, os.strerror(errno.EACCES))
        if target.is_file() and is_another_film(target):
            raise BadInput(target, "this is a video of yours, and would be lost. Give a new name.")
    except OSError as error:
        raise _unwritable(target, error.strerror) from None


def _unwritable(target: Path, cause: str | None) -> BadInput:
    return BadInput(target, f"this cannot be written ({cause}). Give another name or folder.")
