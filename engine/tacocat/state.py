"""Everything the referee knows about a game at one moment.

Times in here are on the game's clock, which stands still during a pause. Only `State.t`, the
rulings and their incidents are in the input's time.
"""

import math
from dataclasses import dataclass, field, replace

from engine.events import (
    Flinch,
    Flip,
    Gather,
    Gesture,
    Peek,
    Ruling,
    Senses,
    Slap,
    TakesPile,
    Verdict,
    Watching,
    Wins,
    Word,
)
from engine.recent_verdicts import RecentVerdicts
from engine.slapping.position import Position
from engine.tacocat.chant_trust import WordsHeardRight
from engine.tacocat.setup import Setup
from engine.tacocat.thresholds import (
    GATHERING_SECONDS,
    GATHERING_TURNS,
    REMEMBERED_CALLS,
    SPARE_TURNS,
    USUAL_PACE_SECONDS,
)

Perceived = Flip | Word | Slap | Gesture | Watching | Flinch | Peek | Gather


@dataclass(frozen=True)
class PlayerTurn:
    """A flip with its word. Either can be missing, or both when only a race betrays the turn."""

    t: float
    flip: Flip | None = None
    word: Word | None = None


@dataclass(frozen=True)
class LatestTurn:
    """The latest turn, as it was understood: `seat` played it and `due` was due."""

    turn: PlayerTurn
    seat: int
    due: int
    before: Position
    timed_out: tuple[str, ...] = ()  # the fouls whose clocks have run out since

    @property
    def flip_missed(self) -> bool:
        """Might a card have landed unseen?"""
        return self.turn.flip is None and not self.before.hands[self.seat].surely_empty


@dataclass(frozen=True)
class Race:
    """A card that calls for slaps or, if not `certain`, one that might."""

    t: float
    certain: bool
    gesture: str | None = None
    blind_spot: bool = False  # the flip was missed or the due word is in doubt
    slaps: tuple[Slap, ...] = ()
    words: tuple[Word, ...] = ()
    watched: tuple[str, ...] | None = None

    @property
    def is_on(self) -> bool:
        return self.certain or len({slap.player for slap in self.slaps}) >= 2


@dataclass(frozen=True)
class Foul:
    """A foul committed at `t`. It is ruled at `ruled_at`, unless an earlier one turns up."""

    t: float
    seat: int
    reason: str
    ruled_at: float
    resumptions: tuple[tuple[int, int], ...] = ()  # other (seat, due) where play might go on
    like_a_restart: bool = False


@dataclass(frozen=True)
class BetweenPiles:
    """The time between a pile's end and the next flip, which shows what the table made of it."""

    t: float
    before: Position  # with the pile still on the table
    taker: int | None = None  # None while nobody has been given the pile
    raced: bool = False
    foul: Foul | None = None
    unsure: tuple[str, ...] | None = None  # the players of an open `unsure`
    claimant: int | None = None  # who wins if the table says so
    missing_hands: tuple[tuple[int, str], ...] = ()  # (seat, reason) for hands that never came down
    dealt: bool = False
    gather: Gather | None = None
    words: tuple[Word, ...] = ()
    slaps: tuple[Slap, ...] = ()
    peek: Peek | None = None


@dataclass(frozen=True)
class Suggested:
    """The latest suggestion on this pile. It is `fresh` until play goes on."""

    seat: int
    reason: str
    fresh: bool = True
    incident: "Incident | None" = field(default=None, compare=False)


@dataclass(frozen=True)
class Incident:
    """A moment at which a pile of so many `cards` was at stake, for a verdict to point at.

    It is `about` a RACE, a foul of this name, or "table". It lasts from the turn that led up to it
    until its call, in the input's time.
    """

    since: float
    until: float
    about: str
    cards: int


@dataclass(frozen=True)
class StandingRuling:
    """A ruling that can be undone, and what to go back to."""

    ruling: TakesPile | Wins
    before: Position
    incident: Incident
    overruled: "Overruled | None" = None


@dataclass(frozen=True)
class Shortfall:
    """`cards` that a verdict took from the `lender` (None for the pile) in place of another."""

    short_seat: int
    covered_by: int | None
    cards: int


@dataclass(frozen=True)
class Overruled:
    """The ruling that `give_pile` replaced, which stands again if that is undone."""

    standing: StandingRuling
    between_piles: BetweenPiles
    position: Position


@dataclass(frozen=True)
class State:
    """Read `setup`, `t`, `winner`, `paused`, and the properties down to `can_undo`.

    The rest is the rules' own.
    """

    setup: Setup
    position: Position
    t: float = 0.0
    winner: str | None = None
    paused: bool = False

    clock: float = 0.0
    paused_seconds: float = 0.0
    next_deadline: float = math.inf  # when something next happens even if no event comes
    senses: Senses | None = None  # None in a bare log, where nothing escapes the referee
    queue: tuple[Perceived, ...] = ()  # waiting for a word or flip to find its partner
    measured_pace: float | None = None
    din_at: float = -math.inf
    heard_right: WordsHeardRight | None = None  # None where no audition was asked for
    # Until a flip of this pile is tied to a seat: who may have opened it, other than supposed.
    rival_openers: tuple[int, ...] | None = None
    is_joining: bool = False  # the input began in mid-game, and no turn has shown the place yet

    last: LatestTurn | None = None
    gestures: tuple[Gesture, ...] = ()  # since the latest turn
    race: Race | None = None
    foul: Foul | None = None
    between_piles: BetweenPiles | None = None
    suggested: Suggested | None = None

    history: tuple[StandingRuling, ...] = ()
    incidents: tuple[Incident, ...] = ()
    incident: Incident | None = None  # the one that a pile given now would answer
    shortfalls: tuple[Shortfall, ...] = ()
    recent_verdicts: "RecentVerdicts[State, Verdict] | None" = field(
        default=None, compare=False, repr=False
    )
    returned_cards: int = 0  # cards that an undo put back under a pile already begun
    just_undone: bool = False  # nothing has been played since an undo
    new_rulings: tuple[Ruling, ...] = ()  # empty between steps

    @property
    def cards(self) -> dict[str, int]:
        hands = zip(self.setup.players, self.position.hands, strict=True)
        return {player: hand.cards for player, hand in hands}

    @property
    def pile(self) -> int:
        return self.position.pile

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
        """Who wins if the table confirms."""
        seat = None if self.between_piles is None else self.between_piles.claimant
        return None if seat is None else self.setup.players[seat]

    @property
    def has_suggestion(self) -> bool:
        return self.suggested is not None

    @property
    def not_yet_heard(self) -> tuple[str, ...]:
        """The players whose chant fouls are still only suggested."""
        heard_right = self.heard_right
        return tuple(
            name
            for name in self.setup.players
            if heard_right and not heard_right.is_enough_for(name)
        )

    @property
    def can_undo(self) -> bool:
        return bool(self.history or self.is_unsure or (self.suggested and self.suggested.fresh))

    @property
    def is_perfect_input(self) -> bool:
        return self.senses is None

    @property
    def hears(self) -> bool:
        return self.senses is None or self.senses.sound

    @property
    def sees(self) -> bool:
        return self.senses is None or self.senses.picture

    @property
    def unseen(self) -> tuple[str, ...]:
        """The players whose slaps no camera sees."""
        return () if self.senses is None else self.senses.unseen

    @property
    def pace(self) -> float:
        """Seconds a turn."""
        return USUAL_PACE_SECONDS if self.measured_pace is None else self.measured_pace

    @property
    def now(self) -> float:
        """The clock in the input's time, for stamping a ruling."""
        return self.t if self.paused else self.clock + self.paused_seconds

    def watches(self, player: str) -> bool:
        """Would this player's gesture be seen?"""
        if self.race is not None and self.race.watched is not None:
            return player in self.race.watched
        return self.senses is None or self.senses.gestures is None or player in self.senses.gestures

    def seat_of(self, player: str) -> int:
        return self.setup.players.index(player)

    def said(self, word: Word | None) -> int | None:
        """The word's place in the chant."""
        return None if word is None else self.setup.edition.place_of(word.word)

    def since_last_turn(self, t: float) -> float:
        return math.inf if self.last is None else t - self.last.turn.t

    def had_time_for(self, unnoticed_turns: int, t: float) -> bool:
        """Could so many turns have passed between the latest one and a turn at `t`?"""
        return self.since_last_turn(t) >= (unnoticed_turns + SPARE_TURNS) * self.pace

    def may_have_missed_a_word(self) -> bool:
        """Has there been a din since the latest turn, or its word?"""
        last = self.last
        return last is not None and self.din_at > (last.turn.word or last.turn).t

    def had_time_to_gather(self, t: float) -> bool:
        return self.since_last_turn(t) >= max(GATHERING_SECONDS, GATHERING_TURNS * self.pace)

    def with_incident(self, about: str) -> "State":
        """The pile is at stake now."""
        since = self.now if self.last is None else self.last.turn.t + self.paused_seconds
        incident = Incident(min(since, self.now), self.now, about, self.pile)
        incidents = (*self.incidents[1 - REMEMBERED_CALLS :], incident)
        return replace(self, incidents=incidents, incident=incident)

    def standing_on(self, incident: Incident) -> int | None:
        """The place in `history` of the ruling that answers it."""
        places = enumerate(self.history)
        return next((place for place, each in places if each.incident == incident), None)

    def without_history(self) -> "State":
        """The cards have been dealt or counted afresh, so no earlier pile can move."""
        return replace(self, history=(), incidents=(), incident=None, shortfalls=())

    def with_ruling(self, ruling: Ruling) -> "State":
        return replace(self, new_rulings=(*self.new_rulings, ruling))
