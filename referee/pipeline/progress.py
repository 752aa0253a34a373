"""Shows how far a long input has been read: a bar on a terminal, and plain lines in a file."""

import sys
from collections.abc import Callable, Iterable, Iterator
from time import monotonic

from tqdm import tqdm

from referee import console
from referee.perception.report import Report

_BAR_AFTER_S = 2.0  # Shorter work needs no bar.
_LINE_EVERY_S = 10.0  # This shows life without burying the warnings.
_BAR_FORMAT = "{percentage:3.0f}%|{bar}| {n:.0f} of {total:.0f} s, {remaining} to go"
_OPEN_ENDED_FORMAT = "{n:.0f} s read"


def with_progress(reports: Iterable[Report], duration: float | None) -> Iterator[Report]:
    return (_with_bar if sys.stderr.isatty() else _with_lines)(iter(reports), duration)


def saving_progress(duration: float | None) -> Callable[[float], None]:
    """The result takes the seconds that are saved. Only a film that is encoded takes that long."""
    return _line_printer("saved", duration, _BAR_AFTER_S)


def _line_printer(verb: str, duration: float | None, after_s: float) -> Callable[[float], None]:
    due, whole = monotonic() + after_s, f" of {duration:.0f}" if duration else ""

    def show(done_to: float) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _LINE_EVERY_S
            console.note(f"{_seconds_read(done_to, duration):.0f}{whole} s {verb}")

    return show


def _with_bar(reports: Iterator[Report], duration: float | None) -> Iterator[Report]:
    # Every printed line redraws a bar that exists, whatever its own delay: so make it late.
    due = monotonic() + _BAR_AFTER_S
    for report in reports:
        yield report
        if report.read_to is not None and monotonic() >= due:
            break
    else:
        return
    shape = _BAR_FORMAT if duration else _OPEN_ENDED_FORMAT
    done = _seconds_read(report.read_to, duration)
    with tqdm(total=duration, initial=done, bar_format=shape, leave=False) as bar:
        for report in reports:
            bar.update(_seconds_read(report.read_to, duration) - bar.n)
            yield report


def _with_lines(reports: Iterator[Report], duration: float | None) -> Iterator[Report]:
    show = _line_printer("read", duration, _LINE_EVERY_S)
    for report in reports:
        if report.read_to is not None:
            show(report.read_to)
        yield report


def _seconds_read(read_to: float | None, duration: float | None) -> float:
    return min(read_to or 0.0, duration or read_to or 0.0)
