"""Describes one recording for the list of recordings."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from referee.errors import BadInput
from referee.files.log_file import readable_lines
from referee.files.toml_file import read_toml
from referee.limits import MOST_SECONDS
from referee.storage.game_files import (
    DISPUTED_FILE,
    LOG_FILE,
    MANIFEST_FILE,
    PIN_FILE,
    TABLE_FILE,
    own_and_other_files,
)
from referee.storage.locks import is_in_use

NAME_FORMAT = "%Y-%m-%d_%H-%M-%S"
SCORE_ONLY_KEY, CHECK_KEY, VIDEO_KEY = "score_only", "check", "video"
_OUR_NAME = re.compile(r"(\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d)(_\d+)?")
_REMEMBERED_LOGS = 4096
# A table with no camera or microphone plays by taps alone.
_PLAY = {"flip", "word", "slap", "start_turn", "give_pile", "set_cards", "set_score", "set_players"}
_FIRST_FILM = "camera-1.mkv"
_ONLY_LIVE = frozenset({"audition", "set_players"})
# The quota spares a game for any of these reasons.
PINNED, DISPUTED, NAMED, OTHER_FILES, UNREADABLE = (
    "pinned", "disputed", "named", "other_files", "unreadable",
)  # fmt: skip


@dataclass(frozen=True)
class RecordingEntry:
    """`started` is in ISO 8601. A game that `can_resume` broke off with no winner.

    In Taboo the `players` are in `teams`, and the `winner` is one of those. Only the referee's own
    files count as `bytes`. The quota never deletes a game that is `spared_for` some reason.
    One that `is_check` is a drill that tried the table, and no game. One that `is_video` was
    filmed first and judged afterwards, and `video` is that file's name if it was noted.
    """

    name: str
    started: str
    players: tuple[str, ...]
    seconds: float
    bytes: int
    winner: str | None
    pinned: bool
    can_resume: bool
    game: str
    teams: dict[str, tuple[str, ...]]
    spared_for: str | None
    is_half_judged: bool
    is_score_only: bool
    is_check: bool
    is_video: bool
    video: str | None


@dataclass(frozen=True)
class _Outcome:
    seconds: float
    winner: str | None
    kinds: frozenset[str]


def describe(folder: Path) -> RecordingEntry:
    """A damaged recording is described as far as it can be read, so that it can be deleted."""
    table, manifest = _toml(folder / TABLE_FILE) or {}, _toml(folder / MANIFEST_FILE)
    listed = table["teams"] if isinstance(table.get("teams"), dict) else {}
    teams = {team: _names(players) for team, players in listed.items()}
    outcome = _outcome(folder / LOG_FILE, size_and_time(folder / LOG_FILE))
    facts, kinds, (own, others) = manifest or {}, outcome.kinds, own_and_other_files(folder)
    reasons = {
        PINNED: os.path.lexists(folder / PIN_FILE),
        NAMED: date_in_name(folder) is None,
        DISPUTED: "verdict" in kinds or (folder / DISPUTED_FILE).exists(),
        OTHER_FILES: bool(others),
        UNREADABLE: manifest is None,
    }
    was_check = table.get(CHECK_KEY) is True
    has_begun = bool(kinds & _PLAY)
    is_unfinished = has_begun and "end" not in kinds and outcome.winner is None
    # A live game notes when it started, and judging ends its log with the state.
    is_half_judged = manifest is not None and "started" not in facts and "state" not in kinds
    return RecordingEntry(
        folder.name,
        _started(folder, facts).astimezone().isoformat(timespec="seconds"),
        sum(teams.values(), _names(table.get("players"))),
        round(outcome.seconds, 1),
        sum(size_and_time(path)[0] for path in own),
        outcome.winner,
        reasons[PINNED],
        is_unfinished and not (is_half_judged or was_check or is_in_use(folder)),
        str(table.get("game", "")),
        teams,
        next((reason for reason, holds in reasons.items() if holds), None),
        is_half_judged,
        facts.get(SCORE_ONLY_KEY) is True,
        was_check,
        not (was_check or "started" in facts or kinds & _ONLY_LIVE) and folder / _FIRST_FILM in own,
        video if isinstance(video := facts.get(VIDEO_KEY), str) else None,
    )


def is_check(folder: Path) -> bool:
    return (_toml(folder / TABLE_FILE) or {}).get(CHECK_KEY) is True


def date_in_name(folder: Path) -> datetime | None:
    """The referee names each game by its date. Any other name was chosen by the user."""
    if named := _OUR_NAME.fullmatch(folder.name):
        with suppress(ValueError, OverflowError, OSError):
            return datetime.strptime(named[1], NAME_FORMAT).astimezone()
    return None


def pin_if_named_by_date(folder: Path) -> None:
    """The quota would otherwise take a folder that the user has named so for one of its own."""
    if date_in_name(folder.absolute()):
        (folder / PIN_FILE).touch()


def _started(folder: Path, manifest: dict[str, Any]) -> datetime:
    """The folder's own time would not do, since a pin or a verdict changes it."""
    if isinstance(started := manifest.get("started"), datetime):
        return started
    written_once = (folder / MANIFEST_FILE, folder / TABLE_FILE, folder)
    dated = next(filter(Path.exists, written_once), folder)
    return date_in_name(folder) or datetime.fromtimestamp(dated.stat().st_mtime)


def size_and_time(path: Path) -> tuple[int, int]:
    """They show whether a file has changed, and are 0 for one that cannot be read."""
    try:
        facts = path.stat()
    except OSError:
        return 0, 0
    return facts.st_size, facts.st_mtime_ns


@lru_cache(_REMEMBERED_LOGS)
def _outcome(log: Path, _size_and_time: object) -> _Outcome:
    """The recordings are listed in mid-game too, when reading every log would cost frames."""
    seconds, winner, kinds = 0.0, None, set[str]()
    for line in readable_lines(log):
        kind, t = str(line.get("type")), line.get("t")
        kinds.add(kind)
        if isinstance(t, int | float) and seconds < t <= MOST_SECONDS:
            seconds = t
        if kind == "wins" or (kind == "cancelled" and line.get("ruling") == "wins"):
            winner = str(line.get("player", line.get("team"))) if kind == "wins" else None
    return _Outcome(seconds, winner, frozenset(kinds))


def _names(listed: object) -> tuple[str, ...]:
    return tuple(map(str, listed)) if isinstance(listed, list) else ()


def _toml(path: Path) -> dict[str, Any] | None:
    try:
        return read_toml(path)
    except BadInput:
        return None
