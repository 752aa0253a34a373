"""Scores the recording of a check again, once it has been judged afresh."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace

from engine.lines import Line, Standing
from referee.games.tacocat.check.cues import Round
from referee.games.tacocat.check.gauge import Gauge
from referee.games.tacocat.check.result import result_of
from referee.games.tacocat.table import TacoCatTable
from referee.recording.footage import Footage


def with_result(
    lines: Generator[Line], rounds: Sequence[Round], table: TacoCatTable, footage: Footage
) -> Generator[Line]:
    """Yields the same lines, with the result in the last."""
    judged: list[Line] = []
    with closing(lines):
        for line in lines:
            if isinstance(line, Standing):
                result = result_of(rounds, table, judged, _gauged(footage))
                yield replace(line, figures={**line.figures, "check": result})
            else:
                judged.append(line)
                yield line


def _gauged(footage: Footage) -> Gauge:
    gauge, picture, sound = Gauge(), footage.picture, footage.sound
    for frame in picture.frames() if picture else ():
        gauge.add(frame)
    for block in sound.sound() if sound else ():
        gauge.add(block)
    return gauge
