"""A pile picture shows the pile and its surroundings at one scale, whatever the camera."""

from functools import cached_property

import cv2
import numpy as np

from vision.frame import Frame, Image, Point, shrunk_by
from vision.table.pile import thresholds as tuned

SPAN_PX, SIDE_PX = 48, 200  # A card is about 41 by 57 px, and a pip 8.
MIDDLE_PX = (SIDE_PX - 1) / 2
# The added levels keep the noise of dark pixels from passing for print, or for an arm.
_LOGARITHMS, _ROUGH_LOGARITHMS = (np.log(np.arange(256, dtype=np.float32) + n) for n in (30, 50))
_MEAN_COLOUR = np.full((1, 3), 1 / 3, np.float32)
_SHADE_PX, _SPECK = 9, np.ones((2, 2), np.uint8)
_PAPER = np.ones((13, 13), np.uint8)
_EDGE_UNITS = 20  # OpenCV thins edges in whole numbers.


class PilePicture:
    """It is cut round `middle`, which like `span_px` is in the frame's pixels.

    The camera has slipped by `drift` since the table was first seen.
    """

    def __init__(
        self, frame: Frame, middle: Point, span_px: float, drift: Point = (0.0, 0.0)
    ) -> None:
        self.drift = drift
        self.moving: Image = np.zeros((SIDE_PX // 2,) * 2, np.uint8)
        self._covers: dict[tuple[float, Point], Image] = {}
        self.t, self.middle, self._frame, self._span_px = frame.t, middle, frame, span_px
        self._zoom = span_px / SPAN_PX
        shrink = max(1, min(round(self._zoom / 1.5), *frame.image.shape[:2]))
        source = frame.image if shrink == 1 else frame.halved
        if shrink > 2:
            source, shrink = shrunk_by(source, shrink // 2), shrink // 2 * 2
        step = self._zoom / shrink
        origin = ((np.add(middle, drift) + 0.5) / shrink - 0.5) - step * MIDDLE_PX
        self.image = cv2.warpAffine(
            source,
            np.column_stack([step * np.eye(2), origin]),
            (SIDE_PX, SIDE_PX),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )

    def around(self, middle: Point) -> "PilePicture":
        """Returns the same moment, cut round another place."""
        return (
            self
            if middle == self.middle
            else PilePicture(self._frame, middle, self._span_px, self.drift)
        )

    def in_frame(self, points: Image) -> Image:
        return np.asarray((points - MIDDLE_PX) * self._zoom + self.middle + self.drift, np.float32)

    def from_frame(self, points: Image) -> Image:
        return np.asarray((points - self.middle - self.drift) / self._zoom + MIDDLE_PX, np.float32)

    @cached_property
    def tones(self) -> Image:
        """Returns each colour's logarithm, to which a change of light only adds."""
        return cv2.LUT(cv2.GaussianBlur(self.image, (3, 3), 0.6), _LOGARITHMS)

    @cached_property
    def rough_tones(self) -> Image:
        """Returns the tones at half of the size, which is enough to show movement."""
        return cv2.LUT(shrunk_by(self.image, 2), _ROUGH_LOGARITHMS)

    @cached_property
    def _tensor(self) -> list[Image]:
        """Returns the products of the slopes across and down, to which every colour adds."""
        across, down = (cv2.Sobel(self.tones, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
        pairs = ((across, across), (down, down), (across, down))
        return [mean_colour(cv2.multiply(*pair)) for pair in pairs]

    @cached_property
    def steepness(self) -> Image:
        return cv2.sqrt(self._tensor[0] + self._tensor[1])

    @cached_property
    def faintest_edge(self) -> float:
        """Returns the least steepness that the camera's noise and the table's grain do not make."""
        noise = float(np.sort(self.steepness[::10, ::10], axis=None)[SIDE_PX**2 // 400])
        return min(max(tuned.FAINTEST_EDGE, tuned.NOISES_IN_AN_EDGE * noise), tuned.PLAIN_EDGE)

    @cached_property
    def strokes(self) -> Image:
        """Returns a vector at twice each edge's angle, of about length 1 for a clear edge."""
        xx, yy, xy = self._tensor
        scale = xx + yy + self.faintest_edge**2
        return np.asarray(cv2.merge([(xx - yy) / scale, 2 * xy / scale]))

    @cached_property
    def normals(self) -> Image:
        """Returns the direction across each edge, from 0 to pi."""
        xx, yy, xy = self._tensor
        return np.asarray(cv2.phase(xx - yy, xy + xy) / 2)

    @cached_property
    def edges(self) -> Image:
        """Returns a mask of edges that are one pixel wide."""
        slopes = cv2.polarToCart(self.steepness * (_EDGE_UNITS / self.faintest_edge), self.normals)
        across, down = (each.astype(np.int16) for each in slopes)
        return np.sign(cv2.Canny(across, down, _EDGE_UNITS, _EDGE_UNITS, L2gradient=True))

    def edges_not_in(self, other: "PilePicture") -> Image:
        """Returns its edges, but for those that lie between the same colours in the other."""
        is_covered = cv2.resize(self.covers(other), (SIDE_PX, SIDE_PX)) & self.edges
        return np.asarray((self._directions & ~other._directions_nearby | is_covered) > 0)

    @cached_property
    def _directions(self) -> Image:
        """Returns one bit for each edge, which says in which of eight directions it runs."""
        return np.asarray(self.edges << ((self.normals * (8 / np.pi)).astype(np.uint8) & 7))

    @cached_property
    def _directions_nearby(self) -> Image:
        bits = self._directions
        bits = bits | bits << 1 | bits >> 1 | bits << 7 | bits >> 7
        for axis in (0, 1):
            bits = bits | np.roll(bits, 1, axis) | np.roll(bits, -1, axis)
        return np.asarray(bits)

    def differs_from(self, other: "PilePicture") -> Image:
        """Returns a mask at half of the size. Light and soft shadows are too smooth to show."""
        return _sharp_change(self.rough_tones - other.rough_tones)

    def note_movement_since(self, earlier: "PilePicture") -> None:
        """Fill in `moving`, a mask at half of the size."""
        self.moving = cv2.morphologyEx(self.differs_from(earlier), cv2.MORPH_OPEN, _SPECK)

    def moving_share(self, corners: Image) -> float:
        """Returns the share of a card on which something moves."""
        return float(cv2.mean(self.moving, mask_of(corners, -3, shrink=2))[0])

    def covers(self, other: "PilePicture") -> Image:
        """Returns a mask as `differs_from` does, with the plain inside of a hand filled in."""
        key = other.t, other.middle
        if key not in self._covers:
            change = self.rough_tones - other.rough_tones
            lit = zip(cv2.split(change), self.light_on(other), strict=True)
            blue, green, red = (colour - light for colour, light in lit)
            hue_change = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
            self._covers[key] = _sharp_change(change) | (hue_change > tuned.HUE_RATIO)
        return self._covers[key]

    def differs_in_colour(self, other: "PilePicture") -> Image:
        """Returns a mask at half of the size, of what has not the other's usual colour."""
        usual = np.sort(other.rough_tones[::6, ::6].reshape(-1, 3), axis=0)
        apart = abs(self.rough_tones - usual[len(usual) // 2])
        return np.asarray(most_colour(apart) > tuned.TABLE_RATIO, np.uint8)

    def light_on(self, other: "PilePicture") -> list[float]:
        """Returns how much each colour's tone has risen all over, since the other picture."""
        change = (self.rough_tones[::6, ::6] - other.rough_tones[::6, ::6]).reshape(-1, 3)
        return list(np.sort(change, axis=0)[len(change) // 2].tolist())


def _sharp_change(change: Image) -> Image:
    detail = cv2.absdiff(change, cv2.blur(change, (_SHADE_PX, _SHADE_PX)))
    return np.asarray(most_colour(cv2.min(detail, abs(change))) > tuned.CHANGE_RATIO, np.uint8)


def ink_of(tones: Image) -> Image:
    """Returns how much darker each colour is than the paper round it, which no shadow changes."""
    return cv2.morphologyEx(tones, cv2.MORPH_BLACKHAT, _PAPER)


def mean_colour(picture: Image) -> Image:
    return cv2.transform(picture, _MEAN_COLOUR)


def most_colour(picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def grown(corners: Image, by_px: float) -> Image:
    """Returns the corners of an outline whose sides lie so much further out."""
    sides = corners[[1, 2, 3, 0]] - corners
    sides /= np.hypot(*sides.T)[:, None] + 1e-6
    return np.asarray(corners + by_px * (sides[[3, 0, 1, 2]] - sides), np.float32)


def mask_of(corners: Image, grown_px: float = 0.0, shrink: int = 1) -> Image:
    """Returns the inside of a card's outline, in a pile picture or in one so much smaller."""
    points = np.round((grown(corners, grown_px) + 0.5) / shrink - 0.5).astype(np.int32)
    return cv2.fillConvexPoly(np.zeros((SIDE_PX // shrink,) * 2, np.uint8), points, (1,))
