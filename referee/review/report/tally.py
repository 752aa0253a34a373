"""Counts what became of the referee's calls over many games. It keeps no name of anyone."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.ledger import SUGGESTION
from referee.errors import BadInput, Warn
from referee.files.log_file import readable_lines
from referee.files.reading import unreadable
from referee.recording.folder import check_format, is_judged
from referee.registry import Registry
from referee.review.calls import Calls, read_calls
from referee.review.disputes.case import CASE_FILE
from referee.storage.disk import is_scratch
from referee.storage.entry import is_check
from referee.storage.game_files import LOG_FILE, MANIFEST_FILE


@dataclass
class Rulings:
    """Of those `made`, some were `unsure`. Of the rest, some were `overruled` or called right."""

    made: int = 0
    unsure: int = 0
    overruled: int = 0
    upheld: int = 0

    @property
    def decided(self) -> int:
        return self.made - self.unsure


@dataclass
class Suggestions:
    made: int = 0
    confirmed: int = 0
    dismissed: int = 0


@dataclass
class Tally:
    """It counts one game's calls by topic. The table made those that the referee `missed`."""

    games: int = 0
    seconds: float = 0.0
    rulings: defaultdict[str, Rulings] = field(default_factory=lambda: defaultdict(Rulings))
    suggestions: defaultdict[str, Suggestions] = field(
        default_factory=lambda: defaultdict(Suggestions)
    )
    missed: Counter[str] = field(default_factory=Counter)
    commands: Counter[str] = field(default_factory=Counter)


def recordings_in(folder: Path) -> list[Path]:
    """The folder may be a recording itself. A test cut from a game would count its call twice.

    A check of the table is no game.
    """
    try:
        found = {path.parent for name in (LOG_FILE, MANIFEST_FILE) for path in folder.rglob(name)}
        games = (each for each in found if not is_scratch(each.parent))
        return sorted(each for each in games if not ((each / CASE_FILE).exists() or is_check(each)))
    except OSError as error:
        raise unreadable(folder, error) from None


def tally(games: Registry, recordings: list[Path], warn: Warn) -> tuple[dict[str, Tally], int]:
    """Returns a tally for each game, and how many recordings were skipped."""
    tallies, skipped = defaultdict[str, Tally](Tally), 0
    for folder in recordings:
        try:
            calls, log = _read(games, folder, warn)
        except (BadInput, OSError) as error:
            warn(f"{error} This recording is skipped.")
            skipped += 1
        else:
            _add(tallies[calls.game.name], calls, log)
    return {name: tallies[name] for name in games if name in tallies}, skipped


def _read(games: Registry, folder: Path, warn: Warn) -> tuple[Calls, list[dict[str, Any]]]:
    check_format(folder)
    calls, log = read_calls(games, folder, warn), list(readable_lines(folder / LOG_FILE))
    if not calls.all and not is_judged(log):
        raise BadInput(folder, "its log is missing, or holds nothing that the referee has judged.")
    return calls, log


def _add(total: Tally, calls: Calls, log: list[dict[str, Any]]) -> None:
    total.games += 1
    times = (line.get("t") for line in log)
    total.seconds += max((t for t in times if isinstance(t, int | float)), default=0)
    for name in calls.game.corrections:
        total.commands[name] += sum(line.get("type") == name for line in log)
    for call in calls.all:
        if call.topic is None:
            continue
        if call.is_by_the_table:
            if call.stands is not None:
                total.missed[call.topic] += 1
        elif call.kind == SUGGESTION:
            suggestions = total.suggestions[call.topic]
            suggestions.made += 1
            suggestions.confirmed += call.stands is not None
            suggestions.dismissed += call.stands is None and bool(call.follow_ups)
        else:
            rulings = total.rulings[call.topic]
            rulings.made += 1
            rulings.unsure += call.is_unsure
            rulings.overruled += call.is_overruled
            is_upheld = call.verdict and calls.game.disputes.upholds(call.verdict, call)
            rulings.upheld += bool(is_upheld and not call.is_overruled)
