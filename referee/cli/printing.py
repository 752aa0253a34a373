"""Prints the lines of a game, in words or as JSON."""

from collections.abc import Iterable

from engine.lines import Line, as_json
from referee import console
from referee.game import AnyGame


def tell(game: AnyGame | type[AnyGame], lines: Iterable[Line], in_json: bool) -> int:
    """Prints each line as it comes, and returns how many there were."""
    count = 0
    for line in lines:
        count += 1
        if in_json:
            console.say_json(as_json(line))
        elif words := game.comment(line):
            console.say(words)
    return count
