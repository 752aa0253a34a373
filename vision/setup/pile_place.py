"""This module follows one place where the pile may be, and lists the flips onto it.

A flip has two witnesses: the move network sees the arm, and the pile shows a new face. Either is
enough to count it, so that a flip is lost only if both miss it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.frame import Box, Camera, Frame
from vision.setup import thresholds as tuned
from vision.setup.new_cards import LyingCard
from vision.setup.slant import slant_of
from vision.table.spotting.moves import Kind, Move
from vision.table.spotting.polar import unroll
from vision.table.spotting.spotter import MoveSpotter
from vision.table.view.layout import Layout


@dataclass(frozen=True)
class PractisedFlip:
    """`way` is the direction of its arm from the pile, or None if no arm was seen."""

    t: float
    way: float | None


@dataclass
class _Face:
    """This card lay on top from `since`, and was last seen there at `until`.

    One that `is_alike` to the card before `is_new` only if that still shows beneath it.
    """

    card: LyingCard
    since: float
    until: float
    is_alike: bool = False
    is_new: bool = True


class PossiblePile:
    def __init__(self, first: LyingCard, since: float, past: Sequence[Frame]) -> None:
        self._faces = [_Face(first, since, first.frame.t)]
        self._moves: list[Move] = []
        bare = (f.t for f in past[::-3] if f.t < since and first.spot_is_alike(f, past[0]))
        self._bare_until = next(bare, -math.inf)
        self._size = first.frame.image.shape[1::-1]
        self._overview = layout_of(self.box, self._size).overview
        self._spotter = MoveSpotter(past[0].t, unroll(self._overview.of(past[0].image)))
        for frame in past[1:]:
            self.watch(frame)

    @property
    def top(self) -> LyingCard:
        return self._faces[-1].card

    @property
    def card_px(self) -> float:
        size = float(np.median([face.card.size for face in self._faces]))
        return size / math.sqrt(tuned.CARD_LENGTH_IN_WIDTHS)

    @property
    def slant(self) -> int:
        return slant_of([face.card.corners for face in self._faces])

    @property
    def box(self) -> Box:
        reach = tuned.PILE_IN_CARD_WIDTHS * self.card_px / 2
        corners = np.add([self._centre.real, self._centre.imag], [[-reach], [reach]]) / self._size
        left, top, right, bottom = corners.clip(0, 1).ravel().round(3).tolist()
        return left, top, right, bottom

    @property
    def top_since(self) -> float:
        return self._faces[-1].since

    @property
    def evidence(self) -> int:
        """Counts each change of face, and double if an arm brought it. A deck shows only backs."""
        return sum(1 + bool(self._brought(face)) for face in self._faces if not face.is_alike)

    @property
    def is_a_pile(self) -> bool:
        """One card is no pile. Another must have come onto it."""
        return self.evidence >= tuned.PILE_EVIDENCE

    @property
    def is_promising(self) -> bool:
        """A lone card at the picture's edge is more likely somebody's deck."""
        shares = np.divide([self._centre.real, self._centre.imag], self._size)
        return self.is_a_pile or bool(np.abs(shares - 0.5).max() < 0.5 - tuned.EDGE_SHARE)

    def may_have_changed(self, now: float) -> bool:
        return self._faces[-1].until < now

    def holds(self, card: LyingCard) -> bool:
        size = max(card.size, self.top.size)
        apart = min(abs(card.centre - centre) for centre in (self._centre, self.top.centre))
        return apart < tuned.SAME_PILE_SIZES * size

    def is_outgrown_by(self, card: LyingCard) -> bool:
        """Returns whether what came first was only a part of a card, such as its panel."""
        return len(self._faces) == 1 and card.size > tuned.SAME_CARD_RATIO * self.top.size

    def add(self, card: LyingCard, since: float) -> None:
        """The top card may only have been uncovered again, or pushed."""
        top, size = self._faces[-1], self.card_px * math.sqrt(tuned.CARD_LENGTH_IN_WIDTHS)
        if max(card.size / size, size / card.size) > tuned.SAME_CARD_RATIO:
            return
        if since > top.until:
            is_alike = card.looks_like(top.card)
            is_new = not is_alike or card.covers(top.card)
            self._faces.append(_Face(card, since, card.frame.t, is_alike, is_new))
        elif card.lies_in(top.card.frame):
            top.card, top.until = card, card.frame.t

    def look(self, frame: Frame) -> None:
        """If the face beneath shows again, what passed for a new one was a hand on it."""
        for depth, face in enumerate(self._faces[:-3:-1]):
            if face.card.lies_in(frame, tuned.SAME_FACE_AGREEMENT):
                face.until = frame.t
                del self._faces[len(self._faces) - depth :]
                return

    def watch(self, frame: Frame) -> None:
        if self._spotter.is_due(frame.t):
            (spotted,) = self._spotter.process([(frame.t, unroll(self._overview.of(frame.image)))])
            flips = (move for move in spotted.found if move.kind is Kind.FLIP)
            self._moves += (move for move in flips if move.aim >= tuned.LEAST_AIM)

    def flips(self, now: float) -> list[PractisedFlip]:
        brought = [(face, self._brought(face)) for face in self._faces if face.is_new]
        moves = [move for _, move in brought if move]
        for move in self._moves:
            if self._is_a_hidden_card(move) and not any(_is_one_flip(move, m) for m in moves):
                moves.append(move)
        flips = [PractisedFlip(move.t, move.direction) for move in moves]
        flips += (
            PractisedFlip(face.since, None)
            for face, move in brought
            if move is None and now - face.since > tuned.ARM_IS_TOLD_IN_S
        )
        return sorted(flips, key=lambda flip: flip.t)

    def is_settled(self, now: float) -> bool:
        """Returns whether the pile has shown what the latest move did, or had time to."""
        latest = max((move.t for move in self._moves), default=-math.inf)
        return self._faces[-1].until > latest or now - latest > tuned.SHOWS_AFTER_S

    @property
    def _centre(self) -> complex:
        return complex(np.mean([face.card.centre for face in self._faces]))

    def _brought(self, face: _Face) -> Move | None:
        """Returns the move that laid it down, if the network saw one."""
        beneath = max(
            (f.until for f in self._faces if f.since < face.since), default=self._bare_until
        )
        earliest = max(face.since - tuned.SHOWS_AFTER_S, beneath - tuned.SHOWS_BEFORE_S)
        moves = [
            move
            for move in self._moves
            if earliest < move.t < face.since + tuned.SHOWS_BEFORE_S
            and move.weight >= tuned.FAINT_WEIGHT
        ]
        return max(moves, key=lambda move: move.weight - abs(move.t - face.since) / 2, default=None)

    def _is_a_hidden_card(self, move: Move) -> bool:
        """A move that left the table bare, or the old face on top, was no flip."""
        spans = ((face.since + tuned.SHOWS_BEFORE_S, face.until) for face in self._faces)
        changed_nothing = any(since < move.t < until for since, until in spans)
        return (
            move.weight >= tuned.CLEAR_WEIGHT and move.t > self._bare_until and not changed_nothing
        )


def _is_one_flip(move: Move, other: Move) -> bool:
    """A card that lands and is then slid into place comes to rest twice."""
    gap, is_one_arm = abs(move.t - other.t), move.angle_to(other) < tuned.SAME_ARM_RAD
    return gap < tuned.QUICKEST_TURN_S or (is_one_arm and gap < tuned.SLID_FOR_S)


def layout_of(pile: Box, size: Sequence[int]) -> Layout:
    return Layout(Camera(pile, {}), pile, size[0], size[1])
