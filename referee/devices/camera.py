"""For webcams and streams alike, a picture that is black or frozen counts as none."""

import math

import numpy as np

from referee.devices.faults import DeviceError
from referee.devices.feed import CAMERA, Device, DeviceChoice, FeedItem, Listener
from vision.frame import Frame, Image

_EVERY_PX = 16
# Video's own black is 16, and some pixels are always hot.
_BLACK_LEVEL, _MOST_LIT_SHARE = 20, 0.005


class CameraDevice(Device):
    """A camera that has sent the very same picture for `frozen_after_s` is opened afresh."""

    frozen_after_s: float

    def __init__(self, choice: DeviceChoice, listener: Listener) -> None:
        self._last: Image | None = None
        self._same_since, self._is_frozen = math.inf, False
        super().__init__(CAMERA, choice, listener)

    def _flaw(self, item: FeedItem) -> str | None:
        assert isinstance(item, Frame)
        if np.mean(_thumbnail(item.image) > _BLACK_LEVEL) < _MOST_LIT_SHARE:
            self.picture, self._last = item, None  # The preview shows what is wrong.
            return "black"
        last, self._last = self._last, item.image
        if last is None or not _is_same(last, item.image):
            self._same_since, self._is_frozen = math.inf, False
            return None
        self._same_since = min(self._same_since, item.t)
        if item.t - self._same_since > self.frozen_after_s:
            self._same_since, self._is_frozen = math.inf, True
            raise DeviceError("frozen")
        return "frozen" if self._is_frozen else None


def _thumbnail(image: Image) -> Image:
    return image[::_EVERY_PX, ::_EVERY_PX]


def _is_same(one: Image, other: Image) -> bool:
    return np.array_equal(_thumbnail(one), _thumbnail(other)) and np.array_equal(one, other)
