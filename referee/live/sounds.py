"""Which cue goes with which line of the log, and who plays it."""

from engine.events import Pause, Resume, Suggestion, TakesPile, Unsure, Wins
from engine.tacocat import FOULS
from referee.devices.loudspeaker import Loudspeaker
from referee.pipeline import Line

_CUES: dict[type, str] = {
    Unsure: "unsure",
    Suggestion: "suggestion",
    Wins: "win",
    Pause: "pause",
    Resume: "go",
}


def cue_for(line: Line) -> str | None:
    if isinstance(line, TakesPile):
        return "buzzer" if line.reason in FOULS else None if line.reason == "table" else "pile"
    return _CUES.get(type(line))


class Sounds:
    """`latest` is the number and the name of a cue."""

    def __init__(self) -> None:
        self.loudspeaker = Loudspeaker()
        self.latest = (0, "")

    @property
    def for_the_page(self) -> tuple[int, str] | None:
        """A browser has its own way to the loudspeaker."""
        return self.latest if self.loudspeaker.fault else None

    def play(self, cue: str) -> None:
        self.latest = (self.latest[0] + 1, cue)
        self.loudspeaker.play(cue)
