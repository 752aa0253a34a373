"""This module looks for a card's face in another picture of the pile, however it has been moved."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.cards.edge_directions import agreement
from vision.frame import Image, Point, resized, sampled
from vision.table.pile import thresholds as tuned
from vision.table.pile.picture import (
    SIDE_PX,
    PilePicture,
    ink_of,
    mask_of,
    mean_colour,
    most_colour,
)

_COARSE, _TURNS, _GUESSES = 4, 30, 3
_MARGIN_PX = 6
_SHADE_PX = 7
_SLACK = np.ones((3, 3), np.uint8)
_FITTING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.002)
_MOST_STRETCH = 1.25
_PAPER_PERCENTILE = 80  # Even a court card leaves a fifth of its paper bare.


class FaceMatch(NamedTuple):
    """A face lies at these `corners`, with a `likeness` up to 1.

    `unlike` is the share of the face on which only one of the two has print, as where a seven has a
    pip that a six lacks.
    """

    corners: Image
    likeness: float
    unlike: float

    @property
    def is_alike(self) -> bool:
        return self.likeness >= tuned.ALIKE_LIKENESS

    @property
    def is_same(self) -> bool:
        most = np.interp(self.likeness, tuned.SAME_LIKENESSES, tuned.SAME_UNLIKE_SHARES)
        return bool(self.is_alike and self.unlike < most)


class CardFace:
    """It is what lies within these clockwise `corners`, without the rim that all cards share.

    Fingers may lie on the part of the picture that is marked `hidden`.
    """

    def __init__(self, picture: PilePicture, corners: Image, hidden: Image | None = None) -> None:
        self.picture, self.corners, self.hidden = picture, corners, hidden
        lengths = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
        sides = lengths.reshape(2, 2).mean(axis=0)
        self._size = (sides - 2 * tuned.RIM_PX).round().clip(4).astype(int)
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        self._own = (square * sides / 2 + (self._size - 1) / 2).astype(np.float32)
        self._tones = self._cut(picture, corners)
        self._detail, self._ink = _detail(self._tones), ink_of(self._tones)

    def around(self, middle: Point) -> "CardFace":
        """Returns the same face, in a picture that is cut round another place."""
        picture = self.picture.around(middle)
        return CardFace(picture, picture.from_frame(self.picture.in_frame(self.corners)))

    def has_left(self, match: FaceMatch) -> bool:
        return bool(np.hypot(*(match.corners - self.corners).T).mean() > tuned.IN_PLACE_PX)

    def lies_in(self, other: PilePicture) -> bool:
        """Returns whether the other picture has the same face in the same place."""
        match = self.near(other, self.corners)
        return match.is_same and not self.has_left(match)

    def has_its_paper_in(self, other: PilePicture) -> bool:
        """Returns whether the other picture has paper of this colour in its place, in any print."""
        own, its = (
            np.percentile(tones, _PAPER_PERCENTILE, axis=(0, 1))
            for tones in (self._tones, self._cut(other, self.corners))
        )
        return bool(np.abs(own - its - self.picture.light_on(other)).max() < tuned.TINT_RATIO)

    def found_in(self, other: PilePicture, top: "CardFace | None" = None) -> FaceMatch:
        """Returns its best match. The `top` card of that picture is tried first, if it is known."""
        guesses, hidden = [self.corners], top.hidden if top else None
        if top:
            turns = [np.roll(top.corners, turn, axis=0) for turn in range(4)]
            guesses += sorted(turns, key=lambda each: -self._likeness(self._cut(other, each)))[:2]
        matches = [self.near(other, guess, hidden) for guess in guesses]
        if not any(match.is_same for match in matches):
            matches += [self.near(other, guess, hidden) for guess in self._anywhere(other)]
        # A card on its way to the pile did not lie there.
        lying = (m for m in matches if other.moving_share(m.corners) < tuned.LYING_MOVING_SHARE)
        return max(
            lying,
            default=FaceMatch(self.corners, 0.0, 1.0),
            key=lambda match: (match.is_same, match.likeness),
        )

    def near(self, other: PilePicture, corners: Image, hidden: Image | None = None) -> FaceMatch:
        """Returns its match near those corners. Fingers may lie where the other is `hidden`."""
        seen = _detail(self._cut(other, corners, _MARGIN_PX))
        by_shift = cv2.matchTemplate(seen, self._detail, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(by_shift)
        shift = np.array([[1, 0, x], [0, 1, y]], np.float32)
        if best < tuned.WORTH_FITTING_LIKENESS:
            return FaceMatch(corners, best, 1.0)
        fitted = cv2.transform(self._own[None], self._fitted(seen, shift)) - _MARGIN_PX
        corners = cv2.perspectiveTransform(fitted, self._place(corners))[0]
        tones = self._cut(other, corners)
        ink = ink_of(tones)
        by_ink = cv2.matchTemplate(ink, self._ink, cv2.TM_CCOEFF_NORMED)[0, 0]
        is_shown = np.ones(self._detail.shape, bool)
        for mask, at in ((self.hidden, self.corners), (hidden, corners)):
            if mask is not None:
                is_shown &= sampled(mask, self._place(at), self._size.tolist()) == 0
        unlike = float(np.mean(_unlike(self._ink, ink) & is_shown))
        likeness = max(self._likeness(tones), float(by_ink) - tuned.INK_LIKENESS_COST)
        if tuned.LEAST_SHOWN_SHARE < is_shown.mean() < 1:
            likeness = max(likeness, agreement(_detail(tones), self._detail, is_shown))
        tint = np.median((self._tones - tones)[::3, ::3], axis=(0, 1)) - self.picture.light_on(
            other
        )
        if likeness < tuned.SURE_LIKENESS and np.ptp(tint) > tuned.TINT_RATIO:
            return FaceMatch(corners, 0.0, 1.0)
        # The fingers may reach further than they were thought to.
        is_touched = self.hidden is not None or hidden is not None
        return FaceMatch(corners, likeness, unlike - is_touched * tuned.FINGERTIP_SHARE)

    def _fitted(self, seen: Image, shift: Image) -> Image:
        """A turned card is also sheared a little, unless the camera looks straight down."""
        try:
            everywhere = np.ones(seen.shape, np.uint8)
            _, warp = cv2.findTransformECC(
                self._detail, seen, shift.copy(), cv2.MOTION_AFFINE, _FITTING, everywhere, 3
            )
        except cv2.error:  # This is how it says that the two have nothing in common.
            return shift
        stretches = np.linalg.svd(warp[:, :2], compute_uv=False)
        return warp if 1 / _MOST_STRETCH < stretches[1] <= stretches[0] < _MOST_STRETCH else shift

    def _likeness(self, tones: Image) -> float:
        return float(cv2.matchTemplate(_detail(tones), self._detail, cv2.TM_CCOEFF_NORMED)[0, 0])

    def _place(self, corners: Image) -> Image:
        return cv2.getPerspectiveTransform(self._own, np.ascontiguousarray(corners, np.float32))

    def _cut(self, picture: PilePicture, corners: Image, margin_px: int = 0) -> Image:
        wider = np.array([[1, 0, -margin_px], [0, 1, -margin_px], [0, 0, 1]])
        size = (self._size + 2 * margin_px).tolist()
        return sampled(picture.tones, self._place(corners) @ wider, size)

    def _anywhere(self, other: PilePicture) -> list[Image]:
        """Returns the likeliest corners, of every turn and place, by the edges' directions."""
        small = (SIDE_PX // _COARSE,) * 2
        mask = mask_of(self.corners, 2).astype(np.float32)
        own = resized(cv2.merge([*cv2.split(self.picture.strokes * mask[..., None]), mask]), small)
        middle = self.corners.mean(axis=0)
        reach = int(np.linalg.norm(self.corners - middle, axis=1).max() / _COARSE) + 1
        side, angles = 2 * reach + 1, np.arange(_TURNS) * 2 * np.pi / _TURNS
        turns = [np.array([[np.cos(a), -np.sin(a)], [np.sin(a), np.cos(a)]]) for a in angles]
        shapes, covers = [], []
        for turn in turns:
            warp = np.column_stack([turn, reach - turn @ ((middle + 0.5) / _COARSE - 0.5)])
            turned = cv2.warpAffine(own, warp, (side, side)).reshape(-1, 3)
            shapes.append((turned[:, :2] @ (turn @ turn).T.astype(np.float32)).ravel())
            covers.append(turned[:, 2])
        pad = reach // 2
        strokes = np.pad(resized(other.strokes, small), ((pad, pad), (pad, pad), (0, 0)))
        windows = sliding_window_view(strokes, (side, side, 2))
        patches = windows.reshape(-1, 2 * side**2)
        energies = sliding_window_view((strokes**2).sum(axis=2), (side, side)).reshape(-1, side**2)
        scores = patches @ np.transpose(shapes) / np.sqrt(energies @ np.transpose(covers) + 1)
        by_turn = scores.max(axis=0)
        is_peak = (by_turn >= np.roll(by_turn, 1)) & (by_turn >= np.roll(by_turn, -1))
        guesses = []
        for turn in np.argsort(-by_turn * is_peak)[:_GUESSES]:
            row, column = divmod(int(scores[:, turn].argmax()), windows.shape[1])
            place = (np.array([column, row]) + reach - pad + 0.5) * _COARSE - 0.5
            guesses.append(((self.corners - middle) @ turns[turn].T + place).astype(np.float32))
        return guesses


def _detail(tones: Image) -> Image:
    grey = mean_colour(tones)
    return np.asarray(grey - cv2.blur(grey, (_SHADE_PX, _SHADE_PX)))


def _unlike(one: Image, other: Image) -> Image:
    """Blur and a pixel's shift change the strength of print, so only plain differences count."""
    extra = [
        ink - tuned.FADED_INK * cv2.dilate(rival, _SLACK)
        for ink, rival in ((one, other), (other, one))
    ]
    return np.asarray(most_colour(cv2.max(*extra)) > tuned.INK_RATIO)
