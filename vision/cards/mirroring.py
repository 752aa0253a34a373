"""This module learns whether the camera mirrors its picture, from the cards that it shows."""

from vision.cards import thresholds as tuned


class Mirroring:
    """Until it is settled, whatever is not plainly read one way is also tried the other."""

    def __init__(self) -> None:
        self._lead = -tuned.FIRST_MIRROR_LEAD

    @property
    def is_mirrored(self) -> bool:
        return self._lead > 0

    @property
    def is_settled(self) -> bool:
        return abs(self._lead) >= tuned.SETTLED_MIRROR_LEAD

    def note(self, is_mirrored: bool, weight: float) -> None:
        """Something was read better that way, by a `weight` of up to 1."""
        most = tuned.SETTLED_MIRROR_LEAD
        self._lead = min(max(self._lead + (weight if is_mirrored else -weight), -most), most)

    def reopen(self) -> None:
        """The next picture may be from another camera."""
        self._lead = min(max(self._lead, -tuned.FIRST_MIRROR_LEAD), tuned.FIRST_MIRROR_LEAD)
