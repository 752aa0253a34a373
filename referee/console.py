"""What the commands print: results on standard output, and all else on standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tqdm import tqdm

from referee.perception import Report

_PROGRESS_AFTER_S = 2.0  # shorter work needs no bar
_PROGRESS_FORMAT = "{percentage:3.0f}%|{bar}| {n:.0f} of {total:.0f} s, {remaining} to go"
_OPEN_ENDED_FORMAT = "{n:.0f} s judged"


def say(text: str) -> None:
    tqdm.write(text, file=sys.stdout)  # keeps clear of the progress bar
    sys.stdout.flush()


def say_json(line: Mapping[str, Any]) -> None:
    say(json.dumps(line))


def note(text: str) -> None:
    tqdm.write(text, file=sys.stderr)


def warn(text: str) -> None:
    note(f"Warning: {text}")


def with_progress(reports: Iterable[Report], duration: float | None) -> Iterator[Report]:
    shape = _PROGRESS_FORMAT if duration else _OPEN_ENDED_FORMAT
    redraw_s = 0.2 if sys.stderr.isatty() else 10.0  # a file keeps every redrawing
    with tqdm(
        total=duration,
        bar_format=shape,
        delay=_PROGRESS_AFTER_S if sys.stderr.isatty() else redraw_s,
        mininterval=redraw_s,
        leave=False,
    ) as bar:
        for report in reports:
            if report.read_to is not None:
                bar.update(min(report.read_to, duration or report.read_to) - bar.n)
            yield report
