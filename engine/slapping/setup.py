"""A setup says who plays a slap game, and with which cards."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from engine.errors import SetupError
from engine.names import check_names, plain

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8  # A camera can tell so many arms apart, and Taco Cat agrees.


@dataclass(frozen=True)
class SlapSetup:
    """`players` are in turn order. Without a `deal`, the deck is shared out evenly.

    A game overrides the properties that describe its cards and rules.
    """

    players: tuple[str, ...]
    deal: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(self.players))
        if not FEWEST_PLAYERS <= (seats := len(self.players)) <= MOST_PLAYERS:
            raise SetupError(
                f"The game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {seats}. "
                "List everyone who plays, in turn order."
            )
        check_names(self.players)
        deal, deck = self.cards_each, self.deck_size
        if type(deal) is not int or not 1 <= deal <= deck // seats:
            raise SetupError(
                f"A deal of {deal!r} does not fit {seats} players and {deck} cards. "
                f"Deal a whole number from 1 to {deck // seats}."
            )

    @property
    def labels(self) -> tuple[str, ...]:
        """A flip names its card by one of these."""
        return ()

    @property
    def printed_names(self) -> list[tuple[str, str]]:
        """Each pair is a name that is printed on a card, and that card's label."""
        return [(label, label) for label in self.labels]

    @property
    def deck_size(self) -> int:
        return 52

    @property
    def slap_seconds(self) -> float:
        """A race is over so long after its card."""
        return 3.0

    @property
    def specials(self) -> Mapping[str, str]:
        """These cards call for a gesture before the slap."""
        return {}

    @property
    def gestures(self) -> Collection[str]:
        """A log may name these."""
        return self.specials.values()

    @property
    def fouls(self) -> tuple[str, ...]:
        return ("false_slap",)

    @property
    def cards_each(self) -> int:
        return self.deck_size // len(self.players) if self.deal is None else self.deal

    def label_of(self, card: str) -> str | None:
        """Returns None for a card that this game does not have."""
        return label if (label := plain(card)) in self.labels else None

    def with_players(self, players: tuple[str, ...]) -> Self:
        """Returns the setup of a game under way, whose deal no longer matters."""
        return replace(self, players=players, deal=None)
