"""Reads the JSON of each line of a log, within the limits and around any damage."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from engine.errors import EventError
from referee.errors import BadInput, Warn
from referee.files.documents import TOO_DEEP, composed, excess_of
from referee.files.reading import UTF16_MARKS, read_bytes
from referee.limits import MOST_LINE_BYTES, MOST_LOG_BYTES, MOST_LOG_LINES

_ONE_A_LINE = 'Write one object a line, such as {"type": "word", "t": 1, "word": "taco"}.'
_SPLIT = "Split it into a log for each game."
_TYPED_BY_NOBODY = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_NAMED_LINES = 5


class LogFile:
    """A crash or a bad disk costs only the lines that it struck. A person's mistake is refused.

    In a log that `is_typed`, a line that is not JSON is a mistake, unless the file holds bytes that
    no keyboard gives. In any log, so is a wrong event, unless some other line is damaged.
    """

    def __init__(self, path: Path, is_typed: bool = False, data: bytes | None = None) -> None:
        """With `data`, the log is in memory, and `path` only names it."""
        self.path, data = path, read_bytes(path, MOST_LOG_BYTES, _SPLIT) if data is None else data
        if data.startswith(UTF16_MARKS):
            data = data.decode("utf-16", "replace").encode()
        if max(data.count(b"\n"), data.count(b"\r")) > MOST_LOG_LINES:
            raise BadInput(path, f"this is too long (over {MOST_LOG_LINES:,} lines). {_SPLIT}")
        self._data = data.removeprefix(codecs.BOM_UTF8)
        self._is_strict = is_typed and not _TYPED_BY_NOBODY.search(data)
        self._damaged: list[int] = []
        self._wrong: list[int] = []
        self._mistake: BadInput | None = None
        self._cut_off: int | None = None

    def objects(self) -> Iterator[tuple[int, Any]]:
        """Yields each line's number and value. Raises BadInput."""
        lines = self._data.splitlines()
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            value, problem = _parsed(line)
            if problem is None and (self._is_strict or isinstance(value, dict)):
                yield number, value
            elif number == len(lines) and self._breaks_off_in(line):
                self._cut_off = number
            elif self._is_strict:
                raise BadInput(self.path, f"line {number} {problem}")
            else:
                self._damaged.append(number)

    def passes(self, number: int, check: Callable[[Any], None], event: object) -> bool:
        try:
            check(event)
        except EventError as error:
            self.reject(number, error)
            return False
        return True

    def reject(self, number: int, problem: object) -> None:
        """Notes a line that is JSON, but no event of this game. Raises BadInput, or `tell` will."""
        self._mistake = self._mistake or BadInput(self.path, f"line {number}: {problem}")
        if self._is_strict:
            raise self._mistake from None
        self._wrong.append(number)

    def tell(self, warn: Warn | None) -> None:
        """Reports what was left out. That is bad input if there is nobody to `warn`."""
        if self._mistake and not self._damaged:
            raise self._mistake
        notes = []
        if self._damaged:
            lost = _lines_in_words(sorted({*self._damaged, *self._wrong}))
            notes.append(f"{lost} damaged, and left out. Check the counts or score after that.")
        if self._cut_off:
            notes.append(f"the log is cut off in line {self._cut_off}; that line is left out.")
        for note in notes:
            if warn is None:
                raise BadInput(self.path, note)
            warn(f"{self.path}: {note}")

    def _breaks_off_in(self, last: bytes) -> bool:
        is_unfinished = not last.rstrip().endswith(b"}") or last.count(b"{") > last.count(b"}")
        return self._data.endswith(last) and last.lstrip().startswith(b"{") and is_unfinished


def readable_lines(path: Path) -> Iterator[dict[str, Any]]:
    """Yields the log's objects unchecked, and none if it cannot be opened."""
    try:
        log = LogFile(path)
    except BadInput:
        return iter(())
    return (fields for _, fields in log.objects())


def _parsed(line: bytes) -> tuple[Any, str | None]:
    """Returns the line's value, or else what is wrong with it."""
    if len(line) > MOST_LINE_BYTES:
        return None, f"is too long (over {MOST_LINE_BYTES // 1000} kB). {_ONE_A_LINE}"
    try:
        value = json.loads(line.decode())
    except UnicodeDecodeError:
        return None, "is not UTF-8 text. Save the file as UTF-8."
    except RecursionError:
        return None, f"{TOO_DEEP}. {_ONE_A_LINE}"
    except ValueError as error:
        if line.lstrip().startswith(b"["):
            return None, f"begins a JSON list. Take out its brackets and commas. {_ONE_A_LINE}"
        place = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        return None, f"is not JSON{place}. {_ONE_A_LINE}"
    if excess := excess_of(value):
        return None, f"{excess}. Correct or delete it."
    return (value if line.isascii() and b"\\u" not in line else composed(value)), None


def _lines_in_words(numbers: list[int]) -> str:
    named = ", ".join(map(str, numbers[:_NAMED_LINES]))
    if len(numbers) > _NAMED_LINES:
        named += f" and {len(numbers) - _NAMED_LINES} more"
    return f"lines {named} are" if numbers[1:] else f"line {named} is"
