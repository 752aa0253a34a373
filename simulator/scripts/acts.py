"""Acts are what happens in a scripted game. A script gives their truth as public events.

Every time is in seconds from the start of the film.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from simulator.scripts.habits import Habit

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
    A card that is placed slowly `slides` into place for so long. One that `slides_off` comes to
    rest beside the pile. One flipped `into_race` follows a match or a special card by momentum.
    """

    t: float
    player: str
    card: str
    shown: float
    peeked: float | None = None
    lingered: float = 0.0
    slides: float = 0.0
    slides_off: bool = False
    into_race: bool = False


@dataclass(frozen=True)
class ScriptedWord:
    """A player starts to say `word` at `t`. A `stray` word belongs to no turn."""

    t: float
    player: str
    word: str
    stray: bool = False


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
    A `gentle` hand is laid down slowly and quietly. One that `scatters` spreads the pile about.
    """

    t: float
    player: str
    lifted: float
    style: SlapStyle = SlapStyle.PLAIN
    again: float | None = None
    steepness: float = 0.0
    beside: bool | None = None
    changes_hands: bool = False
    gentle: bool = False
    scatters: bool = False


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


class Tidying(StrEnum):
    """Tidying moves cards that are already on the table."""

    PUSH = "push the pile"
    SQUARE = "square the pile"
    PUT_BACK = "put back a card"


@dataclass(frozen=True)
class ScriptedTidying:
    """A hand sets off at `t`, and moves the cards from when it `arrives` until it `leaves`."""

    t: float
    player: str
    tidying: Tidying
    arrives: float
    leaves: float


class Refreshment(StrEnum):
    SNACK = "reach for a snack"
    CUP_BY_PILE = "put a cup down near the pile"
    CUP_OVER_PILE = "pass a cup over the pile"


@dataclass(frozen=True)
class ScriptedRefreshment:
    """A hand sets off at `t`, `arrives` at a bowl or a cup, and `leaves` when it has done."""

    t: float
    player: str
    refreshment: Refreshment
    arrives: float
    leaves: float


@dataclass(frozen=True)
class ScriptedGesture:
    """A gesture is complete at `t`, though it may go on.

    `beats` are the moments when the hands strike, or when a rub has gone half way round. A sloppy
    gesture has a `size` below 1. In one that is `one_handed`, a hand that holds a deck stays put.
    """

    t: float
    player: str
    gesture: str
    started: float
    beats: tuple[float, ...]
    size: float = 1.0
    one_handed: bool = False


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
Act = ObservableAct | ScriptedErrand | ScriptedFidget | ScriptedTidying | ScriptedRefreshment


@dataclass(frozen=True)
class Script:
    """A script holds one game's acts in time order, and how each pile truly ended."""

    seed: int
    players: tuple[str, ...]
    deal: int
    duration: float
    acts: tuple[Act, ...]
    outcomes: tuple[PileOutcome, ...]
    habits: frozenset[Habit] = frozenset()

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
