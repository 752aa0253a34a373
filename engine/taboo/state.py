"""The state holds all that the rules know about a game of Taboo."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import takewhile
from operator import attrgetter, itemgetter

from engine.recent_verdicts import RecentVerdicts
from engine.taboo.cards import Card, Lexicon
from engine.taboo.draw_pile import DrawPile
from engine.taboo.events import GUESSED, Buzz, Doubt, Ruling, Said, TabooVerdict
from engine.taboo.setup import Setup

# A finger on its way to a button can land this long after a ruling.
TOO_LATE_TO_STOP_S = 0.75
_CLOCK_DECIMALS = 6


def later(t: float, seconds: float) -> float:
    """Adds and rounds, or a turn of 60 s from 8.21 s would not be over at 68.21 s."""
    return round(t + seconds, _CLOCK_DECIMALS)


@dataclass(frozen=True)
class SpeakerTurn:
    """This is one speaker's turn. A pause moves its end."""

    team: str
    speaker: str
    ends_at: float
    is_over: bool = False


@dataclass(frozen=True)
class Deal:
    """A deal is one card's time in play. A printed one has no `place`, and no `card` until read.

    It is `decided_at` the start of the word that gave its outcome, some time before it has left.
    """

    turn: int
    shown_at: float
    card: Card | None
    place: int | None
    outcome: str | None = None
    left_at: float = math.inf
    decided_at: float = math.inf
    by_the_table: bool = False
    buzz: Buzz | None = None


@dataclass(frozen=True)
class ScoredPoint:
    """Undo can take this point back, and restore its deal to how it `was`."""

    deal: int
    was: Deal


@dataclass(frozen=True)
class OpenSuggestion:
    """This suggestion awaits an answer. It `is_latest` while no point that followed it stands."""

    doubt: Doubt
    deal: int
    is_latest: bool = True
    points_before: int = 0


@dataclass(frozen=True)
class LatestGuess:
    """What was `heard` scored this deal. The `rest` followed it without a pause."""

    deal: int
    heard: tuple[Said, ...]
    rest: tuple[Said, ...] = ()


@dataclass(frozen=True)
class TabooState:
    """`deals` and `turns` are the whole game's, since undo and verdicts reach back to its start.

    A game `listens` if its words come from a microphone, and so a little late. `held` is a printed
    card that was shown before its turn.
    """

    setup: Setup
    lexicon: Lexicon = field(compare=False)
    draw_pile: DrawPile
    t: float = 0.0
    turns: tuple[SpeakerTurn, ...] = ()
    deals: tuple[Deal, ...] = ()
    history: tuple[ScoredPoint, ...] = ()
    points: tuple[int, ...] = (0, 0)
    recent: tuple[Said, ...] = ()
    suggested: OpenSuggestion | None = None
    guess: LatestGuess | None = None
    verdicts: tuple[TabooVerdict, ...] = ()
    recent_verdicts: "RecentVerdicts[TabooState, TabooVerdict] | None" = field(
        default=None, compare=False, repr=False
    )
    # Each of these is how the game stood before an undo that can still be redone.
    undone: "tuple[TabooState, ...]" = field(default=(), compare=False, repr=False)
    held: Card | None = None
    paused_at: float | None = None
    pauses: tuple[tuple[float, float], ...] = ()
    listens: bool = False
    is_settled: bool = True
    winner: str | None = None
    new_rulings: tuple[Ruling, ...] = ()

    @property
    def turn(self) -> SpeakerTurn | None:
        """This is the turn under way, if there is one."""
        return self.turns[-1] if self.turns and not self.turns[-1].is_over else None

    @property
    def card(self) -> Card | None:
        return self.deals[-1].card if self.turn else None

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def seconds_left(self) -> float:
        if self.turn is None:
            return 0.0
        return self.turn.ends_at - (self.t if self.paused_at is None else self.paused_at)

    @property
    def deals_of_last_turn(self) -> tuple[Deal, ...]:
        first = bisect_left(self.deals, len(self.turns) - 1, key=attrgetter("turn"))
        return self.deals[first:]

    @property
    def score(self) -> dict[str, int]:
        return dict(zip(self.setup.teams, self.points, strict=True))

    @property
    def guessed_for(self) -> Counter[str]:
        """This counts the cards that were guessed for each speaker."""
        guessed = (deal for deal in self.deals if deal.outcome == GUESSED)
        return Counter(self.turns[deal.turn].speaker for deal in guessed)

    @property
    def next_team(self) -> str:
        return list(self.setup.teams)[len(self.turns) % 2]

    @property
    def next_is_tie_break(self) -> bool:
        return len(self.turns) >= self.setup.regular_turns

    @property
    def next_speaker(self) -> str:
        """The next speaker has spoken least or, for a tie-break, best."""
        players = self.setup.teams[self.next_team]
        if self.next_is_tie_break:
            guessed = self.guessed_for
            return max(players, key=lambda player: guessed[player])
        spoken = Counter(turn.speaker for turn in self.turns)
        return min(players, key=lambda player: spoken[player])

    @property
    def can_undo(self) -> bool:
        return bool(self.history) or (self.suggested is not None and self.suggested.is_latest)

    @property
    def asks_if_guessed(self) -> bool:
        """Does the open suggestion ask if the team got the last card, even after time is up?"""
        asked = self.suggested
        if asked is None or not asked.doubt.may_be_guess or asked.deal != len(self.deals) - 1:
            return False
        return self.deals[-1].outcome is None

    @property
    def buzzer_deal(self) -> int | None:
        """A buzzer is now meant for this deal: the earliest that has only just left, if any has."""
        seconds = self.setup.house.buzzer_seconds

        def is_recent(number: int) -> bool:
            deal = self.deals[number]
            # Several opponents press for one slip, and the first of them may have been slow.
            is_echo = deal.buzz is not None and self.t < later(deal.buzz.t, TOO_LATE_TO_STOP_S)
            return self.t <= later(deal.left_at, seconds) or (is_echo and seconds > 0)

        return min(takewhile(is_recent, reversed(range(len(self.deals)))), default=None)

    def was_paused_at(self, t: float) -> bool:
        if self.paused_at is not None and self.paused_at <= t:
            return True
        begun = bisect_right(self.pauses, t, key=itemgetter(0))
        return begun > 0 and t < self.pauses[begun - 1][1]

    def speaker_of(self, deal: int) -> str:
        return self.turns[self.deals[deal].turn].speaker

    def scorer(self, deal: Deal) -> str | None:
        team = self.turns[deal.turn].team
        if deal.outcome is None:
            return None
        return team if deal.outcome == GUESSED else self.setup.opponents_of(team)

    def with_ruling(self, *rulings: Ruling) -> "TabooState":
        return replace(self, new_rulings=(*self.new_rulings, *rulings))

    def with_suggestion(self, doubt: Doubt, deal: int) -> "TabooState":
        suggested = OpenSuggestion(doubt, deal, points_before=len(self.history))
        return replace(self.with_ruling(doubt), suggested=suggested)

    def with_deal(self, number: int, deal: Deal) -> "TabooState":
        return replace(self, deals=(*self.deals[:number], deal, *self.deals[number + 1 :]))
