"""A practice round, in which each player flips one card, shows the pile and the seats.

Wherever something card-like comes to lie, the move network watches as if the pile were there. The
place where it sees the most flips is the pile, and each flip's arm points to the next seat.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from vision.cards.reader import CardReader
from vision.frame import Box, Camera, Frame, Image, Point, at_the_edge, shrunk
from vision.setup.new_cards import NewCard, NewCardFinder
from vision.table.flips.thresholds import QUICKEST_TURN_S
from vision.table.spotting.moves import Kind, Move
from vision.table.spotting.polar import unroll
from vision.table.spotting.spotter import MoveSpotter
from vision.table.view.layout import Layout

_SIDE_PX = 480
_KEPT_S = 7.0  # hands may hide the first cards for a while
_MARGIN = 0.22  # of the picture. Decks and resting hands lie there, and no usable pile does
_MOST_PLACES = 3
_PATIENCE_S = 3.0  # for a place at which no flip has been seen
PILE_IN_CARD_WIDTHS = 2.35
_SAME_PLACE_CARD_WIDTHS = 1.2
_OUTGROWN = 2.0  # no heap is so much wider than a card: what came first was a part of one
_SAME_ARM_RAD = math.radians(12)  # the flipping arms of neighbours can be this near
_LEAST_WEIGHT, _LEAST_AIM = 0.35, 0.15


@dataclass(frozen=True)
class Proposal:
    """`seats` are those found so far, in turn order. A card is `card_px` wide in the frames."""

    pile: Box
    seats: tuple[Point, ...]
    card_px: int
    cards_read: int


class Practice:
    def __init__(self, players: int, reader: CardReader) -> None:
        self._players, self._reader = players, reader
        self._shape: tuple[int, ...] = ()
        self._finder = NewCardFinder()
        self._past: deque[Frame] = deque()
        self._places: list[_Place] = []
        self.proposal: Proposal | None = None

    @property
    def is_done(self) -> bool:
        return self.proposal is not None and len(self.proposal.seats) >= self._players

    def process(self, frame: Frame) -> None:
        if frame.image.shape != self._shape:
            self._shape, self._finder = frame.image.shape, NewCardFinder()
            self._past, self._places = deque(), []
        small = Frame(frame.t, shrunk(frame.image, _SIDE_PX))
        self._past.append(small)
        while small.t - self._past[0].t > _KEPT_S:
            self._past.popleft()
        for place in self._places:
            place.watch(small)
        self._places = [p for p in self._places if p.flips or small.t - p.noticed < _PATIENCE_S]
        for card in self._finder.process(small):
            self._consider(card)
        best = max(self._places, key=lambda place: sum(f.weight for f in place.flips), default=None)
        if best and best.flips:
            self.proposal = best.proposal(frame.image, self._reader)

    def _consider(self, card: NewCard) -> None:
        known = next((place for place in self._places if place.holds(card)), None)
        if known and card.width_px < _OUTGROWN * known.sightings[0].width_px:
            known.sightings.append(card)
            return
        self._places = [place for place in self._places if place is not known]
        if len(self._places) < _MOST_PLACES and _is_in_the_middle(card, self._past[0].image):
            self._places.append(_Place(card, list(self._past)))


class _Place:
    """This is one place where the pile may be."""

    def __init__(self, first: NewCard, past: list[Frame]) -> None:
        self.sightings, self.noticed = [first], past[-1].t
        self.flips: list[Move] = []
        self._size = past[0].image.shape[1::-1]
        self._overview = _layout(self._box(), self._size).overview
        self._spotter = MoveSpotter(past[0].t, unroll(self._overview.of(past[0].image)))
        self._cards_tried = self._cards_read = 0
        for frame in past[1:]:
            self.watch(frame)

    def holds(self, card: NewCard) -> bool:
        apart = abs(card.centre - self.sightings[0].centre)
        return apart < _SAME_PLACE_CARD_WIDTHS * max(self._card_px(), card.width_px)

    def watch(self, frame: Frame) -> None:
        if not self._spotter.is_due(frame.t):
            return
        (spotted,) = self._spotter.process([(frame.t, unroll(self._overview.of(frame.image)))])
        for move in spotted.found:
            is_flip = move.kind is Kind.FLIP and move.weight >= _LEAST_WEIGHT
            is_new = not (self.flips and _is_same_turn(self.flips[-1], move))
            if is_flip and is_new and move.aim >= _LEAST_AIM:
                self.flips.append(move)

    def proposal(self, image: Image, reader: CardReader) -> Proposal:
        """`image` is the table now, at the camera's own size."""
        left, top, right, bottom = pile = self._box()
        if self._cards_tried < len(self.flips):
            self._cards_tried = len(self.flips)
            close_up = _layout(pile, image.shape[1::-1]).close_up(image)
            self._cards_read += reader.new_card(close_up, earlier=()) is not None
        (width, height), middle = self._size, ((left + right) / 2, (top + bottom) / 2)
        ways = (flip.direction for flip in self.flips)
        in_fractions = (math.atan2(math.sin(way) / height, math.cos(way) / width) for way in ways)
        seats = (at_the_edge(middle, way) for way in in_fractions)
        card_px = round(self._card_px() * image.shape[1] / width)
        return Proposal(pile, tuple(seats), card_px, self._cards_read)

    def _card_px(self) -> float:
        """Only the first few sightings count, since later ones are of a heap."""
        return float(np.median([each.width_px for each in self.sightings[:4]]))

    def _box(self) -> Box:
        centre = np.mean([each.centre for each in self.sightings])
        reach = PILE_IN_CARD_WIDTHS * self._card_px() / 2
        corners = (np.add([centre.real, centre.imag], [[-reach], [reach]]) / self._size).clip(0, 1)
        left, top, right, bottom = corners.ravel().round(3).tolist()
        return left, top, right, bottom


def _layout(pile: Box, size: tuple[int, ...]) -> Layout:
    return Layout(Camera(pile, {}), pile, size[0], size[1])


def _is_in_the_middle(card: NewCard, image: Image) -> bool:
    shares = np.divide([card.centre.imag, card.centre.real], image.shape[:2])
    return bool(np.abs(shares - 0.5).max() < 0.5 - _MARGIN)


def _is_same_turn(earlier: Move, later: Move) -> bool:
    return later.t - earlier.t < QUICKEST_TURN_S or later.angle_to(earlier) < _SAME_ARM_RAD
