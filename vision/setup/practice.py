"""A practice round, in which each player flips one card, shows the pile and the seats.

Wherever a card comes to lie, the move network watches as if the pile were there. The place where
new cards cover it is the pile, and each flip's arm points to a seat.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from vision.cards.reader import CardReader
from vision.frame import Box, Frame, Image, Point, at_the_edge, shrunk
from vision.setup import thresholds as tuned
from vision.setup.new_cards import LyingCard, NewCardFinder
from vision.setup.pile_place import PossiblePile, layout_of
from vision.setup.seating import Seating, SeatingDoubt, seats_of

_SIDE_PX = 480


@dataclass(frozen=True)
class Proposal:
    """`seats` are in turn order, and None where unplaced. A card is `card_px` wide in the frames.

    It read `cards_read` of the `cards_seen`, whose shapes show a view `slant` degrees off vertical.
    """

    pile: Box
    seats: tuple[Point | None, ...]
    card_px: int
    cards_seen: int
    cards_read: int
    slant: int = 0


@dataclass(frozen=True)
class Progress:
    """`turn` is the seat that is to flip, or None if nobody is left to ask."""

    turn: int | None = 0
    can_go_back: bool = False
    doubt: SeatingDoubt | None = None


class Practice:
    """Another thread may read `proposal` and `progress`, and call `skip` and `go_back`."""

    def __init__(self, players: int, reader: CardReader) -> None:
        self._players, self._reader = players, reader
        self._finder: NewCardFinder | None = None
        self._shape: tuple[int, ...] = ()
        self._past: deque[Frame] = deque()
        self._places: list[PossiblePile] = []
        self._t = -math.inf
        self._requests: list[tuple[float, Callable[[Seating], None]]] = []
        self._was_read: dict[float, bool] = {}  # by the time when the card showed
        self.proposal: Proposal | None = None
        self.progress = Progress()
        self.is_done = False

    def skip(self) -> None:
        self._requests.append((self._t, Seating.skip))

    def go_back(self) -> None:
        self._requests.append((self._t, Seating.go_back))

    def process(self, frame: Frame) -> None:
        small, self._t = Frame(frame.t, shrunk(frame.image, _SIDE_PX)), frame.t
        if self._finder is None or frame.image.shape != self._shape:
            self._finder, self._shape = NewCardFinder(small), frame.image.shape
            self._past, self._places = deque(), []
        self._past.append(small)
        while small.t - self._past[0].t > tuned.KEPT_S:
            self._past.popleft()
        for place in self._places:
            place.watch(small)
        if self._finder.is_due(small.t):
            self._look(self._finder, small)
            self._conclude(frame.image)

    def _look(self, finder: NewCardFinder, frame: Frame) -> None:
        for place in self._places:
            place.look(frame)
        is_found = any(place.is_a_pile for place in self._places)
        tops = [
            each.top
            for each in self._places
            if each.is_promising and each.may_have_changed(frame.t)
        ]
        if card := finder.find(frame, tops, anywhere=not is_found):
            self._consider(card, finder.came_at(card))
        self._places.sort(key=lambda place: (place.is_a_pile, place.evidence), reverse=True)

    def _consider(self, card: LyingCard, since: float) -> None:
        known = next((place for place in self._places if place.holds(card)), None)
        if known and not known.is_outgrown_by(card):
            known.add(card, since)
        elif since > -math.inf and card.is_oblong:
            others = [place for place in self._places if place is not known]
            self._places = [
                *others[: tuned.MOST_PLACES - 1],
                PossiblePile(card, since, [*self._past]),
            ]

    def _conclude(self, image: Image) -> None:
        """The seats are worked out afresh, since a later look may change what a move was."""
        place = next((place for place in self._places if place.is_promising), None)
        steps = list(self._requests)
        for flip in place.flips(self._t) if place else ():
            steps.append((flip.t, partial(Seating.flip, way=flip.way)))
        seating = Seating(self._players)
        for _, step in sorted(steps, key=lambda each: each[0]):
            step(seating)
        if place:
            self._read(place, image)
        if place and place.is_a_pile:
            self.proposal = self._proposal(place, seating, image)
        self.progress = Progress(seating.turn, seating.can_go_back, seating.doubt)
        is_settled = place is not None and place.is_a_pile and place.is_settled(self._t)
        self.is_done = seating.turn is None and is_settled

    def _read(self, place: PossiblePile, image: Image) -> None:
        """`image` is at the camera's own size. Each card is tried once, while it lies uncovered."""
        if place.top.frame.t == self._t and place.top_since not in self._was_read:
            close_up = layout_of(place.box, image.shape[1::-1]).close_up(image)
            self._was_read[place.top_since] = self._reader.new_card(close_up, ()) is not None

    def _proposal(self, place: PossiblePile, seating: Seating, image: Image) -> Proposal:
        left, top, right, bottom = pile = place.box
        (height, width), middle = image.shape[:2], ((left + right) / 2, (top + bottom) / 2)

        def seat(way: float) -> Point:
            return at_the_edge(middle, math.atan2(math.sin(way) / height, math.cos(way) / width))

        seats = tuple(None if way is None else seat(way) for way in seats_of(seating.ways))
        card_px = round(place.card_px * width / place.top.frame.image.shape[1])
        seen, read = len(self._was_read), sum(self._was_read.values())
        return Proposal(pile, seats, card_px, seen, read, place.slant)
