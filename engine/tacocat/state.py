"""The state holds everything that the referee knows about a game at one moment.

Times in here are on the game's clock, which stands still during a pause. Only `State.t`, the
rulings and their incidents are in the input's time.
"""

import math
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from engine import events
from engine.events import Flip, Gather, Gesture, Peek, Ruling, Slap, Word
from engine.recent_verdicts import RecentVerdicts
from engine.slapping.position import Position
from engine.tacocat import thresholds
from engine.tacocat.call_trust.record import NotedCall
from engine.tacocat.chant_trust import WordsHeardRight
from engine.tacocat.setup import Setup
from engine.tacocat.tracking.costs import BY_EAR, PERCEIVED, WRITTEN, Mishaps
from engine.tacocat.tracking.moves import Foul, PlayerTurn, Race
from engine.tacocat.tracking.reading import Circumstances
from engine.tacocat.tracking.tally import TableTally
from engine.tacocat.tracking.tracker import Tracker

Perceived = Flip | Word | Slap | Gesture | events.Watching | events.Flinch | Peek | Gather
Undoable = events.TakesPile | events.Wins | events.Unsure | events.Suggestion
M = TypeVar("M")


def remembered(*moves: M) -> tuple[M, ...]:
    return moves[-thresholds.REMEMBERED_MOVES :]


@dataclass(frozen=True)
class BetweenPiles:
    """A pile has ended, and the next flip will show what the table made of it."""

    t: float
    before: Position  # The pile is still on the table in this position.
    taker: int | None = None  # This is None while nobody has been given the pile.
    raced: bool = False
    foul: Foul | None = None
    unsure: tuple[str, ...] | None = None  # An open `unsure` names these players.
    why_unsure: str = field(default="", compare=False)
    claimant: int | None = None  # This seat wins if the table says so.
    # Each seat made no slap that counts. One that made no gesture either has what showed that.
    missing_hands: tuple[tuple[int, str | None], ...] = ()
    dealt: bool = False
    gather: Gather | None = None
    turn: PlayerTurn | None = (
        None  # This was the pile's last, whose word or flip may yet be reported.
    )


@dataclass(frozen=True)
class Suggested:
    """This is the latest suggestion on this pile. It is `fresh` until play goes on."""

    seat: int
    reason: str
    fresh: bool = True
    t: float = field(default=0.0, compare=False)
    incident: "Incident | None" = field(default=None, compare=False)


@dataclass(frozen=True)
class Incident:
    """An incident put a pile of so many `cards` at stake. A verdict points at one.

    It is `about` a RACE, a foul of this name, or "table". It lasts from the turn that led up to it
    until its call, in the input's time.
    """

    since: float
    until: float
    about: str
    cards: int


@dataclass(frozen=True)
class StandingRuling:
    """This ruling can be undone, by going back to the position `before` it."""

    ruling: events.TakesPile | events.Wins
    before: Position
    incident: Incident
    overruled: "Overruled | None" = None


@dataclass(frozen=True)
class Shortfall:
    """A seat was short of `cards` for a verdict, so another covered them, or the pile if None."""

    short_seat: int
    covered_by: int | None
    cards: int


@dataclass(frozen=True)
class Overruled:
    """`give_pile` replaced this ruling, which stands again if that is undone."""

    standing: StandingRuling
    between_piles: BetweenPiles
    position: Position


@dataclass(frozen=True)
class UndoneRuling:
    """An undo took back this ruling, and so turned the state `before` into the state `after`."""

    ruling: Undoable
    before: "State"
    after: "State"


@dataclass(frozen=True)
class State:
    """Read the fields down to `in_play`, but `position`, and the properties down to `can_undo`.

    The rest is the rules' own.
    """

    setup: Setup
    position: Position
    t: float = 0.0
    winner: str | None = None
    paused: bool = False
    distrust: tuple[events.Distrust, ...] = ()  # These kinds of call are only suggested for now.
    in_play: int = 0  # The counts and the pile should add up to so many cards.

    clock: float = 0.0
    paused_seconds: float = 0.0
    # Something happens then, even if no event comes.
    next_deadline: float = field(default=math.inf, compare=False)
    senses: events.Senses | None = None  # A log without one has perfect input.
    tracker: Tracker | None = field(default=None, compare=False, repr=False)  # None starts afresh.
    tally: TableTally = field(default_factory=TableTally)
    din_at: float = -math.inf
    stalled_until: float = -math.inf
    blind_until: float = -math.inf
    sounded_at: float = -math.inf  # The latest din or word came then, of the chant or not.
    heard_right: WordsHeardRight | None = None  # This is None until an `Audition` comes.
    is_joining: bool = False  # The input began in mid-game, and no turn has shown the place yet.
    may_open_as_dealt: bool = False  # The cards that it began with may only have lain about.

    last: PlayerTurn | None = None
    timed_out: tuple[str, ...] = ()  # The clocks of these fouls have run out since that turn.
    gestures: tuple[Gesture, ...] = ()
    race: Race | None = None
    between_piles: BetweenPiles | None = None
    suggested: Suggested | None = None

    history: tuple[StandingRuling, ...] = ()
    incidents: tuple[Incident, ...] = ()
    incident: Incident | None = None  # A pile that is given now would answer this one.
    noted_calls: tuple[NotedCall, ...] = ()
    shortfalls: tuple[Shortfall, ...] = ()
    recent_verdicts: "RecentVerdicts[State, events.Verdict] | None" = field(
        default=None, compare=False, repr=False
    )
    returned_cards: int = 0  # An undo put so many cards back under a pile already begun.
    just_undone: bool = False  # Nothing has been played since an undo.
    undone: tuple[UndoneRuling, ...] = field(default=(), compare=False, repr=False)
    new_rulings: tuple[Ruling, ...] = ()  # This is empty between steps.

    @property
    def cards(self) -> dict[str, int]:
        hands = zip(self.setup.players, self.position.hands, strict=True)
        return {player: hand.cards for player, hand in hands}

    @property
    def pile(self) -> int:
        return self.position.pile

    @property
    def counted(self) -> int:
        return sum(self.cards.values()) + self.pile

    @property
    def on_turn(self) -> str:
        return self.setup.players[self.position.seat]

    @property
    def due_word(self) -> str:
        return self.setup.edition.chant[self.position.due]

    @property
    def is_between_piles(self) -> bool:
        return self.between_piles is not None

    @property
    def is_unsure(self) -> bool:
        """Is an `unsure` still waiting for its answer?"""
        return self.between_piles is not None and self.between_piles.unsure is not None

    @property
    def claimant(self) -> str | None:
        """This player wins if the table confirms."""
        seat = None if self.between_piles is None else self.between_piles.claimant
        return None if seat is None else self.setup.players[seat]

    @property
    def has_suggestion(self) -> bool:
        return self.suggested is not None

    @property
    def not_yet_heard(self) -> tuple[str, ...]:
        """The chant fouls of these players are still only suggested."""
        heard = self.heard_right
        return tuple(name for name in self.setup.players if heard and not heard.is_enough_for(name))

    @property
    def can_undo(self) -> bool:
        return bool(self.history or self.is_unsure or (self.suggested and self.suggested.fresh))

    @property
    def mishaps(self) -> Mishaps:
        return WRITTEN if self.senses is None else PERCEIVED if self.sees else BY_EAR

    @property
    def circumstances(self) -> Circumstances:
        suspect = self.suggested.seat if self.suggested and self.suggested.fresh else None
        judged_to = self.tracker.judged_to if self.tracker else -math.inf
        senses = self.sees, self.hears, self.unseen
        return Circumstances(
            self.setup, self.mishaps, *senses, self.din_at, suspect, judged_to, self.blind_until
        )

    @property
    def hears(self) -> bool:
        return self.senses is None or self.senses.sound

    @property
    def sees(self) -> bool:
        return self.senses is None or self.senses.picture

    @property
    def unseen(self) -> tuple[str, ...]:
        """No camera sees the slaps of these players."""
        return () if self.senses is None else self.senses.unseen

    @property
    def is_racing(self) -> bool:
        return self.race is not None and self.race.is_on

    @property
    def must_redeal(self) -> bool:
        return bool(self.last) and self.sees and self.position.all_played and not self.is_racing

    @property
    def taker(self) -> int | None:
        """This seat was given the last pile, if the next has not begun."""
        return self.between_piles.taker if self.between_piles else None

    @property
    def now(self) -> float:
        """This is the clock in the input's time, which rulings are stamped with."""
        return self.t if self.paused else self.clock + self.paused_seconds

    def watches(self, player: str) -> bool:
        """Would this player's gesture be seen?"""
        if not self.setup.house.gestures:
            return False
        if self.race is not None and self.race.watched is not None:
            return player in self.race.watched
        return self.senses is None or self.senses.gestures is None or player in self.senses.gestures

    def seat_of(self, player: str) -> int:
        return self.setup.players.index(player)

    def with_incident(self, about: str) -> "State":
        """Records that the pile is at stake now."""
        since = self.now if self.last is None else self.last.t + self.paused_seconds
        incident = Incident(min(since, self.now), self.now, about, self.pile)
        incidents = (*self.incidents[1 - thresholds.REMEMBERED_CALLS :], incident)
        return replace(self, incidents=incidents, incident=incident)

    def standing_on(self, incident: Incident) -> int | None:
        """Returns the place in `history` of the ruling that answers this incident."""
        places = enumerate(self.history)
        return next((place for place, each in places if each.incident == incident), None)

    def without_history(self) -> "State":
        """The cards have been dealt or counted afresh, so no earlier pile can move."""
        return replace(self, history=(), incidents=(), incident=None, shortfalls=(), undone=())

    def with_between_piles(self, **changes: Any) -> "State":
        assert self.between_piles is not None
        return replace(self, between_piles=replace(self.between_piles, **changes))

    def with_ruling(self, ruling: Ruling) -> "State":
        return replace(self, new_rulings=(*self.new_rulings, ruling))
