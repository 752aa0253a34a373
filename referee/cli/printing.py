"""Prints the lines of a game, in words or as JSON, and records them."""

from collections.abc import Iterable
from typing import Any

from referee import console
from referee.games.taboo import commentary as taboo_commentary
from referee.games.taboo import umpire as taboo_umpire
from referee.games.tacocat.commentary import comment
from referee.pipeline.judging import Line, as_json
from referee.recording.folder import Recorder


def tell(lines: Iterable[Line], in_json: bool, recorder: Recorder | None = None) -> int:
    """Print and record each line as it comes, and return how many there were."""
    return _tell(((as_json(line), comment(line)) for line in lines), in_json, recorder)


def tell_taboo(
    lines: Iterable[taboo_umpire.Line], in_json: bool, recorder: Recorder | None = None
) -> int:
    told = ((taboo_umpire.as_json(line), taboo_commentary.comment(line)) for line in lines)
    return _tell(told, in_json, recorder)


def _tell(
    lines: Iterable[tuple[dict[str, Any], str | None]], in_json: bool, recorder: Recorder | None
) -> int:
    count = 0
    for fields, words in lines:
        count += 1
        if recorder:
            recorder.write(fields)
        if in_json:
            console.say_json(fields)
        elif words:
            console.say(words)
    return count
