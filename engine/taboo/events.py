"""What is observed, commanded and ruled in Taboo, beside the events that both games share."""

from dataclasses import dataclass
from typing import ClassVar

from engine.codec import EventCodec
from engine.events import Confirm, End, Gesture, Pause, Resume, Ruled, Senses, Tick, Undo

SPEAKER, OTHER = VOICES = ("speaker", "other")
GUESSED, BUZZED, PASSED = "guessed", "buzzed", "passed"
SUGGESTED = "suggested"
ABOUTS = (BUZZED, SUGGESTED, GUESSED, PASSED)
BY_THE_TABLE = "table"  # the rule of a buzz that an opponent pressed
MIME = "mime"  # a Gesture's name


@dataclass(frozen=True)
class Said:
    """A word started. `voice` is one of VOICES, or None when it cannot be placed."""

    type: ClassVar[str] = "word"
    t: float
    word: str
    voice: str | None
    confidence: float = 1.0


@dataclass(frozen=True)
class Noise:
    """Someone began to hum, bark or the like."""

    type: ClassVar[str] = "noise"
    t: float
    voice: str | None


@dataclass(frozen=True)
class Shown:
    """A printed card was held to the camera."""

    type: ClassVar[str] = "card"
    t: float
    target: str
    forbidden: tuple[str, ...]


@dataclass(frozen=True)
class StartTurn:
    """The timer is turned. The team that is due may name its `speaker`, as for a tie-break."""

    type: ClassVar[str] = "start_turn"
    t: float
    speaker: str | None = None


@dataclass(frozen=True)
class Pass:
    """The speaker gives up the card."""

    type: ClassVar[str] = "pass"
    t: float


@dataclass(frozen=True)
class Guessed:
    """The team got it."""

    type: ClassVar[str] = "guessed"
    t: float


@dataclass(frozen=True)
class BuzzIn:
    """An opponent presses the buzzer."""

    type: ClassVar[str] = "buzz_in"
    t: float


@dataclass(frozen=True)
class SetScore:
    """The table corrects a team's score."""

    type: ClassVar[str] = "set_score"
    t: float
    team: str
    points: int


@dataclass(frozen=True)
class TabooVerdict:
    """Whether a call `stands`: the one of ABOUTS made `at` that time, on the card with `target`.

    One that `takes_back` the verdicts on its call says how that stood before them.
    """

    type: ClassVar[str] = "verdict"
    t: float
    at: float
    about: str
    stands: bool
    target: str | None = None
    takes_back: bool = False


@dataclass(frozen=True)
class Turn(Ruled):
    """A turn has begun."""

    type: ClassVar[str] = "turn"
    team: str
    player: str


@dataclass(frozen=True)
class Dealt(Ruled):
    """This card of the deck shows from now on."""

    type: ClassVar[str] = "dealt"
    target: str
    forbidden: tuple[str, ...]


@dataclass(frozen=True)
class Buzz(Ruled):
    """What was `heard` from `said_at` on breaks a `rule`, against this `word` of the card."""

    type: ClassVar[str] = "buzz"
    heard: str | None
    word: str | None
    rule: str
    player: str
    said_at: float


@dataclass(frozen=True)
class Doubt(Ruled):
    """A `Buzz` that the table may confirm. Its rule is the `reason`."""

    type: ClassVar[str] = "suggestion"
    player: str
    reason: str
    heard: str | None
    word: str | None
    said_at: float


@dataclass(frozen=True)
class Point(Ruled):
    """The `reason` is GUESSED, BUZZED or PASSED."""

    type: ClassVar[str] = "point"
    team: str
    reason: str


@dataclass(frozen=True)
class TimeUp(Ruled):
    """The turn is over."""

    type: ClassVar[str] = "time_up"


@dataclass(frozen=True)
class TeamWins(Ruled):
    """The game is over."""

    type: ClassVar[str] = "wins"
    team: str


@dataclass(frozen=True)
class TakenBack(Ruled):
    """An earlier `ruling` (its type) no longer stands, for this `reason`."""

    type: ClassVar[str] = "cancelled"
    ruling: str
    team: str | None
    reason: str


Observation = Said | Noise | Gesture | Shown | Senses
Command = (
    StartTurn
    | Pass
    | Guessed
    | BuzzIn
    | SetScore
    | Confirm
    | Pause
    | Resume
    | Undo
    | TabooVerdict
    | End
)
Event = Observation | Command | Tick
Ruling = Turn | Dealt | Buzz | Doubt | Point | TimeUp | TeamWins | TakenBack

TABOO_EVENTS = EventCodec(Observation, Command, Ruling)
