"""The draw pile decides the order in which the deck's cards come."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class DrawPile:
    """Cards are named by their places in the deck. With no `seed`, they are never shuffled."""

    waiting: tuple[int, ...]
    used: tuple[int, ...]
    seed: int | None
    shuffles: int = 0

    @staticmethod
    def of(cards: int, seed: int | None) -> "DrawPile":
        return DrawPile((), tuple(range(cards)), seed).refilled()

    def draw(self) -> tuple[int, "DrawPile"]:
        """Returns the top card and the rest. A deck that runs out starts again."""
        draw_pile = self if self.waiting else self.refilled()
        top = draw_pile.waiting[0]
        return top, replace(draw_pile, waiting=draw_pile.waiting[1:], used=(*draw_pile.used, top))

    def put_back(self, place: int) -> "DrawPile":
        used = tuple(each for each in self.used if each != place)
        waiting = tuple(each for each in self.waiting if each != place)
        return replace(self, waiting=(place, *waiting), used=used)

    def refilled(self) -> "DrawPile":
        """Puts the used cards back in. The latest of them does not come straight up again."""
        order = self._shuffled((*self.waiting, *self.used))
        if self.shuffles and order[:1] == self.used[-1:]:
            order = (*order[1:], *order[:1])
        return DrawPile(order, (), self.seed, self.shuffles + 1)

    def _shuffled(self, places: Iterable[int]) -> tuple[int, ...]:
        if self.seed is None:
            return tuple(places)

        # The shuffle of `random` may change with Python, and a recording must always deal alike.
        def rank(place: int) -> bytes:
            return hashlib.sha256(f"{self.seed} {self.shuffles} {place}".encode()).digest()

        return tuple(sorted(places, key=rank))
