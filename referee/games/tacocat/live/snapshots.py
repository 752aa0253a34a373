"""Keeps the last few seconds of the table camera, from which each call takes its picture."""

import threading
from collections import deque

from referee.media.jpeg import jpeg
from vision.frame import Frame, shrunk

_KEPT_S = 8.0  # A race is ruled on within 6 s.
_EVERY_S = 0.06
_SIDE_PX = 640


class Snapshots:
    def __init__(self) -> None:
        self._frames: deque[Frame] = deque()
        self._lock = threading.Lock()

    def add(self, frame: Frame) -> None:
        if self._frames and frame.t - self._frames[-1].t < _EVERY_S:
            return
        small = Frame(frame.t, shrunk(frame.image, _SIDE_PX))
        with self._lock:
            self._frames.append(small)
            while frame.t - self._frames[0].t > _KEPT_S:
                self._frames.popleft()

    def just_after(self, t: float) -> bytes | None:
        """Returns the next frame as a JPEG, if that moment is still kept."""
        with self._lock:
            if not self._frames or t < self._frames[0].t:
                return None
            frame = next((each for each in self._frames if each.t >= t), self._frames[-1])
        return jpeg(frame.image, _SIDE_PX)
