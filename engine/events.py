"""These classes are what the referee observes, what the table commands, and what is ruled."""

from dataclasses import dataclass, field
from typing import ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Record:
    """Every subclass is a frozen dataclass, and `class Flip(..., type="flip")` sets its `type`."""

    type: ClassVar[str]

    def __init_subclass__(cls, type: str | None = None) -> None:
        if type is not None:
            cls.type = type
        dataclass(frozen=True)(cls)


class Logged(_Record):
    """Every event and ruling of every game derives from this class.

    `type` is its name in a log, and `t` is in seconds from the start of the input.
    """

    t: float


class Ruled(Logged):
    """Every ruling derives from this class. The ledger marks it as it is made.

    `call` is the number of the call that it makes or changes. One that makes a call has the times
    of the observations that it rests on as its `evidence`. One that is `redone` had been undone.
    """

    call: int | None = field(default=None, compare=False, repr=False, kw_only=True)
    evidence: tuple[float, ...] = field(default=(), compare=False, repr=False, kw_only=True)
    redone: bool = field(default=False, compare=False, repr=False, kw_only=True)


class AnyVerdict(Logged, type="verdict"):
    """The table decides on the call that was made `at` that time, `about` that matter.

    A verdict that `takes_back` the earlier ones on its call says how it stood before them.
    """

    at: float
    about: str | None
    takes_back: bool = field(default=False, kw_only=True)


class Flip(Logged, type="flip"):
    """A card came to rest on the pile. `player` and `card` are None when unsure.

    The rules pass over one that was `counted` already, as `Covered`.
    """

    player: str | None
    card: str | None
    confidence: float = 1.0
    counted: bool = False


class Covered(Logged, type="covered"):
    """A card came to rest, and a race covered it before it was read. Its `Flip` follows later."""

    player: str | None = None


class Word(Logged, type="word"):
    """A word started."""

    word: str
    confidence: float = 1.0


class Din(Logged, type="din"):
    """A sound was not heard as a chant word, but may have been one or drowned one."""


class Stall(Logged, type="stall"):
    """The table's camera gave no picture `until` then, so a hand may have landed unseen."""

    until: float


@dataclass(frozen=True)
class Evidence:
    """Evidence is what each detector found of a slap. Only the replay reads it, not the rules.

    The arm came from `direction`, in degrees clockwise from the picture's right. It was `seen` to
    land, within `seen_error`, at this `row` of the picture (0 to 1). `covered` is the chance that
    another hand then lay on it. Its thud was `heard` at this time in the sound, if at all. It may
    have come down `again`, and at first only have `hovered`, by that chance.
    """

    direction: float
    seen: float
    seen_error: float
    row: float
    covered: float
    heard: float | None = None
    again: float | None = None
    hovered: float = 0.0


class Slap(Logged, type="slap"):
    """A hand landed on the pile, within `error` seconds of `t` about 95% of the time.

    It surely landed `after` these players' hands, even where their errors overlap. A hand that
    `stayed` was seen to wait on the table from a special card until this slap, with no gesture.
    """

    player: str
    error: float = 0.0
    confidence: float = 1.0
    after: tuple[str, ...] = ()
    evidence: Evidence | None = None
    stayed: bool = False


class Gesture(Logged, type="gesture"):
    """A player completed a gesture."""

    player: str
    gesture: str


class Watching(Logged, type="watching"):
    """On this special card, only these `players` can be told to have made no gesture.

    It overrides `Senses` for this race. A later one holds for the whole race, and not from its `t`.
    """

    players: tuple[str, ...]


class Flinch(Logged, type="flinch"):
    """A player started to slap, and stopped."""

    player: str
    confidence: float = 1.0


class Peek(Logged, type="peek"):
    """A player looked at their card before showing it."""

    player: str
    confidence: float = 1.0


class Gather(Logged, type="gather"):
    """The pile left the table. `player` is None when unsure who took it."""

    player: str | None = None


class Senses(Logged, type="senses"):
    """The referee can perceive this from now on. Without this event, it perceives everything.

    `gestures` names the players whose gestures are watched; None means all of them.
    `unseen` names those whose slaps no camera sees.
    """

    picture: bool = True
    sound: bool = True
    gestures: tuple[str, ...] | None = None
    unseen: tuple[str, ...] = ()


class Underway(Logged, type="underway"):
    """Cards may have been played unseen, so the counts, the turn and the word are open.

    They lie on the pile as the input begins, or the picture is about to come back after damage.
    """


class GivePile(Logged, type="give_pile"):
    """The table decides who takes the pile."""

    player: str


class SetCards(Logged, type="set_cards"):
    """The table corrects a player's count."""

    player: str
    cards: int


class SetPlayers(Logged, type="set_players"):
    """Players join, leave or change places. `cards` and `seats` follow their order.

    `seats` and `pile` are as in the table file's first camera. The rules do not read them.
    Each pair in `renamed` is one player's old name and new. So many cards are `in_play` from now.
    """

    players: tuple[str, ...]
    cards: tuple[int, ...]
    seats: tuple[tuple[float, float], ...] | None = None
    pile: tuple[float, float, float, float] | None = None
    renamed: tuple[tuple[str, str], ...] = ()
    in_play: int | None = None


class Audition(Logged, type="audition"):
    """From now on a player's chant fouls are suggestions until their words have been heard right.

    Those who are `proven` have been already.
    """

    proven: tuple[str, ...] = ()


class Confirm(Logged, type="confirm"):
    """The table turns the latest suggestion into a ruling."""


class Pause(Logged, type="pause"):
    """No clock runs and no foul arises until `Resume`."""


class Resume(Logged, type="resume"):
    """Play goes on after a `Pause`."""


class Undo(Logged, type="undo"):
    """The table takes back the latest ruling that still stands."""


class Redo(Logged, type="redo"):
    """The table puts back what the latest `Undo` took, unless the game has moved on since."""


class Verdict(AnyVerdict):
    """The pile is the `loser`'s, or the race made a `winner`. With neither, nobody takes it."""

    about: str | None = None  # This is "race" or the name of a foul.
    loser: str | None = None
    winner: str | None = None


class Speech(Logged, type="speech"):
    """The referee's own voice may be heard from `at` to `until`, so no microphone is listened to.

    It replaces an earlier one with the same `at`. The rules pass over it.
    """

    at: float
    until: float


class End(Logged, type="end"):
    """The input ends; the clock has run to here."""


class Tick(Logged, type="tick"):
    """Every event before `t` has been handed in. A tick makes rulings prompt, and is not logged."""


class TakesPile(Ruled, type="takes_pile"):
    """A player takes the pile. In a race, they landed `margin` seconds after the previous hand.

    `first` slapped first, and is None when that was too close to call. `because` says what showed
    that the player made no gesture.
    """

    player: str
    cards: int
    reason: str
    margin: float | None = None
    first: str | None = None
    because: str | None = field(default=None, compare=False)


class Unsure(Ruled, type="unsure"):
    """The evidence cannot separate these players; the table decides."""

    players: tuple[str, ...]
    reason: str


class Suggestion(Ruled, type="suggestion"):
    """The referee suspects a foul, which the table may confirm."""

    player: str
    reason: str


class Wins(Ruled, type="wins"):
    """The game is over."""

    player: str


class Cancelled(Ruled, type="cancelled"):
    """An earlier `ruling` (its type) no longer stands, for this `reason`."""

    ruling: str
    player: str | None
    reason: str


class Redeal(Ruled, type="redeal"):
    """Nobody has a card left, so the pile's `cards` are dealt again."""

    cards: int


class Moved(Ruled, type="moved"):
    """A verdict on an earlier pile moves its `cards`. None stands for the pile in play."""

    cards: int
    giver: str | None
    taker: str | None


class Distrust(Ruled, type="distrust"):
    """The table keeps overruling calls `about` a race or this foul, so they are only suggested.

    The likely `cause` may concern some `players`.
    """

    about: str
    cause: str
    players: tuple[str, ...] = ()


class Trust(Ruled, type="trust"):
    """Calls `about` a race or this foul are firm again, after a `Distrust`."""

    about: str


_Action = Flip | Covered | Word | Slap | Gesture | Flinch | Peek | Gather
Observation = _Action | Din | Stall | Watching | Senses | Underway
_Correction = GivePile | SetCards | SetPlayers | Confirm | Undo | Redo | Verdict
Command = _Correction | Audition | Pause | Resume | Speech | End
Event = Observation | Command | Tick
Ruling = TakesPile | Unsure | Suggestion | Wins | Cancelled | Redeal | Moved | Distrust | Trust
