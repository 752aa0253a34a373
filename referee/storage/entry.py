"""What the list of recordings says about one of them."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from referee.errors import BadInput
from referee.limits import MOST_SECONDS
from referee.log_file import readable_lines
from referee.recording import LOG_FILE, MANIFEST_FILE, TABLE_FILE
from referee.storage.locks import is_in_use
from referee.table_keys import TABOO, TACOCAT
from referee.toml_file import read_toml

_REMEMBERED_LOGS = 4096
PIN_FILE = "pinned"


@dataclass(frozen=True)
class Entry:
    """`started` is in ISO 8601. A game that `can_resume` broke off with no winner.

    In Taboo the `players` are in `teams`, and the `winner` is one of those.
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


def describe(folder: Path) -> Entry:
    """As far as it can be read: a damaged recording must still be listed, to be deleted."""
    table = _toml(folder / TABLE_FILE)
    listed = table["teams"] if isinstance(table.get("teams"), dict) else {}
    teams = {team: _names(players) for team, players in listed.items()}
    seconds, winner, is_unfinished = _outcome(folder / LOG_FILE, _stamp(folder / LOG_FILE))
    started = _toml(folder / MANIFEST_FILE).get("started")
    if not isinstance(started, datetime):
        started = datetime.fromtimestamp(folder.stat().st_mtime)
    return Entry(
        folder.name,
        started.astimezone().isoformat(timespec="seconds"),
        sum(teams.values(), _names(table.get("players"))),
        round(seconds, 1),
        sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()),
        winner,
        (folder / PIN_FILE).exists(),
        is_unfinished and not is_in_use(folder),
        TABOO if table.get("game") == TABOO else TACOCAT,
        teams,
    )


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_size, facts.st_mtime_ns


@lru_cache(_REMEMBERED_LOGS)
def _outcome(log: Path, _stamp: object) -> tuple[float, str | None, bool]:
    """The shelf is listed in mid-game too, when reading every log again would cost frames."""
    seconds, winner, has_begun, has_ended = 0.0, None, False, False
    for line in readable_lines(log):
        kind, t = line.get("type"), line.get("t")
        if isinstance(t, int | float) and seconds < t <= MOST_SECONDS:
            seconds = t
        has_begun, has_ended = (
            has_begun or kind in ("flip", "word", "slap", "start_turn"),
            has_ended or kind == "end",
        )
        if kind == "wins" or (kind == "cancelled" and line.get("ruling") == "wins"):
            winner = str(line.get("player", line.get("team"))) if kind == "wins" else None
    return seconds, winner, has_begun and not has_ended and winner is None


def _names(listed: object) -> tuple[str, ...]:
    return tuple(map(str, listed)) if isinstance(listed, list) else ()


def _toml(path: Path) -> dict[str, Any]:
    try:
        return read_toml(path)
    except BadInput:
        return {}
