"""Tells the files that the referee put in a recording from those that someone else put there."""

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from referee.storage import disk

TABLE_FILE = "table.toml"
MANIFEST_FILE = "recording.toml"
LOG_FILE = "events.jsonl"
CUT_OFF_FILE = "cut-off.txt"
CHECK_FILE = "check.toml"
PIN_FILE, DISPUTED_FILE, LOCK_FILE = "pinned", "disputed", ".in-use"
_COPIES_FILE = ".copies.jsonl"
_COPY_FOLDERS = ("taught", "enrolled", "voices")
_FIXED_NAMES = {
    *(MANIFEST_FILE, TABLE_FILE, LOG_FILE, CUT_OFF_FILE, CHECK_FILE, "deck.json"),
    *(PIN_FILE, DISPUTED_FILE, LOCK_FILE, _COPIES_FILE),
}
_FILM = re.compile(r"(camera|sound)-\d+(-part-\d+)?\.mkv")
# With no list of copies, only the names that the page gives its pictures and takes are known.
_MADE_ON_THE_PAGE = re.compile(r"taught/[^/]+/\d+\.png|(enrolled|voices)/[^/]+/\d+\.wav")
# A file browser leaves these in any folder that it shows, and makes them again when they are gone.
_CLUTTER = re.compile(r"(.*/)?(\.DS_Store|Thumbs\.db)")


def copy_in(folder: Path, originals: Mapping[Path, Path]) -> None:
    """Copies each file under its name, and lists it as the referee's own. What is there stays."""
    wanted = {name: path for name, path in originals.items() if not (folder / name).exists()}
    if wanted:
        with (folder / _COPIES_FILE).open("a", encoding="ascii") as listed:
            listed.writelines(f"{json.dumps(name.as_posix())}\n" for name in wanted)
    for name, original in wanted.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with original.open("rb") as source, (folder / name).open("xb") as copy:
            shutil.copyfileobj(source, copy)


def own_and_other_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """Returns the referee's own files, and then all others. Raises OSError.

    The own files begin with the films and end with the manifest. Deleted in that order, a game
    stays listed until all of it is gone, and stays whole if a player has its film open.
    """
    copies, own, others = _copies(folder), list[Path](), list[Path]()
    for path in disk.walk(folder):
        name = path.relative_to(folder).as_posix()
        is_copy = _MADE_ON_THE_PAGE.fullmatch(name) if copies is None else name in copies
        is_own = (
            is_copy or name in _FIXED_NAMES or _FILM.fullmatch(name) or _CLUTTER.fullmatch(name)
        )
        (own if is_own and not disk.is_link(path) else others).append(path)
    last = (folder / _COPIES_FILE, folder / MANIFEST_FILE)
    own.sort(key=lambda path: (path.suffix != ".mkv", path in last, path == last[-1]))
    return own, others


def delete_own_files(folder: Path) -> None:
    """The folder itself stays, and so does its lock, which Windows cannot delete while it is held.

    Raises OSError.
    """
    disk.delete(
        folder, [path for path in own_and_other_files(folder)[0] if path != folder / LOCK_FILE]
    )
    for name in _COPY_FOLDERS:
        disk.delete_if_empty(folder / name)


def _copies(folder: Path) -> set[str] | None:
    try:
        return set(map(json.loads, (folder / _COPIES_FILE).read_bytes().splitlines()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError):
        return set()
