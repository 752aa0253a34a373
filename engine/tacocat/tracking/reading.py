"""A reading is one account of the game, with the cost of all that it has to suppose."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.events import Peek, Word
from engine.slapping.position import Position
from engine.slapping.thresholds import STRONG_CONFIDENCE
from engine.tacocat.setup import Setup
from engine.tacocat.thresholds import CLEAR_CONFIDENCE
from engine.tacocat.tracking.costs import Mishaps
from engine.tacocat.tracking.moves import Foul, PlayerTurn, Race
from engine.tacocat.tracking.tally import TableTally

# A special card's name has this in the place of a chant word's number, so it is never due.
SPECIAL_NAME = -1


class Circumstances(NamedTuple):
    """These are the same for every reading.

    The `suspect` has just had a foul suggested. Fouls up to `judged_to` have been dealt with.
    The picture last came back at `blind_until`.
    """

    setup: Setup
    mishaps: Mishaps
    sees: bool
    hears: bool
    unseen: tuple[str, ...]
    din_at: float
    suspect: int | None
    judged_to: float
    blind_until: float

    @property
    def seats(self) -> int:
        return len(self.setup.players)

    def seat_of(self, player: str) -> int:
        return self.setup.players.index(player)

    def said(self, word: Word | None) -> int | None:
        """Returns the word's place in the chant, or SPECIAL_NAME."""
        if word is None:
            return None
        place = self.setup.edition.place_of(word.word)
        return SPECIAL_NAME if place is None else place

    def names_its_card(self, turn: PlayerTurn | None) -> bool:
        """Is the turn's word the name of the card that was flipped with it?"""
        if turn is None or turn.flip is None or turn.word is None:
            return False
        return turn.flip.card == self.setup.edition.label_of(turn.word.word)

    def may_pair(self, turn: PlayerTurn, t: float) -> bool:
        """Could a word or flip at `t` be the other half of this turn?"""
        return abs(t - turn.t) <= self.setup.house.no_word_seconds

    def missing_from(self, race: Race) -> int:
        """Returns how many of the hands that the camera would see have not come down."""
        return self.seats - len(race.slappers.union(self.unseen))


def is_faint(word: Word | None) -> bool:
    return word is not None and word.confidence < CLEAR_CONFIDENCE


def is_weak(confidence: float) -> bool:
    return confidence < STRONG_CONFIDENCE


class Stop(NamedTuple):
    """The play stopped at `t`, though cards may follow by momentum `until` then.

    One of the `takers` is expected to open the next pile, and anyone else does so at the
    `other_cost`. The `gatherer` was seen to take this one. Going on with it costs `resume_cost`,
    from where it stopped or from one of the `resumptions`. The referee has told the table of a
    stop that `is_called`.
    """

    t: float
    until: float
    takers: tuple[int, ...]
    other_cost: float
    resume_cost: float
    resumptions: tuple[tuple[int, int], ...] = ()
    gatherer: int | None = None
    is_called: bool = False
    foul: Foul | None = None
    is_gathered: bool = False


class Taking(NamedTuple):
    """The pile of the position `before` went to `seat`, or with None was dealt again.

    The `race` on it, if any, had not been ruled.
    """

    seat: int | None
    before: Position
    race: Race | None = None


class GameReading(NamedTuple):
    """`position` follows the latest `turn`, and while there is a `stop` still has its pile.

    The `takings` are the piles that have left the table since the latest call, and `run` counts
    the turns since the play last stopped. `stray` is the latest word that was no turn.
    """

    cost: float
    position: Position
    tally: TableTally
    turn: PlayerTurn | None = None
    race: Race | None = None
    foul: Foul | None = None
    stop: Stop | None = None
    takings: tuple[Taking, ...] = ()
    run: int = 0
    stray: Word | None = None
    peek: Peek | None = None

    @property
    def takers(self) -> tuple[int | None, ...]:
        return tuple([taking.seat for taking in self.takings]) if self.takings else ()

    @property
    def is_waiting(self) -> bool:
        """Has nothing been played since the latest call?"""
        return self.stop is not None and self.stop.is_called

    @property
    def is_top_card_slapped(self) -> bool:
        """Have hands gone for the latest turn's own card, and not for one before it?"""
        is_own = self.turn is not None and not self.turn.is_momentum
        return is_own and self.race is not None and bool(self.race.slaps)

    @property
    def turn_t(self) -> float:
        return -math.inf if self.turn is None else self.turn.t

    def open_foul(self, table: Circumstances) -> Foul | None:
        return self.foul if self.foul is not None and self.foul.t > table.judged_to else None

    def with_foul(self, foul: Foul, table: Circumstances) -> "GameReading":
        """Only the earliest foul counts."""
        earlier = self.open_foul(table)
        return self if earlier is not None and earlier.t <= foul.t else self._replace(foul=foul)

    def costing(self, cost: float) -> "GameReading":
        return GameReading(self.cost + cost, *self[1:])

    def outlook(self, table: Circumstances) -> Hashable:
        """Two readings with the same outlook expect the same from now on, whatever their counts.

        With no picture the seats are guesses, which no later word could bear out.
        """
        position, turn, race, stop = self.position, self.turn, self.race, self.stop
        foul = self.open_foul(table)
        return (
            (position.due, position.place_uncertain),
            table.sees and (position.seat, self.takers, foul and foul.seat, stop and stop.takers),
            turn and (turn.t, turn.flip is None, turn.word is None),
            race and (race.t, race.certain, race.in_doubt, len(race.slaps)),
            foul and (foul.reason, foul.is_weak),
            stop and (stop.t, stop.is_called),
        )


Readings = Iterator[GameReading]


@dataclass
class Limit:
    """No dearer reading is worth making. It falls as cheaper ones are found."""

    cost: float
