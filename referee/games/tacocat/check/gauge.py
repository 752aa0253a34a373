"""The gauge notes what moved and what thudded, with no network, and so can witness a miss."""

from collections.abc import Iterable
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from audio.thuds import ThudFinder
from referee.games.tacocat.check import thresholds as tuned
from referee.media.file import SoundBlock
from vision.frame import Frame, Image, Point, shrunk
from vision.setup.advice import Advice, advise

Stretch = tuple[float, float]


class Gauge:
    """`picture` is the table as the first round is about to begin.

    A live check notes how many `skipped_frames` the computer had no time for.
    """

    def __init__(self) -> None:
        self.picture: Image | None = None
        self.has_sound, self.skipped_frames = False, 0
        self._times: list[float] = []
        self._small: list[Frame] = []
        self._thud_finder, self._thuds = ThudFinder(), list[float]()

    def add(self, item: Frame | SoundBlock) -> None:
        if isinstance(item, SoundBlock):
            self.has_sound = True
            thuds = self._thud_finder.process(item.t, item.samples)
            self._thuds += (thud.t for thud in thuds if thud.rise_db >= tuned.SLAP_RISE_DB)
        elif not item.camera:
            self._times.append(item.t)
            if self.picture is None or item.t < tuned.LEAD_IN_S:
                self.picture = item.image
            if not self._small or item.t - self._small[-1].t >= tuned.GAUGE_EVERY_S:
                self._small.append(Frame(item.t, shrunk(item.image, tuned.GAUGE_PX).copy()))

    @property
    def frames(self) -> int:
        return len(self._times)

    @property
    def fps(self) -> float | None:
        """Only the frames that were judged count, and no time that the camera was away."""
        gaps = [b - a for a, b in pairwise(self._times) if 0 < b - a <= tuned.LONGEST_GAP_S]
        return len(gaps) / sum(gaps) if gaps else None

    @property
    def is_dark(self) -> bool:
        """An arm may then move unseen."""
        return self.picture is not None and Advice("dark") in advise(self.picture, None)

    def has_filmed(self, start: float, end: float) -> bool:
        times = [start, *(t for t in self._times if start < t < end), end]
        return all(b - a <= tuned.LONGEST_GAP_S for a, b in pairwise(times))

    def heard_a_thud(self, start: float, end: float) -> bool:
        return any(start <= t <= end for t in self._thuds)

    def was_still(self, start: float, end: float) -> bool:
        """Returns whether it can be seen that no arm moved."""
        changes = self._changes(start, end)
        if changes is None or self.is_dark:
            return False
        moved = np.ptp(changes, axis=0).max(axis=2) >= tuned.MOVED_LEVELS
        return bool(moved.mean() < tuned.ARM_SHARE)

    def landing_places(self, stretches: Iterable[Stretch]) -> list[Point]:
        """Returns where most of these stretches left something new, in fractions of the picture.

        A restless hand is such a place too, so only the larger ones count.
        """
        ends = [each[-1] for times in stretches if (each := self._changes(*times)) is not None]
        if len(ends) < 2 or len({each.shape for each in ends}) > 1:
            return []
        changed = (np.abs(ends).max(axis=3) >= tuned.MOVED_LEVELS).mean(axis=0)
        usual = (changed >= tuned.LANDING_SHARE).astype(np.uint8)
        _, _, facts, middles = cv2.connectedComponentsWithStats(usual)
        sizes, (height, width) = facts[1:, cv2.CC_STAT_AREA], usual.shape
        least = max(tuned.CARD_SHARE * usual.size, sizes.max(initial=0) / 2)
        return [((x + 0.5) / width, (y + 0.5) / height) for x, y in middles[1:][sizes >= least]]

    def _changes(self, start: float, end: float) -> NDArray[np.float32] | None:
        """Returns how each picture of this stretch differs from its first."""
        images = [each.image for each in self._small if start <= each.t <= end]
        if len(images) < 2 or len({image.shape for image in images}) > 1:
            return None
        changes = np.array(images, np.float32) - images[0]
        drift = np.median(changes, axis=(1, 2), keepdims=True)  # A camera adjusts its exposure.
        return np.asarray(changes - drift, np.float32)
