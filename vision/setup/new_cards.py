"""This module finds cards that lie still where the table has changed."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.cards.card_edges import card_corners
from vision.cards.edge_directions import agreement, strokes_of, warped
from vision.cards.top_card import TopCardFinder
from vision.frame import Frame, Image
from vision.setup import thresholds as tuned

_BLACK_LEVELS, _WHITE_LEVEL = 20.0, 220.0
_NEAR_MOVEMENT, _ONE_PATCH = np.ones((9, 9), np.uint8), np.ones((11, 11), np.uint8)
_SPECK, _RIM_EDGE = np.ones((2, 2), np.uint8), np.ones((3, 3), np.uint8)
_SMALL_CARD_PX = (31, 31)
_SLACK_PX = 5  # of a face's, by which two outlines of one card may differ
_FACE_PX, _FACE_INSET, _INK_INSET = 32, 0.12, 0.35
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * _FACE_PX

_View = tuple[complex, float]  # the middle and the side of a square


@dataclass(frozen=True, eq=False)
class LyingCard:
    """A card lay uncovered in this `frame`. Its `corners` run clockwise, in pixels."""

    frame: Frame
    corners: Image

    @property
    def centre(self) -> complex:
        return complex(*self.corners.mean(axis=0))

    @property
    def size(self) -> float:
        """Returns the side of a square as large as the card."""
        return math.sqrt(cv2.contourArea(self.corners))

    @property
    def is_oblong(self) -> bool:
        sides = np.linalg.norm(self.corners - np.roll(self.corners, 1, axis=0), axis=1)
        short, long = sorted(sides.reshape(2, 2).mean(axis=0))
        return bool(long > tuned.LEAST_SHAPE * short)

    def lies_in(self, frame: Frame, least: float = tuned.SAME_SPOT_AGREEMENT) -> bool:
        """Returns whether the same face lies on the same spot in another frame."""
        return agreement(self._face, _face(frame.image, self.corners)) >= least

    def looks_like(self, other: "LyingCard") -> bool:
        """Returns whether the two have one face, even if an outline is a little off."""
        whole = _grey(_cut(other.frame.image, other.corners, 0))
        middle = _grey(_cut(self.frame.image, self.corners, 0))[
            _SLACK_PX:-_SLACK_PX, _SLACK_PX:-_SLACK_PX
        ]
        turned = (np.ascontiguousarray(np.rot90(middle, turns)) for turns in range(4))
        fits = (cv2.matchTemplate(whole, each, cv2.TM_CCOEFF_NORMED).max() for each in turned)
        return bool(max(fits) >= tuned.SAME_FACE_CORRELATION)

    def covers(self, other: "LyingCard") -> bool:
        """Returns whether the other still sticks out beneath it. A pushed card leaves its spot."""
        rim: Image = np.zeros(self.frame.image.shape[:2], np.uint8)
        cv2.fillConvexPoly(rim, other.corners.round().astype(np.int32), (1,))
        cv2.fillConvexPoly(rim, self.corners.round().astype(np.int32), (0,))
        rim = cv2.erode(rim, _RIM_EDGE)
        if rim.sum() < tuned.LEAST_RIM_SHARE * other.size**2:
            return False
        view = _square(other.centre, tuned.VIEW_SIZES * other.size)
        now, then = (np.log(card.frame.image[view] + _BLACK_LEVELS) for card in (self, other))
        ratios = now - then - np.median(now - then, axis=(0, 1))  # The light may have changed.
        return bool(np.median(np.abs(ratios[rim[view] > 0]).max(axis=1)) < tuned.UNCHANGED_RATIO)

    def spot_is_alike(self, one: Frame, other: Frame) -> bool:
        """Returns whether the spot where it lies looked the same in these two frames."""
        first, second = (
            _cut(frame.image, self.corners, 0) + _BLACK_LEVELS for frame in (one, other)
        )
        ratios = np.log(cv2.blur(first, (3, 3)) / cv2.blur(second, (3, 3)))
        return bool(np.quantile(np.abs(ratios - np.median(ratios)), 0.97) < tuned.UNCHANGED_RATIO)

    @property
    def ink(self) -> float:
        """Returns how sharply its middle is printed, as a share of its light. A cup has none."""
        middle = _cut(self.frame.image, self.corners, _INK_INSET).astype(np.float32)
        strokes = cv2.GaussianBlur(middle, (0, 0), 0.8) - cv2.GaussianBlur(middle, (0, 0), 3)
        return float(
            np.quantile(np.abs(strokes).max(axis=2), 0.98) / (middle.max(axis=2).mean() + 1)
        )

    @cached_property
    def _face(self) -> Image:
        return _face(self.frame.image, self.corners)


class NewCardFinder:
    """A change only says where to look. A card is told by its four edges, whatever it lies on."""

    def __init__(self, first: Frame) -> None:
        self._looks = deque([first])
        self._outliner = TopCardFinder()
        self._latest = _tones(first.image)
        self._examined = self._latest.copy()
        self._waited: Image = np.zeros(first.image.shape[:2], np.float32)  # in looks

    def is_due(self, t: float) -> bool:
        return t - self._looks[-1].t >= tuned.LOOK_EVERY_S

    def find(self, frame: Frame, tops: Sequence[LyingCard], anywhere: bool) -> LyingCard | None:
        """It examines one change: where these `tops` of piles were, or else `anywhere`."""
        before, self._latest = self._latest, _tones(frame.image)
        self._looks.append(frame)
        while frame.t - self._looks[0].t > tuned.KEPT_S:
            self._looks.popleft()
        moving = _differs(self._latest, before)
        is_still = cv2.dilate(moving, _NEAR_MOVEMENT) == 0
        changed = _differs(self._latest, self._examined) * is_still
        self._waited = (self._waited + 1) * changed
        view = _view_of_a_top(changed, moving, tops) or (anywhere and _likeliest_view(self._waited))
        if not view:
            return None
        centre, side = view
        inside = _square(centre, side / 2)
        self._examined[inside][is_still[inside]] = self._latest[inside][is_still[inside]]
        card = self._outlined(frame, _square(centre, side))
        return card if card and not _moves(card, moving) else None

    def came_at(self, card: LyingCard) -> float:
        """Returns when its face first showed there, or -inf if it has always lain there."""
        first = next((look for look in self._looks if card.lies_in(look)), card.frame)
        return -math.inf if first is self._looks[0] else first.t

    def _outlined(self, frame: Frame, view: tuple[slice, slice]) -> LyingCard | None:
        """Edges find any card that stands out. The network also finds one on a heap of its like."""
        picture = frame.image[view]
        brightest = max(float(np.quantile(picture, 0.995)), 2 * _BLACK_LEVELS)
        picture = cv2.convertScaleAbs(picture, alpha=_WHITE_LEVEL / brightest)
        top = self._outliner.find(picture)
        corners = top.corners if top and top.is_sure else card_corners(picture)
        if corners is None:
            return None
        card = LyingCard(frame, np.add(corners, (view[1].start, view[0].start), dtype=np.float32))
        least, most = tuned.SIZE_SHARES
        is_card_sized = least < card.size / max(frame.image.shape) < most
        return card if is_card_sized and card.ink >= tuned.LEAST_INK else None


def _view_of_a_top(changed: Image, moving: Image, tops: Sequence[LyingCard]) -> _View | None:
    for top in tops:
        if (
            not _moves(top, moving)
            and changed[_square(top.centre, top.size)].mean() > tuned.CHANGED_SHARE
        ):
            return top.centre, tuned.VIEW_SIZES * top.size
    return None


def _likeliest_view(waited: Image) -> _View | None:
    """A change that lasts comes before those of restless hands, and so does one in the middle."""
    height, width = waited.shape
    inwards = np.outer(*(np.hanning(side) + tuned.EDGE_URGENCY for side in (height, width)))
    urgency = cv2.blur(waited, _SMALL_CARD_PX) * inwards * (waited > 0)
    y, x = np.unravel_index(urgency.argmax(), urgency.shape)
    if urgency[y, x] < tuned.LEAST_URGENCY:
        return None
    patches = cv2.morphologyEx((waited > 0).astype(np.uint8), cv2.MORPH_CLOSE, _ONE_PATCH)
    left, top, across, down = cv2.floodFill(patches, None, (int(x), int(y)), (2,))[3]
    side, short = tuned.VIEW_IN_PATCHES * max(across, down), min(height, width)
    if side > tuned.LARGEST_VIEW_SHARE * short:
        return complex(x, y), float(short)
    return complex(left + across / 2, top + down / 2), max(side, tuned.LEAST_VIEW_SHARE * short)


def _square(centre: complex, side: float) -> tuple[slice, slice]:
    x, y = (
        slice(max(0, round(at - side / 2)), max(1, round(at + side / 2)))
        for at in (centre.real, centre.imag)
    )
    return y, x


def _moves(card: LyingCard, moving: Image) -> bool:
    own = moving[_square(card.centre, card.size)]
    return not own.size or bool(own.mean() > tuned.MOST_MOVING_SHARE)


def _cut(image: Image, corners: Image, inset: float) -> Image:
    inside = corners + inset * (corners.mean(axis=0) - corners)
    to_image = cv2.getPerspectiveTransform(_SQUARE, inside.astype(np.float32))
    return warped(image, to_image, (_FACE_PX, _FACE_PX))


def _grey(face: Image) -> Image:
    return cv2.GaussianBlur(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), (0, 0), 0.8)


def _face(image: Image, corners: Image) -> Image:
    strokes = strokes_of(_cut(image, corners, _FACE_INSET))
    return np.asarray(strokes - strokes.mean(axis=(0, 1)))


def _tones(image: Image) -> Image:
    return np.asarray(
        np.log(cv2.GaussianBlur(image.astype(np.float32), (0, 0), 1.0) + _BLACK_LEVELS)
    )


def _differs(tones: Image, other: Image) -> Image:
    """Returns where an edge has come or gone. Shadows, flicker and exposure change only softly."""
    change = tones - other
    across, down = (cv2.Sobel(change, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    blue, green, red = cv2.split(cv2.magnitude(across, down))
    slope = np.maximum(np.maximum(blue, green), red)
    noise = float(np.median(slope[::4, ::4]))
    is_edge = np.asarray(slope > max(tuned.LEAST_SLOPE, tuned.NOISES_IN_AN_EDGE * noise), np.uint8)
    return cv2.morphologyEx(is_edge, cv2.MORPH_OPEN, _SPECK)
