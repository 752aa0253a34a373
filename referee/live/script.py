"""A script says which sentence goes with each line of a game's log. The page has the words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.events import Pause, Resume
from engine.lines import Line
from referee.live.game import LiveGame


@dataclass(frozen=True)
class Phrase:
    """The page's phrase `say.KEY` has a blank for each of the `values`."""

    key: str
    values: dict[str, Any]


Sentence = Sequence[Phrase]
HUSH: Sentence = ()  # It stops what is being said.


def say(key: str, **values: Any) -> list[Phrase]:
    return [Phrase(key, values)]


class Script:
    """It serves one game, and a game's own script adds its calls."""

    def __init__(self, game: LiveGame[Any]) -> None:
        self._game = game

    def sentence_for(self, line: Line) -> Sentence | None:
        """With None, what is being said goes on. The game's state is already that after the line.

        A pause that the table asked for is no news to it.
        """
        if isinstance(line, Pause) and (fault := self._game.pauses.awaited):
            return say(f"lost.{fault.kind}")
        return HUSH if isinstance(line, Pause | Resume) else None

    def remark(self) -> Sentence | None:
        """Returns what is due and can wait until nothing else is being said, each time once."""
        return None
