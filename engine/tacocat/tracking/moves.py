"""These are the turns, races and fouls that a reading of the game holds, and the rules judge."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from engine.events import Flip, Slap, Word
from engine.slapping.position import Position


class PlayerTurn(NamedTuple):
    """`seat` was on turn in the position `before`, and word number `due` was due.

    Its flip or its word can be missing, or both if only a race shows it. The `flipper` is another
    seat if the flip was out of turn. It came `steps` turns after the one `since`, or with 0 steps
    after a break in the rhythm. `cost` is what its reading has paid for it.
    """

    t: float
    seat: int
    due: int
    before: Position
    flipper: int
    flip: Flip | None = None
    word: Word | None = None
    since: float = -math.inf
    steps: int = 0
    is_momentum: bool = False
    follows_a_guess: bool = False  # The word before was drowned or faint.
    may_be_a_foul: bool = True
    is_misheard: bool = False
    cost: float = 0.0

    @property
    def flip_missed(self) -> bool:
        """Might a card have landed unseen?"""
        return self.flip is None and not self.before.hands[self.seat].surely_empty

    def is_same_as(self, other: "PlayerTurn | None") -> bool:
        """A turn stays the same one when its second half comes."""
        if other is None:
            return False
        return self.t == other.t or (self.word is not None and self.word == other.word)


@dataclass(frozen=True)
class Race:
    """A card calls for slaps or, if the race is not `certain`, it might.

    In a `blind_spot` the flip was missed, or the due word is a guess. A race `in_doubt` may have
    been a foul instead, so its last hand is no sure loser.
    """

    t: float
    certain: bool
    gesture: str | None = None
    blind_spot: bool = False
    in_doubt: bool = False
    slaps: tuple[Slap, ...] = ()
    watched: tuple[str, ...] | None = None

    @property
    def slappers(self) -> set[str]:
        return {slap.player for slap in self.slaps}

    @property
    def stops_the_play(self) -> bool:
        return self.certain or bool(self.slaps)

    @property
    def is_on(self) -> bool:
        return self.certain or len(self.slappers) >= 2


class Foul(NamedTuple):
    """A foul was committed at `t`. It cannot be told from fair play before `ready_at`.

    The table may ignore it, and go on from each (seat, due) of the `resumptions`. A false slap has
    its `slaps`, with those of the players whom it drew along. One that `is_faint` rests on
    a word whose low confidence is reason enough to have misheard it.
    """

    t: float
    seat: int
    reason: str
    ready_at: float
    is_weak: bool = False
    resumptions: tuple[tuple[int, int], ...] = ()
    slaps: tuple[Slap, ...] = ()
    is_faint: bool = False
