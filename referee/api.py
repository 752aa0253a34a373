"""The referee for other programs. Each line is the object that its command prints with `--json`."""

import warnings
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from engine.taboo.cards import Card
from referee.errors import BadInput, Warn
from referee.games.taboo import decks
from referee.games.taboo import pipeline as taboo_pipeline
from referee.games.taboo import source as taboo_source
from referee.games.taboo import umpire as taboo_umpire
from referee.pipeline import judging
from referee.pipeline.progress import saving_progress, with_progress
from referee.pipeline.reading import perceive
from referee.pipeline.source import Source, open_source
from referee.recording.folder import check_destination, record
from referee.review.report import figures

__all__ = ["BadInput", "judge", "read_deck", "report"]

Json = dict[str, Any]
Place = str | PathLike[str]


def judge(
    source: Place,
    table: Place | None = None,
    out: Place | None = None,
    warn: Warn = warnings.warn,
    slow_motion: float | None = None,
) -> Iterator[Json]:
    """Raises BadInput or ModelError now. The source is read as the lines are taken.

    A `slow_motion` is so many times slower than life.
    """
    path, table_path = Path(source), None if table is None else Path(table)
    is_taboo = taboo_source.is_taboo(path, table_path)
    game = (taboo_source.open_source if is_taboo else open_source)(
        path, table_path, warn, slow_motion
    )
    if out is None or game.is_slowed:
        return _lines_of(game, warn)
    check_destination(Path(out), game.table)
    return _recorded(_lines_of(game, warn), game, Path(out))


def report(folder: Place, warn: Warn = warnings.warn) -> list[Json]:
    """Of one recording, or of all that are under the folder. Raises BadInput."""
    return list(figures.as_json(*figures.count(Path(folder), warn)))


def read_deck(file: Place, warn: Warn = warnings.warn) -> list[Card]:
    """In file order, with repeats. Raises BadInput."""
    return decks.read_deck(Path(file), warn)


def _lines_of(game: Source | taboo_source.Source, warn: Warn) -> Iterator[Json]:
    if isinstance(game, taboo_source.Source):
        return map(taboo_umpire.as_json, taboo_pipeline.judge(game, warn))
    reports = with_progress(perceive(game, warn), game.duration)
    return map(judging.as_json, judging.judge(reports, game.table.setup))


def _recorded(
    lines: Iterable[Json], game: Source | taboo_source.Source, out: Path
) -> Iterator[Json]:
    with record(out, game.table, game.tracks, saving_progress(game.duration)) as recorder:
        for line in lines:
            recorder.write(line)
            yield line
