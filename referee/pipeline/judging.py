"""Turns a source into the log of its game, or into its observations alone."""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from engine.events import Covered, Senses, Watching
from engine.lines import Line, as_json, unwrapped
from referee.errors import Warn
from referee.perception.report import Report
from referee.perception.sequencer import Sequencer
from referee.pipeline.progress import saving_progress, with_progress
from referee.pipeline.reading import perceive
from referee.pipeline.source import Source
from referee.pipeline.umpire import Umpire
from referee.recording.folder import check_destination, record

Follow = Callable[[Iterable[Report]], Iterable[Report]]


def judge(
    source: Source, warn: Warn, out: Path | None = None, follow: Follow | None = None
) -> Generator[Line]:
    """Loads the models now, and reads the source as the lines are taken. The last is the standing.

    They are recorded in `out`, but for a slow motion. `follow` sees the reading's progress.
    """
    if out := None if source.is_slowed else out:
        check_destination(out, source.table)
    if doubt := source.game.doubt_about([*map(unwrapped, source.events)]):
        warn(doubt)
    umpire = Umpire(source.game, warn)
    follow = follow or partial(with_progress, duration=source.duration)
    lines = ruled(umpire, follow(perceive(source, lambda: umpire.state, warn)))
    lines = source.game.concluded(lines, source)
    return _recorded(lines, source, out) if out else lines


def ruled(umpire: Umpire[Any], reports: Iterable[Report]) -> Generator[Line]:
    for report in reports:
        yield from umpire.take(report)
    yield umpire.standing


def observe(source: Source, warn: Warn) -> Iterator[Line]:
    """Gives what was seen and heard, with no rules. Like `judge`, it loads the models now."""
    game, sequencer = source.game, Sequencer()
    unwanted = (Senses, Covered, Watching, *game.codec.commands)
    if not (source.media or game.waits_for_detectors):  # Its log says when each word was made out.
        return (each for each in source.events if not isinstance(unwrapped(each), unwanted))

    def due(report: Report) -> Iterable[Any]:
        if not game.waits_for_detectors:
            return report.events
        sequencer.add(report.events)
        return iter(partial(sequencer.take, report, None), None)

    reports = with_progress(perceive(source, game.start, warn, sees_all=True), source.duration)
    return (each for report in reports for each in due(report) if not isinstance(each, unwanted))


def _recorded(lines: Iterable[Line], source: Source, out: Path) -> Generator[Line]:
    with record(out, source.table, source.tracks, saving_progress(source.duration)) as recorder:
        for line in lines:
            recorder.write(as_json(line))
            yield line
