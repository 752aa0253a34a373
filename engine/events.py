"""What the referee observes, what the table commands, and what the referee rules.

Every `t` is in seconds from the start of the input. `type` is the event's name in a log.
"""

from dataclasses import dataclass, field
from typing import ClassVar


@dataclass(frozen=True)
class Flip:
    """A card came to rest on the pile. `player` and `card` are None when unsure.

    The rules pass over one that was `counted` already, as `Covered`.
    """

    type: ClassVar[str] = "flip"
    t: float
    player: str | None
    card: str | None
    confidence: float = 1.0
    counted: bool = False


@dataclass(frozen=True)
class Covered:
    """A card came to rest, and a race covered it before it was read. Its `Flip` follows later."""

    type: ClassVar[str] = "covered"
    t: float
    player: str | None = None


@dataclass(frozen=True)
class Word:
    """A word started."""

    type: ClassVar[str] = "word"
    t: float
    word: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Din:
    """A sound that was not heard as a chant word, but may have been or drowned one."""

    type: ClassVar[str] = "din"
    t: float


@dataclass(frozen=True)
class Evidence:
    """What each witness said of a slap. The rules do not read it; it is kept for the replay.

    The arm came from `direction`, in degrees clockwise from the picture's right. It was `seen` to
    land, within `seen_error`, at this `row` of the picture (0 to 1). `covered` is the chance that
    another hand then lay on it. Its thud was `heard` at this time in the sound, if at all. An arm
    that came down `again` may at first only have `hovered`, by that chance.
    """

    direction: float
    seen: float
    seen_error: float
    row: float
    covered: float
    heard: float | None = None
    again: float | None = None
    hovered: float = 0.0


@dataclass(frozen=True)
class Slap:
    """A hand landed on the pile, within `error` seconds of `t` about 95% of the time.

    It surely landed `after` these players' hands, even where their errors overlap.
    """

    type: ClassVar[str] = "slap"
    t: float
    player: str
    error: float = 0.0
    confidence: float = 1.0
    after: tuple[str, ...] = ()
    evidence: Evidence | None = None


@dataclass(frozen=True)
class Gesture:
    """A player completed a gesture."""

    type: ClassVar[str] = "gesture"
    t: float
    player: str
    gesture: str


@dataclass(frozen=True)
class Watching:
    """On this special card, only these `players` can be told to have made no gesture.

    It overrides `Senses` for this race. A later one holds for the whole race, and not from its `t`.
    """

    type: ClassVar[str] = "watching"
    t: float
    players: tuple[str, ...]


@dataclass(frozen=True)
class Flinch:
    """A player started to slap, and stopped."""

    type: ClassVar[str] = "flinch"
    t: float
    player: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Peek:
    """A player looked at their card before showing it."""

    type: ClassVar[str] = "peek"
    t: float
    player: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Gather:
    """The pile left the table. `player` is None when unsure who took it."""

    type: ClassVar[str] = "gather"
    t: float
    player: str | None = None


@dataclass(frozen=True)
class Senses:
    """What the referee can perceive from now on. A log without it perceives everything.

    `gestures` names the players whose gestures are watched; None means all of them.
    `unseen` names those whose slaps no camera sees.
    """

    type: ClassVar[str] = "senses"
    t: float
    picture: bool = True
    sound: bool = True
    gestures: tuple[str, ...] | None = None
    unseen: tuple[str, ...] = ()


@dataclass(frozen=True)
class Underway:
    """Cards may have been played unseen, so the counts, the turn and the word are open.

    They lie on the pile as the input begins, or the picture is about to come back after damage.
    """

    type: ClassVar[str] = "underway"
    t: float


@dataclass(frozen=True)
class GivePile:
    """The table decides who takes the pile."""

    type: ClassVar[str] = "give_pile"
    t: float
    player: str


@dataclass(frozen=True)
class SetCards:
    """The table corrects a player's count."""

    type: ClassVar[str] = "set_cards"
    t: float
    player: str
    cards: int


@dataclass(frozen=True)
class SetPlayers:
    """Players join, leave or change places. `cards` and `seats` follow their order.

    `seats` and `pile` are as in the table file's first camera. The rules do not read them.
    """

    type: ClassVar[str] = "set_players"
    t: float
    players: tuple[str, ...]
    cards: tuple[int, ...]
    seats: tuple[tuple[float, float], ...] | None = None
    pile: tuple[float, float, float, float] | None = None


@dataclass(frozen=True)
class Audition:
    """From now on a player's chant fouls are suggestions until their words have been heard right.

    Those who are `proven` have been already.
    """

    type: ClassVar[str] = "audition"
    t: float
    proven: tuple[str, ...] = ()


@dataclass(frozen=True)
class Confirm:
    """The table turns the latest suggestion into a ruling."""

    type: ClassVar[str] = "confirm"
    t: float


@dataclass(frozen=True)
class Pause:
    """No clock runs and no foul arises until `Resume`."""

    type: ClassVar[str] = "pause"
    t: float


@dataclass(frozen=True)
class Resume:
    """Play goes on after a `Pause`."""

    type: ClassVar[str] = "resume"
    t: float


@dataclass(frozen=True)
class Undo:
    """The table takes back the latest ruling that still stands."""

    type: ClassVar[str] = "undo"
    t: float


@dataclass(frozen=True)
class Verdict:
    """The table's word on the call made `at` that time, `about` a "race" or a foul of this name.

    That pile is the `loser`'s, or it made a `winner`, or with neither it was nobody's. One
    that `takes_back` the verdicts on its call says how that stood before them.
    """

    type: ClassVar[str] = "verdict"
    t: float
    at: float
    about: str | None = None
    loser: str | None = None
    winner: str | None = None
    takes_back: bool = False


@dataclass(frozen=True)
class End:
    """The input ends; the clock has run to here."""

    type: ClassVar[str] = "end"
    t: float


@dataclass(frozen=True)
class Tick:
    """Every event before `t` has been handed in. Never logged: it only makes rulings prompt."""

    type: ClassVar[str] = "tick"
    t: float


@dataclass(frozen=True, kw_only=True)
class Ruled:
    """Every ruling of every game is one of these. The ledger marks it as it is made.

    `call` is the number of the call that it makes or changes. One that makes a call has the times
    of the observations that it rests on as its `evidence`.
    """

    type: ClassVar[str]
    call: int | None = field(default=None, compare=False, repr=False)
    evidence: tuple[float, ...] = field(default=(), compare=False, repr=False)
    t: float = field(kw_only=False)


@dataclass(frozen=True)
class TakesPile(Ruled):
    """After a race, the loser landed `margin` seconds after the previous hand.

    `first` slapped first, and is None when that was too close to call.
    """

    type: ClassVar[str] = "takes_pile"
    player: str
    cards: int
    reason: str
    margin: float | None = None
    first: str | None = None


@dataclass(frozen=True)
class Unsure(Ruled):
    """The evidence cannot separate these players; the table decides."""

    type: ClassVar[str] = "unsure"
    players: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Suggestion(Ruled):
    """A foul that the table may confirm."""

    type: ClassVar[str] = "suggestion"
    player: str
    reason: str


@dataclass(frozen=True)
class Wins(Ruled):
    """The game is over."""

    type: ClassVar[str] = "wins"
    player: str


@dataclass(frozen=True)
class Cancelled(Ruled):
    """An earlier `ruling` (its type) no longer stands, for this `reason`."""

    type: ClassVar[str] = "cancelled"
    ruling: str
    player: str | None
    reason: str


@dataclass(frozen=True)
class Redeal(Ruled):
    """Nobody has a card left, so the pile's `cards` are dealt again."""

    type: ClassVar[str] = "redeal"
    cards: int


@dataclass(frozen=True)
class Moved(Ruled):
    """A verdict on an earlier pile moves its `cards`. None stands for the pile in play."""

    type: ClassVar[str] = "moved"
    cards: int
    giver: str | None
    taker: str | None


Observation = (
    Flip
    | Covered
    | Word
    | Din
    | Slap
    | Gesture
    | Watching
    | Flinch
    | Peek
    | Gather
    | Senses
    | Underway
)
Command = (
    GivePile | SetCards | SetPlayers | Audition | Confirm | Pause | Resume | Undo | Verdict | End
)
Event = Observation | Command | Tick
Ruling = TakesPile | Unsure | Suggestion | Wins | Cancelled | Redeal | Moved
