"""Adds a verdict, and what follows from it, to the log of a game that is not being played."""

from pathlib import Path
from typing import Any

from engine import events as tacocat
from engine.codec import TABOO, TACOCAT
from engine.taboo import events as taboo
from referee.errors import BadInput, Warn
from referee.games.taboo import pipeline as taboo_pipeline
from referee.games.taboo import source as taboo_source
from referee.games.taboo import table as taboo_table
from referee.games.taboo import umpire as taboo_umpire
from referee.games.taboo.live import resuming as taboo_resuming
from referee.games.tacocat.table import read_table
from referee.pipeline import judging, resuming
from referee.pipeline.reading import replay
from referee.pipeline.source import up_to_end
from referee.recording.folder import LOG_FILE, TABLE_FILE, append_to_log, read_recorded_log
from referee.recording.log import read_lines
from referee.storage.locks import claim

Standing = judging.Standing | taboo_umpire.Standing
_Lines = list[dict[str, Any]]


def record(folder: Path, verdict: tacocat.Verdict | taboo.TabooVerdict, warn: Warn) -> Standing:
    """Raises BadInput while the game is being recorded, or if its log cannot be written."""
    after: Standing
    if isinstance(verdict, taboo.TabooVerdict):
        lines, after = _in_taboo(folder, verdict, warn)
    else:
        lines, after = _in_tacocat(folder, verdict, warn)
    try:
        with claim(folder):
            append_to_log(folder / LOG_FILE, lines)
    except OSError as error:
        problem = f"the verdict cannot be written ({error.strerror})."
        raise BadInput(folder, f"{problem} Copy the recording to a place of your own.") from None
    return after


def standing(folder: Path, warn: Warn) -> Standing:
    """By the log alone, also while it is being written."""
    if taboo_source.is_taboo(folder, None):
        return _taboo_umpire(folder, warn).standing
    umpire = _tacocat_umpire(folder, warn)
    if _has_ended(folder):
        umpire.obey(tacocat.End(0.0))
    return umpire.standing


def _in_tacocat(
    folder: Path, verdict: tacocat.Verdict, warn: Warn
) -> tuple[_Lines, judging.Standing]:
    if not _has_ended(folder):
        outset = resuming.resumed(folder, warn)
        lines = [*outset.unlogged, *outset.umpire.obey(verdict)]
        return list(map(judging.as_json, lines)), outset.umpire.standing
    # Judging takes the verdict just before the end, whose own rulings are in the log already.
    umpire = _tacocat_umpire(folder, warn)
    before_the_end = umpire.state
    logged = umpire.obey(tacocat.End(0.0))
    umpire.state = before_the_end
    lines = [line for line in umpire.obey(verdict) if line not in logged]
    umpire.obey(tacocat.End(0.0))
    return list(map(judging.as_json, [*lines, umpire.standing])), umpire.standing


def _in_taboo(
    folder: Path, verdict: taboo.TabooVerdict, warn: Warn
) -> tuple[_Lines, taboo_umpire.Standing]:
    if _has_ended(folder):
        umpire = _taboo_umpire(folder, warn)
        lines = [*umpire.take(verdict), umpire.standing]
    else:
        outset = taboo_resuming.resumed(folder, warn)
        umpire = outset.umpire
        lines = [*outset.unlogged, *umpire.take(verdict)]
    return list(map(taboo_umpire.as_json, lines)), umpire.standing


def _has_ended(folder: Path) -> bool:
    log, dialect = folder / LOG_FILE, TABOO if taboo_source.is_taboo(folder, None) else TACOCAT
    lines, _ = read_lines(log, dialect, lambda _: None)
    return any(isinstance(event, tacocat.End) for event, _ in lines.values())


def _tacocat_umpire(folder: Path, warn: Warn) -> judging.Umpire:
    """At the time of the log's `end`, which it has yet to take."""
    setup = read_table(folder / TABLE_FILE).setup
    umpire = judging.Umpire(setup)
    events, end = up_to_end(folder / LOG_FILE, read_recorded_log(folder, setup, warn).events, warn)
    for report in replay([*events, tacocat.Tick(end or 0.0)]):
        umpire.take(report)
    return umpire


def _taboo_umpire(folder: Path, warn: Warn) -> taboo_umpire.Umpire:
    table = taboo_table.read_table(folder / TABLE_FILE, warn)
    umpire = taboo_umpire.Umpire(table)
    list(taboo_pipeline.replay(umpire, taboo_source.read_log(folder / LOG_FILE, table.setup, warn)))
    return umpire
