"""Tells what is new in each frame from what was there already, with no use of skin colour."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.frame import Frame, Image
from vision.layout import Layout
from vision.masks import closed, contrast, grown, opened, strongest

_MIN_CHANGE_LEVELS = 11.0  # of 255: above what compression does to a still picture
_NOISE_FACTOR = 5.0  # times the median change between frames
_EDGE_TOLERANCE = 0.2  # of the local contrast: sharp print shimmers as the camera trembles
_SHADOW_GAINS = (0.45, 1.5)  # a shadow that comes or goes scales all colours alike, this much
_SHADOW_TINT = 0.15  # of its depth: a shadow is lit by the room, whose colour is not the lamp's
_SHARP_SHARE = 0.6  # of an outline's step falls within 3 px of 7; a shadow's is spread evenly
_FAINT_SHARE = 0.35  # of the threshold is change enough between two outlines
_ARM_WIDTH_SPANS = 1.2
_FINGER_SPANS = 0.2
_COMMOTION_FACTOR = 3.0  # times the threshold: more than compression adds to a repeated frame
_COMMOTION_AREA = 0.02
_REPEAT_SHARE = 0.05  # a true stop looks the same, and loses nothing by showing a frame later
_BLACK_LEVELS = 20.0  # keeps the noise of dark pixels from looking like large ratios
_SHADE_REMOVED = 0.7  # the rest tells a plain dark sleeve from a plain light table
_FOLLOW_S = 1.5  # time constant for following slow changes of light
_FURNITURE_S = 0.4  # whatever lies still for this long away from the pile is part of the scene
_ON_PILE_AREA = 0.5  # half a card: more than the fingertips of a hand that rests nearby


@dataclass(frozen=True)
class Look:
    """One frame, taken apart. The masks are boolean and as large as `picture`."""

    t: float
    picture: Image  # the working picture, levelled to the scene's light
    close_up: Image
    moving: Image  # changed since the previous look
    new: Image  # not part of the scene, shadows aside
    attached: Image  # new, and joined to something beyond the pile: arms, and cards they hold

    @cached_property
    def tones(self) -> Image:
        """The picture with most of its broad light and shade taken out, for comparing looks."""
        tones = _logarithm(self.picture)
        shade = cv2.blur(cv2.transform(tones, np.full((1, 3), _SHADE_REMOVED / 3)), (13, 13))
        return cv2.subtract(tones, cv2.merge([shade] * 3))


def _logarithm(picture: Image) -> Image:
    """In which a shadow subtracts the same from light and dark things."""
    return cv2.log(picture + _BLACK_LEVELS)


class Scene:
    """Two pictures: the `table` as it usually looks, and how it looked when last at rest.

    With both, a hand that rests near the pile is no arm reaching for it, and the spot that it
    leaves is nothing new either. On the pile only the second counts, and only `accept` changes it.
    """

    def __init__(self, layout: Layout, first: Frame) -> None:
        self._layout = layout
        self.at_rest = layout.working_picture(first.image).astype(np.float32)
        self._table = self.at_rest.copy()
        self._table_colour = np.empty_like(self._table)
        self._table_colour[:] = np.median(self._table[::3, ::3], axis=(0, 1))
        self._still_seconds = np.zeros(layout.shape, np.float32)
        self._previous = self.at_rest.copy()
        self._previous_t = first.t
        self._noise = 0.0
        self._commotion = 0.0
        self._was_new = nothing = np.zeros(layout.shape, bool)
        close_up = layout.close_up(first.image)
        self.first_look = Look(first.t, self._previous, close_up, nothing, nothing, nothing)

    @property
    def threshold(self) -> float:
        return max(_MIN_CHANGE_LEVELS, _NOISE_FACTOR * self._noise)

    def look(self, frame: Frame) -> Look | None:
        """None for a frame that only repeats the one before, as slow cameras' drivers do."""
        picture = self._levelled(self._layout.working_picture(frame.image).astype(np.float32))
        change = strongest(cv2.absdiff(picture, self._previous))
        commotion = self._layout.area(change > _COMMOTION_FACTOR * self.threshold)
        commotion_before, self._commotion = self._commotion, commotion
        if commotion_before > _COMMOTION_AREA and commotion < _REPEAT_SHARE * commotion_before:
            return None
        elapsed, self._previous_t, self._previous = frame.t - self._previous_t, frame.t, picture
        self._noise += 0.1 * (float(np.median(change[::4, ::4])) - self._noise)
        moving = change > self.threshold

        self._uncover_table(picture, moving)
        from_rest = strongest(cv2.absdiff(picture, self.at_rest))
        from_table = strongest(cv2.absdiff(picture, self._table))
        is_table = (from_table < from_rest) & ~self._layout.pile
        expected = cv2.copyTo(self._table, is_table.view(np.uint8), self.at_rest.copy())
        new = self.things(picture, expected)
        uncovered = self._layout.pile & (cv2.blur(from_table, (3, 3)) < 0.6 * self.threshold)
        attached, on_pile = self._sort(new, uncovered)
        self._was_new = new

        look = Look(frame.t, picture, self._layout.close_up(frame.image), moving, new, attached)
        self._learn(look, elapsed, on_pile, from_rest, from_table)
        return look

    def accept(self, look: Look, where: Image) -> None:
        """Take what lies there as part of the scene."""
        cv2.copyTo(look.picture, where.view(np.uint8), self.at_rest)

    def bare(self, picture: Image) -> Image:
        """Where the picture shows the table itself."""
        return ~self.things(picture, self._table)

    def accept_as_table(self, where: Image) -> None:
        cv2.copyTo(self.at_rest, where.view(np.uint8), self._table)

    def _levelled(self, picture: Image) -> Image:
        """Undo flicker and auto-exposure, which change the whole picture alike."""
        grid = np.s_[::6, ::6]
        known = ~self._was_new[grid]
        if np.count_nonzero(known) < known.size // 5:
            known = np.ones_like(known)
        # The added levels keep a black table, whose ratios are all noise, at a gain of one.
        gain = np.median((self.at_rest[grid][known] + 8) / (picture[grid][known] + 8), axis=0)
        return cv2.transform(picture, np.diag(gain))

    def things(self, picture: Image, expected: Image) -> Image:
        """Where the picture differs from the expected one by more than a shadow."""
        threshold = self.threshold
        slack = _EDGE_TOLERANCE * contrast(expected)
        size = strongest(cv2.absdiff(picture, expected))
        total = np.ones((1, 3), np.float32)
        brightness = cv2.transform(picture, total)
        gain = (brightness + 1) / (cv2.transform(expected, total) + 1)
        shaded = expected * cv2.merge([np.clip(gain, *_SHADOW_GAINS)] * 3)
        tint = strongest(cv2.absdiff(picture, shaded))
        recoloured = (tint > 0.8 * threshold + _SHADOW_TINT * size + slack) & (size > threshold)
        ratio = _logarithm(picture) - _logarithm(expected)  # smooth in a shadow, even on a pattern
        edge = contrast(ratio)
        is_strong = edge * (brightness / 3 + _BLACK_LEVELS) > threshold + 3 * slack
        outlined = is_strong & (edge > _SHARP_SHARE * contrast(ratio, 7))
        sure = opened(recoloured | outlined, 2)
        # Skin on wood may be the colour of a shadow or of the wood, but it lies between outlines.
        solid = opened(recoloured, self._layout.pixels(_FINGER_SPANS))
        outlines = sure & ~grown(solid, 5)
        between = closed(outlines, self._layout.pixels(_ARM_WIDTH_SPANS))
        between |= closed(sure, self._layout.pixels(2 * _FINGER_SPANS))
        faint = cv2.blur(size - slack, (3, 3)) > _FAINT_SHARE * threshold
        return opened(closed(between & faint, self._layout.pixels(_FINGER_SPANS)), 3)

    def _sort(self, changed: Image, uncovered: Image) -> tuple[Image, Image]:
        """The new things that reach beyond the pile, and those that lie on it."""
        new = changed & ~uncovered
        count, joined = cv2.connectedComponents(grown(new, 3).view(np.uint8))
        labels = joined.astype(np.intp)
        beyond = np.bincount(labels[self._layout.outside & new], minlength=count) > 0
        pile_pixels = np.bincount(labels[self._layout.pile & new], minlength=count)
        on_pile = (pile_pixels > _ON_PILE_AREA * self._layout.span**2) | (
            (pile_pixels > 0) & ~beyond
        )
        return beyond[labels] & new, on_pile[labels] | (changed & uncovered)

    def _learn(
        self, look: Look, elapsed: float, on_pile: Image, from_rest: Image, from_table: Image
    ) -> None:
        self._still_seconds = (self._still_seconds + elapsed) * ~grown(look.moving, 7)
        as_at_rest = (from_rest < self.threshold) & ~look.new
        as_table = (from_table < self.threshold) & ~look.new
        rate = min(1.0, elapsed / _FOLLOW_S)
        cv2.accumulateWeighted(look.picture, self.at_rest, rate, as_at_rest.view(np.uint8))
        cv2.accumulateWeighted(look.picture, self._table, rate, as_table.view(np.uint8))
        self.accept(look, (self._still_seconds > _FURNITURE_S) & ~as_at_rest & ~on_pile)

    def _uncover_table(self, picture: Image, moving: Image) -> None:
        """Learn the table where something lay on it in the first frame."""
        now, known = (strongest(cv2.absdiff(p, self._table_colour)) for p in (picture, self._table))
        barer = (now < known / 3 - self.threshold / 2) & ~self._layout.pile
        barer &= ~moving | (now < self.threshold)
        cv2.copyTo(picture, barer.view(np.uint8), self._table)
