"""Zooms a real frame on the pile, and draws an arrow and a name along each arm that has landed."""

import cmath
import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.review.export.pen import Pen
from referee.review.export.shapes import INK, WHITE, line, polygon, rounded_box
from referee.review.export.summary import Racer
from referee.review.replay.race import SlapHand
from vision.frame import Box, Image, Point

# A span is half the pile's side. The picture shows the wrists, and an arrow ends on one.
_REACH_SPANS, _TIP_SPANS = 2.3, 0.95
_NAME_SHARE = 0.42  # A name takes at most this much of the width.
_INSET_PX = 10


class CloseUp:
    """A close-up has one size, for frames of one `shape`. With no `pile` the frame fills it.

    One that `is_whole` cuts nothing off the frame, and has black bars instead.
    """

    def __init__(
        self, pile: Box | None, shape: Sequence[int], size: tuple[int, int], is_whole: bool = False
    ) -> None:
        self._size, self._frame_size = size, np.array(shape[1::-1])
        corners = np.reshape(pile or (0, 0, 1, 1), (2, 2)) * self._frame_size
        span = math.sqrt(np.prod(corners[1] - corners[0])) / 2
        filling = (size / self._frame_size).max()
        self._zoom = max(min(size) / (2 * _REACH_SPANS * span), filling)
        self._zoom = (size / self._frame_size).min() if is_whole else self._zoom
        window = np.maximum(np.round(np.divide(size, self._zoom)), 1)
        corner = np.clip(corners.mean(axis=0) - window / 2, 0, self._frame_size - window).round()
        self._bars = (np.maximum(window - self._frame_size, 0) // 2).astype(int)
        corner = -self._bars if is_whole else corner
        start = corner + self._bars
        (left, top), (right, bottom) = start.astype(int), (start + window).astype(int)
        self._window = np.s_[top:bottom, left:right]
        self._pile = complex(*(corners.mean(axis=0) - corner) * self._zoom)
        self._corner, self._span = corner, span * self._zoom

    def crop(self, image: Image) -> Image:
        how = cv2.INTER_AREA if self._zoom < 1 else cv2.INTER_CUBIC
        x, y = self._bars.tolist()
        shown = cv2.copyMakeBorder(image[self._window], y, y, x, x, cv2.BORDER_CONSTANT)
        return cv2.resize(shown, self._size, interpolation=how)

    def mark(self, image: Image, hands: Sequence[tuple[Racer, SlapHand]], size: int) -> None:
        """The last of the `hands` is the one that has just landed, and stands out."""
        taken: list[Box] = []
        tags, widest = [], _NAME_SHARE * self._size[0]
        latest = {hand.player: hand for _, hand in hands}
        for racer, hand in reversed(hands):
            if hand is not latest[hand.player] or (way := self._arm_direction(hand)) is None:
                continue
            is_new = hand is hands[-1][1]
            pen = Pen(size, WHITE, is_bold=True) if is_new else Pen(round(0.75 * size), INK)
            pen = pen.shrunk_for(racer.name, widest) if is_new else pen
            name = pen.fitted(racer.name, widest)
            tip = self._pile + _TIP_SPANS * self._span * way
            x, y = _point(tip + way * pen.size / 2)
            taken.append((x - pen.size / 4, y - pen.size / 4, x + pen.size / 4, y + pen.size / 4))
            box = self._name_box(pen.width(name) + pen.size, 1.6 * pen.size, way, taken)
            taken.append(box)
            tags.append((racer, is_new, pen, name, box, tip))
        for racer, is_new, pen, _, box, tip in reversed(tags):
            _arrow(image, _middle(box), tip, racer, pen.size / (3.5 if is_new else 7))
        for racer, is_new, pen, name, (left, top, right, bottom), _ in reversed(tags):
            rim, ground = (WHITE, racer.ink) if is_new else (racer.ink, racer.colour)
            rounded_box(image, (left - 2, top - 2, right + 2, bottom + 2), rim, pen.size)
            rounded_box(image, (left, top, right, bottom), ground, pen.size)
            pen.write(image, name, (left + right) / 2, (top + bottom) / 2 + 0.36 * pen.size, 0.5)

    def _arm_direction(self, hand: SlapHand) -> complex | None:
        """Returns the direction from the pile along the arm, or else towards the seat."""
        if hand.direction is not None:
            return cmath.rect(1, math.radians(hand.direction))
        if hand.seat is None:
            return None
        seat = complex(*(hand.seat * self._frame_size - self._corner) * self._zoom)
        return cmath.rect(1, cmath.phase(seat - self._pile))

    def _name_box(self, width: float, height: float, way: complex, taken: Sequence[Box]) -> Box:
        """Returns a box at the edge where the arm comes in, or as near as the other names allow."""
        inset, boxes = np.array([width, height]) / 2 + _INSET_PX, []
        low, high = inset - _point(self._pile), self._size - inset - _point(self._pile)
        for degrees in sorted(range(-90, 91, 3), key=abs):
            step = np.array(_point(way * cmath.rect(1, math.radians(degrees)))) + 1e-9
            reach = np.maximum(low / step, high / step).min()
            x, y = np.clip(reach * step, low, high) + _point(self._pile)
            boxes.append((x - width / 2, y - height / 2, x + width / 2, y + height / 2))
        return next((b for b in boxes if not any(_overlap(b, other) for other in taken)), boxes[0])


def _arrow(image: Image, tail: complex, tip: complex, racer: Racer, breadth: float) -> None:
    back = cmath.rect(breadth, cmath.phase(tail - tip))
    head = [_point(tip + back * corner) for corner in (0, 3.2 + 1.7j, 3.2 - 1.7j)]
    shaft = [_point(tail), _point(tip + 3 * back)]
    line(image, shaft, WHITE, round(breadth) + 3)
    line(image, [*head, head[0]], WHITE, 3)
    line(image, shaft, racer.ink, round(breadth))
    polygon(image, head, racer.ink)


def _overlap(one: Box, other: Box) -> bool:
    return all(one[i] < other[i + 2] + 5 and other[i] < one[i + 2] + 5 for i in (0, 1))


def _middle(box: Box) -> complex:
    return complex(box[0] + box[2], box[1] + box[3]) / 2


def _point(place: complex) -> Point:
    return place.real, place.imag
