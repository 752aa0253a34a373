"""This module works out where a rolling shutter sees moving points during one exposure."""

from collections.abc import Callable

import numpy as np

from simulator.common.arrays import Floats
from simulator.optics.camera import PinholeCamera

# At most 5 ms apart, since a frame's rows are open for up to 60 ms in all.
PATH_SAMPLES = 13


class ShutterSweep:
    """A sweep follows some points across the picture while the frame at `t` is taken.

    `points_at` takes times, and gives the points' places in the world at each.
    """

    def __init__(
        self, camera: PinholeCamera, t: float, points_at: Callable[[Floats], Floats]
    ) -> None:
        self._camera, self._t = camera, t
        self._times = t + half_window_s(camera) * np.linspace(-1, 1, PATH_SAMPLES)
        self._paths = camera.project(points_at(self._times))

    def seen(self, samples: int) -> Floats:
        """Returns the points at `samples` even moments of the exposure, each by its own row."""
        moments = self._t + self._camera.exposure_s * ((np.arange(samples) + 0.5) / samples - 0.5)
        points = self._at(np.repeat(moments[:, None], self._paths.shape[1], axis=1))
        # The row decides the time and the time the row; two rounds settle it.
        for _ in range(2):
            points = self._at(moments[:, None] + self._camera.delay_at(points))
        return points

    def smear_px(self, points: slice = slice(None)) -> float:
        """Returns how far the fastest of the points travels while its row is open."""
        samples = 6
        steps = np.linalg.norm(np.diff(self.seen(samples)[:, points], axis=0), axis=-1)
        return float(steps.sum(axis=0).max()) * samples / (samples - 1)

    def _at(self, times: Floats) -> Floats:
        position = (times - self._times[0]) / (self._times[1] - self._times[0])
        before = np.clip(position.astype(int), 0, PATH_SAMPLES - 2)
        point = np.arange(times.shape[1])
        first, second = self._paths[before, point], self._paths[before + 1, point]
        return np.asarray(first + (position - before)[..., None] * (second - first))


def half_window_s(camera: PinholeCamera) -> float:
    """Some row is open for this long before and after a frame's time."""
    return (camera.exposure_s + camera.readout_s) / 2
