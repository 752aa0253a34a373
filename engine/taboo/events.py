"""These are Taboo's own observations, commands and rulings, beside those that all games share."""

from engine import events
from engine.codec import EventCodec
from engine.events import AnyVerdict, Logged, Ruled

SPEAKER, OTHER = VOICES = ("speaker", "other")
GUESSED, BUZZED, PASSED = "guessed", "buzzed", "passed"
SUGGESTED = "suggested"
ABOUTS = (BUZZED, SUGGESTED, GUESSED, PASSED)
BY_THE_TABLE = "table"  # This is the rule of a buzz that an opponent pressed.
# These say why the referee only asks: it cannot tell who spoke, it is not sure of the word, either
# of those came of noise, or nobody had read the card yet.
UNSURE_VOICE, UNSURE_WORD, IN_NOISE, NEW_CARD = "voice", "word", "noise", "new_card"
MAYBE_GUESSED = "guess"  # This is the reason of a suggestion that asks for a point, not a buzz.
COMPOUND = "compound"  # A point is taken back for this reason if its word went on: "dog house".
MIME = "mime"  # This is the name of Taboo's only gesture.


class Said(Logged, type="word"):
    """A word started. `voice` is one of VOICES, or None when it cannot be placed.

    It is `noisy` if the background was loud against it.
    """

    word: str
    voice: str | None
    confidence: float = 1.0
    noisy: bool = False


class Noise(Logged, type="noise"):
    """Someone began to hum, bark or the like."""

    voice: str | None


class Shown(Logged, type="card"):
    """A printed card was held to the camera."""

    target: str
    forbidden: tuple[str, ...]


class StartTurn(Logged, type="start_turn"):
    """The timer is turned. The team that is due may name its `speaker`, as for a tie-break."""

    speaker: str | None = None


class Pass(Logged, type="pass"):
    """The speaker gives up the card."""


class Guessed(Logged, type="guessed"):
    """The team got it."""


class BuzzIn(Logged, type="buzz_in"):
    """An opponent presses the buzzer."""


class SetScore(Logged, type="set_score"):
    """The table corrects a team's score."""

    team: str
    points: int


class TabooVerdict(AnyVerdict):
    """The table says whether a call `stands`. It was made on the card with this `target`."""

    about: str  # This is one of ABOUTS.
    stands: bool
    target: str | None = None


class Challenge(Logged, type="challenge"):
    """Someone disputes a call, which is named as in a verdict.

    The rules pass over it: a live game adds the `Pause`, and the table's answer is a verdict.
    """

    at: float
    about: str
    target: str | None = None


class ChallengeSettled(Logged, type="challenge_settled"):
    """The table has done with its `Challenge`."""


class Turn(Ruled, type="turn"):
    """A turn has begun."""

    team: str
    player: str


class Dealt(Ruled, type="dealt"):
    """This card of the deck shows from now on."""

    target: str
    forbidden: tuple[str, ...]


class Buzz(Ruled, type="buzz"):
    """What was `heard` from `said_at` on breaks a `rule`, against this `word` of the card."""

    heard: str | None
    word: str | None
    rule: str
    player: str
    said_at: float


class Doubt(Ruled, type="suggestion"):
    """The referee suggests a `Buzz`, which the table may confirm. Its rule is the `reason`.

    It only asks `because` of UNSURE_VOICE or the like, or with None, because of a house rule.
    If it `may_be_guess`, the table may also answer that the team got it. With the reason
    MAYBE_GUESSED, that is all that it suggests.
    """

    player: str
    reason: str
    heard: str | None
    word: str | None
    said_at: float
    because: str | None = None
    may_be_guess: bool = False


class Point(Ruled, type="point"):
    """A team scores. The `reason` is GUESSED, BUZZED or PASSED."""

    team: str
    reason: str


class TimeUp(Ruled, type="time_up"):
    """The turn is over."""


class TeamWins(Ruled, type="wins"):
    """The game is over."""

    team: str


class TakenBack(Ruled, type="cancelled"):
    """An earlier `ruling` (its type) no longer stands, for this `reason`."""

    ruling: str
    team: str | None
    reason: str


Observation = Said | Noise | Shown | events.Gesture | events.Senses
_Reversal = events.Undo | events.Redo
_SharedCommand = events.Confirm | events.Pause | events.Resume | _Reversal | events.End
_Dispute = TabooVerdict | Challenge | ChallengeSettled
Command = StartTurn | Pass | Guessed | BuzzIn | SetScore | _Dispute | _SharedCommand | events.Speech
Event = Observation | Command | events.Tick
Ruling = Turn | Dealt | Buzz | Doubt | Point | TimeUp | TeamWins | TakenBack

TABOO_EVENTS = EventCodec(Observation, Command, Ruling)
