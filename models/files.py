"""Only this module deletes and overwrites in the model cache.

`REFEREE_CACHE` may name a folder that holds the user's own files, even under a model's name. So
drafts, locks and built networks are kept in one folder that is plainly the referee's own, and each
model's folder lists the files that the referee put there. Nothing else is changed, and nothing is
changed through a link.
"""

import errno
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

_OWN_FOLDER = ".table-referee"
_LIST_FILE = ".fetched-by-table-referee"
_JUNCTION_TAG = 0xA0000003
_WAITS_S = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6) if sys.platform == "win32" else ()


class InTheWay(FileExistsError):
    """The referee would have to change something that it did not make."""

    def __init__(self, path: Path) -> None:
        super().__init__(errno.EEXIST, f"{path} is in the way, and the referee did not make it")


def cache_folder() -> Path:
    """Returns the folder with a subfolder for each model. `REFEREE_CACHE` overrides it."""
    if chosen := os.environ.get("REFEREE_CACHE"):
        return Path(chosen).expanduser().absolute()
    return _default_folder()


def explain(error: OSError) -> str:
    """Returns the cause of any failure of this module, and what to do about it."""
    if isinstance(error, InTheWay):
        return f"{error.strerror}. Move it away, or set REFEREE_CACHE to another folder."
    return (
        f"cannot write to {cache_folder()} ({error.strerror or error}). Make room there and stop "
        "any other referee, or set REFEREE_CACHE to a folder that you can write to."
    )


def own(name: str) -> Path:
    """Returns a path in the referee's own folder, for reading."""
    return cache_folder() / _OWN_FOLDER / name


def writable(name: str) -> Path:
    """Returns `own(name)`, after making its folder and checking that no link leads elsewhere."""
    path = own(name)
    _require_no_link(path.parent)
    path.parent.mkdir(parents=True, exist_ok=True)
    if _is_linked(path):
        path.unlink()
    return path


def remove(name: str) -> None:
    """Delete a file or a folder of the referee's own, if it is there."""
    if (path := writable(name)).is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def write(name: str, content: bytes) -> None:
    """Write one of the referee's own files, so that a reader never sees a part of it."""
    _write_whole(writable(name), content)


def open_draft(name: str, keeps_content: bool) -> BinaryIO:
    return writable(name).open("ab" if keeps_content else "wb")


@contextmanager
def scratch(name: str) -> Iterator[Path]:
    """Yield an empty folder to whoever holds the lock of `name`, clearing what a crash left."""
    remove(name := f"{name}.scratch")
    (folder := writable(name)).mkdir()
    try:
        yield folder
    finally:
        with suppress(OSError):  # the next use clears it
            remove(name)


def require_free(target: Path) -> None:
    """Raises InTheWay unless the referee may put a model's file at `target`."""
    _require_no_link(target)
    if target.exists() and not _is_ours(target, target.parent):
        raise InTheWay(target)


def keep(draft: Path, target: Path) -> None:
    """Move a finished draft, in one step, to the referee's own folder or to a model's."""
    if target == own(target.name):
        if draft.is_dir():
            remove(target.name)
        _move(draft, writable(target.name))
        return
    require_free(target)
    target.parent.mkdir(exist_ok=True)
    _write_list(target.parent, {*_listed(target.parent), target.name})
    _move(draft, target)


def keep_folder(draft: Path, folder: Path) -> None:
    """Make `draft`, which lies in a scratch folder, the whole of a model's folder."""
    _require_no_link(folder)
    if folder.is_file():
        raise InTheWay(folder)
    for path in folder.rglob("*"):
        _require_no_link(path)
        if not path.is_dir() and path != folder / _LIST_FILE and not _is_ours(path, folder):
            raise InTheWay(path)
    _write_list(draft, {path.relative_to(draft).as_posix() for path in draft.rglob("*")})
    if folder.exists():
        _move(folder, draft.with_name(f"{draft.name}.replaced"))
    _move(draft, folder)


def _default_folder() -> Path:
    return platformdirs.user_cache_path("table-referee", appauthor=False)


def _is_ours(path: Path, folder: Path) -> bool:
    """The system sets the default folder aside for the referee, so no list is needed there."""
    is_listed = path.relative_to(folder).as_posix() in _listed(folder)
    return path.is_file() and (is_listed or cache_folder() == _default_folder())


def _listed(folder: Path) -> list[str]:
    try:
        return (folder / _LIST_FILE).read_text("utf-8", "surrogateescape").splitlines()
    except FileNotFoundError:
        return []


def _write_list(folder: Path, names: set[str]) -> None:
    text = "".join(f"{name}\n" for name in sorted(names))
    _write_whole(folder / _LIST_FILE, text.encode("utf-8", "surrogateescape"))


def _write_whole(path: Path, content: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=writable(path.name).parent) as folder:
        (draft := Path(folder, path.name)).write_bytes(content)
        _move(draft, path)


def _move(source: Path, target: Path) -> None:
    """Windows moves nothing that is open, and a virus scanner opens each new file for a moment."""
    for seconds in _WAITS_S:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def _is_linked(path: Path) -> bool:
    """Python takes a junction of Windows' for a plain folder, so its tag is read."""
    try:
        return path.is_symlink() or getattr(path.lstat(), "st_reparse_tag", 0) == _JUNCTION_TAG
    except (FileNotFoundError, NotADirectoryError):
        return False


def _require_no_link(path: Path) -> None:
    """The cache itself may be a link, since the user named it."""
    for each in (path, *path.parents):
        if each == cache_folder():
            return
        if _is_linked(each):
            raise InTheWay(each)
