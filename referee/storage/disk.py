"""Only this module deletes and overwrites. It never follows a link. Failures raise OSError.

Callers name each file that the referee made. Only a scratch folder is deleted unseen.
"""

import errno
import os
import re
import shutil
import stat
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

import filelock

from referee.errors import BadInput

PRIVATE = 0o700
_SCRATCH_PREFIX = ".referee-scratch-"
_SCRATCH_NAME = re.compile(rf"{re.escape(_SCRATCH_PREFIX)}[0-9a-f]{{12}}")
_JUNCTION_TAG = 0xA0000003  # The stat module names it only on Windows.
# On Windows a virus scanner or another referee holds a file for a moment.
_TRIES, _TRY_AGAIN_S = (10 if os.name == "nt" else 1), 0.05


@contextmanager
def failure_as_bad_input(path: Path, problem: str, mend: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = "disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "not_written"
        message = f"{problem} ({cause(error)}). {mend}".rstrip()
        raise BadInput(path, message, reason=reason) from None


def cause(error: OSError) -> str:
    return error.strerror or str(error)


def first_free(numbered: Callable[[int], Path]) -> Path:
    """Returns the path with the lowest number from 1 at which nothing is, not even a link."""
    return next(path for path in map(numbered, count(1)) if not os.path.lexists(path))


def is_link(path: Path) -> bool:
    """A junction, which is how Windows usually links a folder, counts too."""
    try:
        status = path.lstat()
    except OSError:
        return False
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION_TAG


def walk(folder: Path) -> Iterator[Path]:
    """Yields every file and link under the folder, and nothing that lies behind a link."""
    for path in sorted(folder.iterdir()):
        if not is_link(path) and path.is_dir():
            yield from walk(path)
        else:
            yield path


def make_private(folder: Path) -> None:
    """The folder is made if need be. Other accounts then cannot look into it."""
    folder.mkdir(PRIVATE, parents=True, exist_ok=True)
    mode = stat.S_IMODE(folder.stat().st_mode)
    is_for_everyone = mode & stat.S_ISVTX  # The system's folder for temporary files is marked so.
    if mode & ~PRIVATE and not is_for_everyone and not is_link(folder):
        with suppress(OSError):  # A memory card has no permissions to change.
            folder.chmod(mode & PRIVATE)


def write(root: Path, path: Path, data: bytes) -> None:
    """The file is replaced whole or not at all, even if the disk fills or the power fails."""
    _require_no_link(root, path)
    path.parent.mkdir(PRIVATE, parents=True, exist_ok=True)
    with scratch(root) as folder:
        replace(_drafted(folder / "draft", data), path)


def write_together(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replaces files that must agree with each other. If one fails, the others are put back."""
    with scratch(folder.absolute().parent) as drafts, ExitStack() as unless_done:
        for name, data in files.items():
            _drafted(drafts / f"new-{name}", data)
            _drafted(drafts / f"old-{name}", (folder / name).read_bytes())
        for name in files:
            replace(drafts / f"new-{name}", folder / name)
            unless_done.callback(replace, drafts / f"old-{name}", folder / name)
        unless_done.pop_all()


def _drafted(draft: Path, data: bytes) -> Path:
    draft.touch(0o600)
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return draft


def replace(draft: Path, target: Path) -> None:
    """The caller has made sure that a file at `target` is the referee's own."""
    _require_no_link(target.parent, target)
    _retrying(lambda: draft.replace(target))


def move(source: Path, target: Path) -> None:
    """Nothing may be at `target` yet."""
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
    _retrying(lambda: source.rename(target))


def shorten(path: Path, size: int) -> None:
    _require_no_link(path.parent, path)
    os.truncate(path, size)


def delete(root: Path, files: Iterable[Path]) -> None:
    """Deletes the files in their order, and the folders below `root` that they leave empty.

    Nothing is deleted if a link lies between `root` and any of them.
    """
    files = list(files)
    for path in files:
        _require_no_link(root, path)
    for path in files:
        _delete_file(path)
        for folder in path.relative_to(root).parents[:-1]:
            delete_if_empty(root / folder)


def delete_if_empty(folder: Path) -> None:
    if not is_link(folder):
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """Gives a private folder, and deletes it afterwards. After a crash, `sweep` does so."""
    parent.mkdir(PRIVATE, parents=True, exist_ok=True)
    sweep(parent)
    folder = parent / f"{_SCRATCH_PREFIX}{uuid4().hex[:12]}"
    with _owning(folder):
        folder.mkdir(PRIVATE)
        yield folder


def is_scratch(path: Path) -> bool:
    return _SCRATCH_NAME.fullmatch(path.name) is not None


def sweep(parent: Path) -> None:
    """Deletes the scratch folders in `parent` whose referee has died."""
    with suppress(OSError):
        for folder in list(filter(is_scratch, parent.iterdir())):
            with suppress(OSError), _owning(folder):
                pass


@contextmanager
def _owning(folder: Path) -> Iterator[None]:
    """The lock lies beside the folder, so that it is held before the folder is there."""
    lock = folder.with_name(f"{folder.name}.lock")
    held = filelock.FileLock(lock, thread_local=False)
    held.acquire(timeout=0)
    try:
        yield
    finally:
        if not is_link(folder):
            shutil.rmtree(folder, ignore_errors=True)
        held.release()
        with suppress(OSError):
            lock.unlink()


def _delete_file(path: Path) -> None:
    if os.name == "nt":
        with suppress(OSError):  # Windows refuses to delete a file that is marked read-only.
            path.chmod(stat.S_IWRITE)
    _retrying(lambda: path.unlink(missing_ok=True))


def _require_no_link(root: Path, path: Path) -> None:
    below = path.relative_to(root)
    if ".." in below.parts:
        raise ValueError(f"{path} is outside {root}")
    for step in (below, *below.parents[:-1]):
        if is_link(root / step):
            raise OSError(errno.ELOOP, f"{step.name} is a link, which the referee never follows")


def _retrying(change: Callable[[], object]) -> None:
    for _ in range(_TRIES - 1):
        try:
            change()
        except PermissionError:
            time.sleep(_TRY_AGAIN_S)
        else:
            return
    change()
