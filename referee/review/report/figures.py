"""Gives the figures of a folder of recordings, as `referee report --json` gives them."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any, TypeVar

from referee.errors import BadInput, Warn
from referee.registry import Registry
from referee.review.report.shares import interval
from referee.review.report.tally import Rulings, Suggestions, Tally, recordings_in, tally

_ALL = "all"

Counts = TypeVar("Counts", Rulings, Suggestions)


def count(games: Registry, folder: Path, warn: Warn) -> tuple[dict[str, Tally], int]:
    """Returns what `tally` does. Raises BadInput if no recording can be counted."""
    if not (recordings := recordings_in(folder)):
        problem = "no recording is in it" if folder.is_dir() else "there is no such folder"
        raise BadInput(folder, f"{problem}. Name a recording, or a folder that holds some.")
    tallies, skipped = tally(games, recordings, warn)
    if not tallies:
        raise BadInput(folder, "none of its recordings can be counted. See the warnings above.")
    return tallies, skipped


def as_json(tallies: Mapping[str, Tally], skipped: int) -> Iterator[dict[str, Any]]:
    for game, total in tallies.items():
        yield from _of_one_game(total, game)
    yield {"type": "skipped", "recordings": skipped}


def with_all(kinds: Mapping[str, Counts]) -> dict[str, Counts]:
    """The commonest kind comes first, and their sum last."""
    rows = dict(sorted(kinds.items(), key=lambda row: (-row[1].made, row[0])))
    sums = [sum(column) for column in zip(*map(astuple, rows.values()), strict=True)]
    return rows and rows | {_ALL: type(next(iter(rows.values())))(*sums)}


def _of_one_game(total: Tally, game: str) -> Iterator[dict[str, Any]]:
    def line(name: str, **fields: object) -> dict[str, Any]:
        return {"type": name, "game": game, **fields}

    yield line("games", games=total.games, seconds=round(total.seconds, 1))
    for kind, calls in with_all(total.rulings).items():
        unsure, overruled = _range(calls.unsure, calls.made), _range(calls.overruled, calls.decided)
        yield line("calls", kind=kind, **asdict(calls), unsure_95=unsure, overruled_95=overruled)
    for kind, asked in with_all(total.suggestions).items():
        confirmed = _range(asked.confirmed, asked.made)
        yield line("suggestions", kind=kind, **asdict(asked), confirmed_95=confirmed)
    for kind, made in sorted(total.missed.items()):
        yield line("missed", kind=kind, made=made)
    yield line("commands", **total.commands)


def _range(part: int, total: int) -> list[float]:
    return [round(bound, 4) for bound in interval(part, total)]
