"""This module finds the one card in a picture that was taken to teach it."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.cards import thresholds as tuned
from vision.cards.edge_directions import strokes_of, warped
from vision.cards.outline import gradients
from vision.frame import Image, shrunk

_SIDE_PX = 400
_LEVELS = 9
_EDGE_STRENGTHS = (12, 25, 60)  # Sobel units
_STRAIGHT_COSINE = 0.975
# A picture of another shape than a camera's was cropped, most likely to the card.
_CAMERA_SHAPES = np.array([4 / 3, 3 / 2, 16 / 9])
_BRIDGE = np.ones((15, 15), np.uint8)
_MARGIN = 0.2
_ALONG = np.linspace(0.1, 0.9, 40)[:, None, None]
_ACROSS_PX = np.arange(-2, 3)[:, None]


def card_corners(picture: Image) -> Image | None:
    """Returns the corners clockwise, or None if no outline shows, as in a cropped picture."""
    small = cv2.GaussianBlur(shrunk(picture, _SIDE_PX), (0, 0), 0.8)
    slopes, area = np.dstack(gradients(small)), small.shape[0] * small.shape[1]
    shape = max(small.shape[:2]) / min(small.shape[:2])
    is_a_photograph = shape < _CAMERA_SHAPES[0] or min(abs(shape - _CAMERA_SHAPES)) < 0.01
    best, best_score = None, 0.0
    for mask in _masks(small, slopes):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(contour)
            if len(hull) < 4 or cv2.contourArea(hull) < tuned.LEAST_AREA_SHARE * area:
                continue
            corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
            if len(corners) != 4 or not _is_card_shaped(corners):
                continue
            sides = _support(corners, slopes)
            score = cv2.contourArea(corners) ** 0.5 * sides.mean() ** tuned.SUPPORT_POWER
            least = tuned.LEAST_SUPPORT if is_a_photograph else tuned.LEAST_SUPPORT_IF_CROPPED
            is_whole = sides.mean() >= least and sides.min() >= tuned.LEAST_SIDE_SUPPORT
            if is_whole and score > best_score and _has_a_drawing(small, corners):
                best, best_score = corners, score
    if best is None:
        return None
    clockwise = best if cv2.contourArea(best, oriented=True) > 0 else best[::-1]
    return np.asarray(clockwise * len(picture) / len(small))


def _masks(image: Image, slopes: Image) -> Iterator[Image]:
    """Yield ways to part a card from its table: by each colour at each level, and by edges."""
    lab = cv2.cvtColor(image, cv2.COLOR_BGR2LAB)
    for channel in (*cv2.split(lab), image.min(axis=2), np.ptp(image, axis=2)):
        for level in np.linspace(channel.min(), channel.max(), _LEVELS + 2)[1:-1]:
            yield (channel > level).astype(np.uint8)
    colourful = np.ptp(image, axis=2)
    for level in np.linspace(0, colourful.max(), 5)[1:-1]:  # a drawing may cut a panel in two
        yield cv2.morphologyEx((colourful > level).astype(np.uint8), cv2.MORPH_CLOSE, _BRIDGE)
    across, down = cv2.split(slopes.astype(np.int16))
    for strength in _EDGE_STRENGTHS:
        edges = cv2.Canny(across, down, strength, 2 * strength, L2gradient=True)
        yield cv2.dilate(edges, np.ones((2, 2), np.uint8))


def _is_card_shaped(corners: Image) -> bool:
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).reshape(2, 2)
    short, long = sorted(sides.mean(axis=0))
    is_even = (sides.max(axis=0) < tuned.MOST_TAPER * sides.min(axis=0)).all()
    is_square_cornered = cv2.contourArea(corners) > 0.8 * short * long
    stubbiest, longest = tuned.TAUGHT_SHAPES
    return bool(is_even and is_square_cornered and stubbiest < long / short < longest)


def _has_a_drawing(image: Image, corners: Image) -> bool:
    """A shape with no drawing may be one stripe or patch of a card that fills the picture."""
    inside = (corners + _MARGIN * (corners.mean(axis=0) - corners)).astype(np.float32)
    square = np.array([(0, 0), (48, 0), (48, 48), (0, 48)], np.float32)
    strokes = strokes_of(warped(image, cv2.getPerspectiveTransform(square, inside), (48, 48)))
    varied = np.linalg.norm(strokes, axis=2).mean() - np.linalg.norm(strokes.mean(axis=(0, 1)))
    return bool(varied > tuned.LEAST_DRAWING)


def _support(corners: Image, slopes: Image) -> Image:
    """Returns the share of each side that runs along an edge."""
    shares = []
    for start, end in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        normal = (end - start)[::-1] * (1, -1) / np.linalg.norm(end - start)
        places = (start + _ALONG * (end - start) + _ACROSS_PX * normal).astype(np.float32)
        seen = cv2.remap(slopes, places[..., 0], places[..., 1], cv2.INTER_NEAREST)
        least = np.maximum(_STRAIGHT_COSINE * np.linalg.norm(seen, axis=2), _EDGE_STRENGTHS[0])
        shares.append((np.abs(seen @ normal) > least).any(axis=1).mean())
    return np.array(shares)
