"""Who plays, with which cards, under which rules."""

from dataclasses import dataclass, field, replace

from engine.errors import SetupError
from engine.tacocat.editions import EDITIONS, Edition
from engine.tacocat.house import HouseRules

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8  # from the box


@dataclass(frozen=True)
class Setup:
    """`players` are in turn order. Without a `deal`, the deck is shared out evenly."""

    players: tuple[str, ...]
    deal: int | None = None
    edition: Edition = EDITIONS["classic"]
    house: HouseRules = field(default_factory=HouseRules)

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(self.players))
        self._check_players()
        self._check_deal()

    @property
    def cards_each(self) -> int:
        """How many cards a player starts with."""
        return self.edition.deck_size // len(self.players) if self.deal is None else self.deal

    def with_players(self, players: tuple[str, ...]) -> "Setup":
        """For a game under way, whose deal no longer matters."""
        return replace(self, players=players, deal=None)

    def _check_players(self) -> None:
        if not FEWEST_PLAYERS <= len(self.players) <= MOST_PLAYERS:
            raise SetupError(
                f"The game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not "
                f"{len(self.players)}. List everyone who plays, in turn order."
            )
        for name in self.players:
            if not isinstance(name, str) or not name.strip():
                raise SetupError(f"{name!r} is no name. Give each of the players one, in quotes.")
            if self.players.count(name) > 1:
                raise SetupError(f'Two players are named "{name}". Give each a name of their own.')

    def _check_deal(self) -> None:
        deal, deck, seats = self.cards_each, self.edition.deck_size, len(self.players)
        if isinstance(deal, bool) or not isinstance(deal, int) or not 1 <= deal <= deck // seats:
            raise SetupError(
                f"A deal of {deal!r} does not fit {seats} players and {deck} cards. "
                f"Deal a whole number from 1 to {deck // seats}."
            )
