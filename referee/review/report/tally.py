"""Counts what became of the referee's calls over many games. It keeps no name of anyone."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine import events as tacocat
from engine.ledger import GUESS, SUGGESTION, Call, about
from engine.taboo import events as taboo
from referee.errors import BadInput, Warn
from referee.files.log_file import readable_lines
from referee.files.reading import unreadable
from referee.games.tacocat.table import TacoCatTable
from referee.recording.folder import LOG_FILE, MANIFEST_FILE, check_format
from referee.review.calls import read_calls
from referee.review.disputes.case import CASE_FILE
from referee.review.disputes.verdicts import upholds, verdict_on
from referee.storage.disk import is_scratch
from referee.table_keys import TABOO, TACOCAT

COMMANDS = {
    TACOCAT: ("undo", "give_pile", "confirm", "set_cards", "verdict"),
    TABOO: ("undo", "confirm", "set_score", "verdict"),
}
_OF_A_JUDGED_LOG = ("senses", "state")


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
    """For one of the two games, by kind. The table made the calls that the referee `missed`."""

    games: int = 0
    seconds: float = 0.0
    rulings: defaultdict[str, Rulings] = field(default_factory=lambda: defaultdict(Rulings))
    suggestions: defaultdict[str, Suggestions] = field(
        default_factory=lambda: defaultdict(Suggestions)
    )
    missed: Counter[str] = field(default_factory=Counter)
    commands: Counter[str] = field(default_factory=Counter)


def recordings_in(folder: Path) -> list[Path]:
    """It may be one itself. A test that was cut from a game would count that call twice."""
    try:
        found = {path.parent for name in (LOG_FILE, MANIFEST_FILE) for path in folder.rglob(name)}
        games = (each for each in found if not is_scratch(each.parent))
        return sorted(each for each in games if not (each / CASE_FILE).exists())
    except OSError as error:
        raise unreadable(folder, error) from None


def tally(recordings: list[Path], warn: Warn) -> tuple[dict[str, Tally], int]:
    """By game, and how many recordings were skipped."""
    tallies, skipped = defaultdict[str, Tally](Tally), 0
    for folder in recordings:
        try:
            game, calls, log = _read(folder, warn)
        except (BadInput, OSError) as error:
            warn(f"{error} This recording is skipped.")
            skipped += 1
        else:
            _add(tallies[game], game, calls, log)
    return dict(sorted(tallies.items(), reverse=True)), skipped


def _read(folder: Path, warn: Warn) -> tuple[str, tuple[Call, ...], list[dict[str, Any]]]:
    check_format(folder)
    calls, log = read_calls(folder, warn), list(readable_lines(folder / LOG_FILE))
    if not calls.all and not any(line.get("type") in _OF_A_JUDGED_LOG for line in log):
        raise BadInput(folder, "its log is missing, or holds nothing that the referee has judged.")
    return TACOCAT if isinstance(calls.table, TacoCatTable) else TABOO, calls.all, log


def _add(total: Tally, game: str, calls: tuple[Call, ...], log: list[dict[str, Any]]) -> None:
    total.games += 1
    times = (line.get("t") for line in log)
    total.seconds += max((t for t in times if isinstance(t, int | float)), default=0)
    total.commands.update(line["type"] for line in log if line.get("type") in COMMANDS[game])
    withdrawn = set(_withdrawn(calls, log))
    for call in calls:
        verdict = verdict_on(call)
        if _is_the_tables(call):
            if call.stands is not None and about(call) != taboo.PASSED:
                total.missed[_kind_missed(call)] += 1
        elif call.kind == SUGGESTION:
            suggestions = total.suggestions[call.ruling.reason]
            is_answered = bool(call.sequel) or call.number in withdrawn
            suggestions.made += 1
            suggestions.confirmed += call.stands is not None
            suggestions.dismissed += call.stands is None and is_answered
        else:
            rulings = total.rulings[_kind(call)]
            rulings.made += 1
            rulings.unsure += call.is_unsure
            rulings.overruled += call.is_overruled
            rulings.upheld += bool(verdict and upholds(verdict, call) and not call.is_overruled)


def _withdrawn(calls: tuple[Call, ...], log: list[dict[str, Any]]) -> Iterator[int]:
    """The numbers of Taboo's suggestions that `undo` took back."""
    doubts = [call for call in calls if isinstance(call.ruling, taboo.Doubt)]
    for line in log:
        if (line.get("ruling"), line.get("reason")) == (taboo.Doubt.type, "undo"):
            yield from [call.number for call in doubts if call.ruling.t <= line.get("t", 0)][-1:]


def _is_the_tables(call: Call) -> bool:
    if isinstance(call.ruling, taboo.Point):
        return call.kind != GUESS
    is_pressed = isinstance(call.ruling, taboo.Buzz) and call.ruling.rule == taboo.BY_THE_TABLE
    return is_pressed or about(call) is None


def _kind(call: Call) -> str:
    if isinstance(call.ruling, taboo.Buzz):
        return call.ruling.rule
    if isinstance(call.ruling, tacocat.TakesPile) and call.ruling.reason == "no_gesture":
        return call.ruling.reason
    return GUESS if call.kind == GUESS else str(about(call))


def _kind_missed(call: Call) -> str:
    if isinstance(call.ruling, taboo.Point | taboo.Buzz):
        return GUESS if isinstance(call.ruling, taboo.Point) else "buzz"
    return "pile" if call.slap is None else "race"
