"""Which cue goes with which line of Taboo's log."""

from engine.events import Pause, Resume
from engine.taboo.events import GUESSED, PASSED, Buzz, Doubt, Point, TeamWins, TimeUp, Turn
from referee.games.taboo.umpire import Line, Taken

_CUES: dict[type, str] = {
    Turn: "go",
    Buzz: "buzz",
    Doubt: "suggestion",
    TimeUp: "time_up",
    TeamWins: "win",
}
_IN_A_TURN: dict[type, str] = {Pause: "pause", Resume: "go"}
_POINTS = {GUESSED: "point", PASSED: "pass"}


def cue_for(line: Line, is_in_a_turn: bool) -> str | None:
    if isinstance(line, Taken):
        return _IN_A_TURN.get(type(line.event)) if is_in_a_turn else None
    return _POINTS.get(line.reason) if isinstance(line, Point) else _CUES.get(type(line))
