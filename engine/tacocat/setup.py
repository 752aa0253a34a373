"""Who plays, with which cards, under which rules."""

import math
from dataclasses import dataclass, field, replace

from engine.errors import SetupError, hint
from engine.names import check_names
from engine.tacocat.editions import EDITIONS, Edition
from engine.tacocat.house import HouseRules

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8  # from the box


@dataclass(frozen=True)
class Start:
    """A game that is taken up in mid-play, `after` so many seconds of its input.

    `cards` are by seat. The player on `turn` must say `word`. Some counts may be `in_doubt`.
    """

    after: float
    cards: tuple[int, ...]
    pile: int
    turn: str
    word: str
    in_doubt: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    """`players` are in turn order. Without a `deal`, the deck is shared out evenly."""

    players: tuple[str, ...]
    deal: int | None = None
    edition: Edition = EDITIONS["classic"]
    house: HouseRules = field(default_factory=HouseRules)
    start: Start | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(self.players))
        self._check_players()
        self._check_deal()
        if self.start is not None:
            self._check_start(self.start)

    @property
    def cards_each(self) -> int:
        """How many cards a player starts with."""
        return self.edition.deck_size // len(self.players) if self.deal is None else self.deal

    def with_players(self, players: tuple[str, ...]) -> "Setup":
        """For a game under way, whose deal and start no longer matter."""
        return replace(self, players=players, deal=None, start=None)

    def _check_players(self) -> None:
        if not FEWEST_PLAYERS <= len(self.players) <= MOST_PLAYERS:
            raise SetupError(
                f"The game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not "
                f"{len(self.players)}. List everyone who plays, in turn order."
            )
        check_names(self.players)

    def _check_start(self, start: Start) -> None:
        most = self.edition.deck_size
        for count in (*start.cards, start.pile):
            if type(count) is not int or not 0 <= count <= most:
                raise SetupError(f"The start has {count!r} cards. Give counts from 0 to {most}.")
        if type(start.after) not in (int, float) or not 0 <= start.after < math.inf:
            raise SetupError(f"The start is after {start.after!r}. Give seconds, 0 or more.")
        for player in (start.turn, *start.in_doubt):
            if player not in self.players:
                raise SetupError(
                    f'"{player}" of the start is no player. {hint(player, self.players)}'
                )
        if self.edition.place_of(start.word) is None:
            advice = hint(start.word, self.edition.chant)
            raise SetupError(f'"{start.word}" of the start is not in the chant. {advice}')

    def _check_deal(self) -> None:
        deal, deck, seats = self.cards_each, self.edition.deck_size, len(self.players)
        if isinstance(deal, bool) or not isinstance(deal, int) or not 1 <= deal <= deck // seats:
            raise SetupError(
                f"A deal of {deal!r} does not fit {seats} players and {deck} cards. "
                f"Deal a whole number from 1 to {deck // seats}."
            )
