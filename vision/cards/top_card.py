"""This module outlines the card that nothing lies on, whatever is drawn on it."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from models.runtime.onnx import open_session
from vision.cards import thresholds as tuned
from vision.cards.edge_directions import warped
from vision.frame import Image, resized
from vision.numerics import chance

NETWORK_FILE = Path(__file__).with_name("top_card.onnx")
VIEW_PX, MASK_PX = 96, 24
_FIRST_LOOKS = (1.0, 0.55, 1.7)  # of the picture's side: as it is, a far card, one that fills it
_CLOSE_LOOK = 2.15  # times the side of a square as large as the card
_LEAST_AREA_PX = 60


class TopCard(NamedTuple):
    """`corners` run clockwise. `fit` is 1 if the network drew exactly that shape."""

    corners: Image
    fit: float

    @property
    def is_sure(self) -> bool:
        return self.fit >= tuned.SURE_FIT

    @property
    def size(self) -> float:
        return float(cv2.contourArea(self.corners) ** 0.5)

    def inside_by(self, point: tuple[float, float]) -> float:
        """Returns how far inside the point lies, in card sizes. It is negative outside."""
        return cv2.pointPolygonTest(self.corners, point, measureDist=True) / self.size


class TopCardFinder:
    def __init__(self) -> None:
        self._network = open_session(NETWORK_FILE)

    def find(self, picture: Image) -> TopCard | None:
        best, middle = None, np.array(picture.shape[1::-1]) / 2
        for share in _FIRST_LOOKS:
            card = self._look(picture, middle, share * max(picture.shape[:2]))
            for _ in range(2):
                card = card and self._look(picture, card.corners.mean(0), _CLOSE_LOOK * card.size)
            if card and card.fit >= (best.fit if best else tuned.LEAST_FIT):
                best = card
            if best and best.is_sure:
                break
        return best

    def _look(self, picture: Image, middle: Image, side_px: float) -> TopCard | None:
        """It looks at two mirror images, whose mistakes differ."""
        step, (x, y) = side_px / VIEW_PX, middle - side_px / 2 * (1 - 1 / VIEW_PX)
        to_picture = np.array([[step, 0, x], [0, step, y], [0, 0, 1]])
        view = warped(picture, to_picture, (VIEW_PX, VIEW_PX)).astype(np.float32)
        logits = self._mask(view) + self._mask(view.transpose(1, 0, 2)[::-1, ::-1])[::-1, ::-1].T
        coarse = chance(logits / 2)
        mask = cv2.resize(coarse, (VIEW_PX, VIEW_PX))
        shapes = cv2.findContours((mask > 0.5).astype(np.uint8), cv2.RETR_EXTERNAL, 1)[0]
        hull = cv2.convexHull(max(shapes, key=cv2.contourArea)) if shapes else ()
        if len(hull) < 4 or cv2.contourArea(np.asarray(hull)) < _LEAST_AREA_PX:
            return None
        corners = cv2.approxPolyN(np.asarray(hull, np.float32), 4).reshape(-1, 2)
        if len(corners) != 4:
            return None
        corners = corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1]
        drawn = cv2.fillConvexPoly(np.zeros_like(mask), np.round(corners).astype(np.int32), (1,))
        drawn = resized(drawn, (MASK_PX, MASK_PX))
        fit = np.minimum(drawn, coarse).sum() / np.maximum(drawn, coarse).sum()
        return TopCard((corners * step + (x, y)).astype(np.float32), float(fit))

    def _mask(self, view: Image) -> Image:
        return np.asarray(self._network.run(None, {"picture": np.array([view])})[0][0])
