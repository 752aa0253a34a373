"""A setup says who plays Taco Cat, with which edition and under which house rules."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from engine.errors import SetupError, hint
from engine.slapping.position import Hand, Position
from engine.slapping.setup import SlapSetup
from engine.tacocat.editions import EDITIONS, LEAD_INS, Edition, printed_names
from engine.tacocat.house import FOULS, HouseRules


@dataclass(frozen=True)
class Start:
    """The game is taken up in mid-play, `after` so many seconds of its input.

    `cards` are by seat. The player on `turn` must say `word`. Some counts may be `in_doubt`.
    """

    after: float
    cards: tuple[int, ...]
    pile: int
    turn: str
    word: str
    in_doubt: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup(SlapSetup):
    edition: Edition = EDITIONS["classic"]
    house: HouseRules = field(default_factory=HouseRules)
    start: Start | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.start is not None:
            self._check_start(self.start)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.edition.labels

    @property
    def printed_names(self) -> list[tuple[str, str]]:
        return printed_names(self.edition)

    @property
    def deck_size(self) -> int:
        return self.edition.deck_size

    @property
    def slap_seconds(self) -> float:
        return self.house.slap_seconds

    @property
    def specials(self) -> Mapping[str, str]:
        return self.edition.specials

    @property
    def gestures(self) -> Collection[str]:
        return {*self.specials.values()}.union(*LEAD_INS.values())

    @property
    def fouls(self) -> tuple[str, ...]:
        return FOULS

    def label_of(self, card: str) -> str | None:
        return self.edition.label_of(card)

    def with_players(self, players: tuple[str, ...]) -> Self:
        return replace(self, players=players, deal=None, start=None)

    def _check_start(self, start: Start) -> None:
        most = self.edition.deck_size
        for count in (*start.cards, start.pile):
            if type(count) is not int or not 0 <= count <= most:
                raise SetupError(f"The start has {count!r} cards. Give counts from 0 to {most}.")
        if type(start.after) not in (int, float) or not 0 <= start.after < math.inf:
            raise SetupError(f"The start is after {start.after!r}. Give seconds, 0 or more.")
        for player in (start.turn, *start.in_doubt):
            if player not in self.players:
                advice = hint(player, self.players)
                raise SetupError(f'"{player}" of the start is no player. {advice}')
        if self.edition.place_of(start.word) is None:
            advice = hint(start.word, self.edition.chant)
            raise SetupError(f'"{start.word}" of the start is not in the chant. {advice}')


def opening_position(setup: Setup) -> Position:
    """Returns the cards as they are dealt, or as the setup's `start` says."""
    words = len(setup.edition.chant)
    if (given := setup.start) is None:
        return Position((Hand(setup.cards_each),) * len(setup.players), words)
    counts = zip(setup.players, given.cards, strict=True)
    hands = tuple(Hand(cards, player in given.in_doubt) for player, cards in counts)
    seat, due = setup.players.index(given.turn), setup.edition.place_of(given.word) or 0
    return Position(hands, words, given.pile, seat, due)
