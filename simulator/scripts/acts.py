"""Acts are what happens in a scripted game. A script gives their truth as public events.

Every time is in seconds from the start of the film.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

CHANT = ("taco", "cat", "goat", "cheese", "pizza")
GESTURE_OF_CARD = {
    "gorilla": "chest_beat",
    "groundhog": "knock",
    "narwhal": "overhead_clap",
    "moose": "overhead_clap",
    "panda": "belly_rub",
    "flapjack": "double_clap",
    "sea_lion": "double_clap",
}
GESTURES = tuple(dict.fromkeys(GESTURE_OF_CARD.values()))
BOX_SPECIALS = ("gorilla", "groundhog", "narwhal")
CARD_NAMES = (*CHANT, *BOX_SPECIALS)

JsonEvent = dict[str, Any]


@dataclass(frozen=True)
class ScriptedFlip:
    """A card's face first shows at `shown`, and the card comes to rest at `t`.

    Its owner has lifted it to look from `peeked` on, or has `lingered` so long with it on the deck.
    """

    t: float
    player: str
    card: str
    shown: float
    peeked: float | None = None
    lingered: float = 0.0


@dataclass(frozen=True)
class ScriptedWord:
    """A player starts to say `word` at `t`."""

    t: float
    player: str
    word: str


class SlapStyle(StrEnum):
    PLAIN = "plain"
    FROM_ABOVE = "from above"  # the flipper's hand stays over the pile
    HOVER = "hover"
    SLIDE = "slide"  # along the table, and under the hands that are there
    TWO_HANDED = "two-handed"
    REPEATED = "repeated"


@dataclass(frozen=True)
class ScriptedSlap:
    """A hand lands at `t` and stays until `lifted`.

    The other hand, or the same one, lands `again`. `steepness` runs from 0, a lunge, to 1, a hand
    that comes down almost upright. `beside` keeps it to its own side of the pile; None is chance.
    """

    t: float
    player: str
    lifted: float
    style: SlapStyle = SlapStyle.PLAIN
    again: float | None = None
    steepness: float = 0.0
    beside: bool | None = None
    changes_hands: bool = False


@dataclass(frozen=True)
class ScriptedFlinch:
    """A hand sets off at `t`, `stops` short of the pile, and `leaves`."""

    t: float
    player: str
    stops: float
    leaves: float


class Errand(StrEnum):
    """An errand brings a hand to the pile for something other than a flip or a slap."""

    SQUARE = "square the pile"
    REST = "rest near the pile"
    REACH = "reach across"


@dataclass(frozen=True)
class ScriptedErrand:
    """A hand sets off on an errand at `t`, `arrives`, and `leaves`. There is nothing to observe."""

    t: float
    player: str
    errand: Errand
    arrives: float
    leaves: float


@dataclass(frozen=True)
class ScriptedGesture:
    """A gesture is complete at `t`, though it may go on.

    `beats` are the moments when the hands strike, or when a rub has gone half way round.
    """

    t: float
    player: str
    gesture: str
    started: float
    beats: tuple[float, ...]


@dataclass(frozen=True)
class ScriptedFidget:
    """From `t` the hands wander about the body, `until` they go back. That is no gesture."""

    t: float
    player: str
    until: float


@dataclass(frozen=True)
class ScriptedGather:
    """The loser's hand is on the pile at `grabbed`, pulls at `t`, and has it home at `stowed`."""

    t: float
    player: str
    cards: int
    grabbed: float
    stowed: float


@dataclass(frozen=True)
class PileOutcome:
    """An outcome says how a pile ended. `reason` is a `takes_pile` reason, or "wins".

    `gap` separates the two hands that decide a race: the last two, or for a win the first two.
    `covered_after` runs from the card's face first showing to the first hand landing.
    """

    t: float
    player: str
    reason: str
    cards: int
    gap: float | None = None
    covered_after: float | None = None


ObservableAct = (
    ScriptedFlip | ScriptedWord | ScriptedSlap | ScriptedFlinch | ScriptedGesture | ScriptedGather
)
Act = ObservableAct | ScriptedErrand | ScriptedFidget


@dataclass(frozen=True)
class Script:
    """A script holds one game's acts in time order, and how each pile truly ended."""

    seed: int
    players: tuple[str, ...]
    deal: int
    duration: float
    acts: tuple[Act, ...]
    outcomes: tuple[PileOutcome, ...]

    @property
    def winner(self) -> str | None:
        """Returns who won, or None when the film stops first."""
        return next((end.player for end in self.outcomes if end.reason == "wins"), None)

    def observations(self) -> list[JsonEvent]:
        """Returns what a perfect referee would observe, in time order, closed by `end`."""
        seen = [_observation(act) for act in self.acts if isinstance(act, ObservableAct)]
        seen += [
            {"type": "peek", "t": round(act.peeked, 4), "player": act.player}
            for act in self.acts
            if isinstance(act, ScriptedFlip) and act.peeked is not None
        ]
        seen.sort(key=lambda event: event["t"])
        return [*seen, {"type": "end", "t": round(self.duration, 4)}]

    def rulings(self) -> list[JsonEvent]:
        """Returns a perfect referee's rulings. A foul has no `gap` or `covered_after`."""
        return [_ruling(outcome) for outcome in self.outcomes]


def _observation(act: ObservableAct) -> JsonEvent:
    t = round(act.t, 4)
    match act:
        case ScriptedFlip():
            return {"type": "flip", "t": t, "player": act.player, "card": act.card}
        case ScriptedWord():
            return {"type": "word", "t": t, "word": act.word}
        case ScriptedSlap():
            return {"type": "slap", "t": t, "player": act.player, "error": 0.0}
        case ScriptedFlinch():
            return {"type": "flinch", "t": t, "player": act.player}
        case ScriptedGesture():
            return {"type": "gesture", "t": t, "player": act.player, "gesture": act.gesture}
        case ScriptedGather():
            return {"type": "gather", "t": t, "player": act.player}


def _ruling(outcome: PileOutcome) -> JsonEvent:
    ruling: JsonEvent = {"type": "wins", "t": round(outcome.t, 4), "player": outcome.player}
    if outcome.reason != "wins":
        ruling |= {"type": "takes_pile", "cards": outcome.cards, "reason": outcome.reason}
    for name, seconds in (("gap", outcome.gap), ("covered_after", outcome.covered_after)):
        ruling[name] = None if seconds is None else round(seconds, 4)
    return ruling
