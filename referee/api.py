"""This is the referee for other programs. Each line is what its command prints with `--json`."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from engine.codec import to_json
from engine.errors import SetupError
from engine.events import End, Logged, Tick
from engine.lines import as_json
from referee.errors import BadInput, Warn
from referee.files.documents import composed
from referee.files.log_file import LogFile
from referee.files.toml_file import FORMAT_VERSION, VERSION_KEY, check_version
from referee.game import AnyGame
from referee.games import registry
from referee.games.registry import GAMES
from referee.pipeline import judging
from referee.pipeline.log import read_log
from referee.pipeline.source import Source, open_source, source_of_log
from referee.review.report import figures

__all__ = ["BadInput", "judge", "observe", "read_deck", "report"]

Json = dict[str, Any]
Place = str | PathLike[str]
Input = Place | Sequence[Place] | Iterable[Mapping[str, Any] | Logged]
TableFile = Place | Mapping[str, Any] | None

_EVENTS, _TABLE = Path("events"), Path("table")  # A message names what is in memory so.


def judge(
    source: Input,
    table: TableFile = None,
    out: Place | None = None,
    warn: Warn = warnings.warn,
    slow_motion: float | None = None,
) -> Iterator[Json]:
    """Raises BadInput or ModelError now. A file is read as the lines are taken.

    The `source` may be events, or a file for each microphone. The `table` may be a table file's
    keys. A `slow_motion` is so many times slower than life.
    """
    opened = _opened(source, table, warn, slow_motion)
    return map(as_json, judging.judge(opened, warn, None if out is None else Path(out)))


def observe(
    source: Input,
    table: TableFile = None,
    warn: Warn = warnings.warn,
    slow_motion: float | None = None,
) -> Iterator[Json]:
    """Gives what is seen and heard, with no rules. It takes and raises what `judge` does."""
    return map(as_json, judging.observe(_opened(source, table, warn, slow_motion), warn))


def report(folder: Place, warn: Warn = warnings.warn) -> list[Json]:
    """Counts the calls of one recording, or of all that are under the folder. Raises BadInput."""
    return list(figures.as_json(*figures.count(GAMES, Path(folder), warn)))


def read_deck(file: Place, warn: Warn = warnings.warn) -> list[registry.Card]:
    """Returns the cards in the file's order, with repeats. Raises BadInput."""
    return registry.read_deck(Path(file), warn)


def _opened(source: Input, table: TableFile, warn: Warn, slow_motion: float | None) -> Source:
    given: AnyGame | Path | None = None
    if table is not None:
        given = _game_at(table, warn) if isinstance(table, Mapping) else Path(table)
    if isinstance(source, str | PathLike):
        return open_source(GAMES, Path(source), given, warn, slow_motion)
    entries: list[Any] = list(source)
    if entries and all(map(_names_a_file, entries)):
        first, *more = map(Path, entries)
        return open_source(GAMES, first, given, warn, slow_motion, more)
    if given is None:
        mend = (
            'Give a table file, or its keys: table={"game": "tacocat", "players": ["Ana", "Ben"]}.'
        )
        raise BadInput(_EVENTS, f"no table says who is playing. {mend}")
    if slow_motion is not None:
        raise BadInput(_EVENTS, "these have no film to be a slow motion. Leave out slow_motion.")
    game = GAMES.read(given, warn) if isinstance(given, Path) else given
    if entries and isinstance(last := entries[-1], Tick):  # A log has no ticks, but may end.
        entries[-1] = End(last.t)
    text = "".join(f"{_as_json(_EVENTS, event)}\n" for event in entries)
    log = read_log(game, LogFile(_EVENTS, is_typed=True, data=text.encode()), warn)
    return source_of_log(game, _EVENTS, log, warn)


def _names_a_file(entry: object) -> bool:
    """Text with no suffix is more likely a mistaken event."""
    is_name = isinstance(entry, str) and Path(entry).suffix[1:].isalnum()
    return is_name or isinstance(entry, PathLike)


def _game_at(keys: Mapping[str, Any], warn: Warn) -> AnyGame:
    """The paths among the keys start from the current folder."""
    written = json.loads(_as_json(_TABLE, keys), object_pairs_hook=_without_none)
    check_version(_TABLE, written.pop(VERSION_KEY, FORMAT_VERSION))
    try:
        return GAMES.at_table(_TABLE, composed(written), warn)
    except SetupError as error:
        raise BadInput(_TABLE, str(error)) from None


def _without_none(pairs: Iterable[tuple[str, Any]]) -> Json:
    return {key: value for key, value in pairs if value is not None}


def _as_json(name: Path, value: object) -> str:
    """What is in memory passes as text, so that it is checked just as a file is."""

    def plain(other: Any) -> object:
        if isinstance(other, Mapping):
            return dict(other)
        if isinstance(other, PathLike):
            return str(other)
        return other.tolist() if hasattr(other, "tolist") else to_json(other)  # NumPy has tolist.

    try:
        return json.dumps(value, default=plain)
    except (AttributeError, TypeError, ValueError, RecursionError):
        problem = f"{value!r:.60} holds more than text, numbers, lists and dictionaries."
        raise BadInput(name, problem) from None
