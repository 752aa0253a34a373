"""Compares the pile between moments when it lies still with no hand on it."""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from vision.frame import Image
from vision.layout import Layout
from vision.masks import contrast, grown
from vision.scene import Look, Scene

# Areas are in square spans; a card is about 1.
_MIN_CHANGE_AREA = 0.05  # a card on its twin changes little more than its edges
_STIRRING_SHARE = 0.06  # of the changed pixels may flicker in a pile that lies still
_STILL_S = 0.045  # two frames at 30 fps; a card in flight may pause for one
_HAND_ON_PILE_AREA = 0.3  # fingertips at the edge of the marked pile hide nothing that matters
_EMPTIED_SHARE = 0.25  # of the cards, or of their print, is all that is left of a gathered pile
_UNCOVERED_AREA = 0.1  # a new card covers table; only moving the old ones uncovers it
_UNCOVERED_SHARE = 0.2
_PRINT_LEVELS = 45  # local contrast of print; wood grain and cloth have less
_NUDGE_SPANS = 0.25  # a slap shoves the cards up to 2 cm
_NUDGE_FIT = 0.45  # of the mismatch is left once the shove is undone
_STUCK_S = 5.0  # what lies still this long is no hand in play: a moved camera, or a glass


class Kind(Enum):
    SAME = auto()
    COVERED = auto()  # by something new, such as a card
    REARRANGED = auto()
    EMPTIED = auto()


@dataclass(frozen=True)
class Sighting:
    """The pile in plain view. `nudged`: the change is no more than a small shove would make."""

    look: Look
    kind: Kind
    changed: Image
    nudged: bool = False


class PileWatcher:
    def __init__(self, layout: Layout, scene: Scene, t: float) -> None:
        self._layout = layout
        self._scene = scene
        self._stirred_at = t

    def update(self, look: Look) -> Sighting | None:
        """The pile as it now lies, or None while it is hidden or on the move."""
        layout = self._layout
        changed = look.new & ~look.attached & ~layout.outside
        stirring = layout.area(look.moving & (changed | layout.core))
        if stirring > _STIRRING_SHARE * max(layout.area(changed), 0.3):
            self._stirred_at = look.t
        still_for = look.t - self._stirred_at
        if still_for > _STUCK_S and layout.area(look.attached & layout.pile) > _HAND_ON_PILE_AREA:
            self._scene.accept(look, np.ones_like(changed))
            return Sighting(look, Kind.REARRANGED, changed)
        if still_for < _STILL_S or self._hand_on_pile(look):
            return None
        if layout.area(changed & layout.pile) < _MIN_CHANGE_AREA:
            return Sighting(look, Kind.SAME, changed)
        sighting = Sighting(look, self._kind(look, changed), changed, self._nudged(look, changed))
        in_view = ~layout.outside & ~self._grown(look.attached)
        self._scene.accept(look, in_view)
        if sighting.kind is Kind.EMPTIED:
            self._scene.accept_as_table(in_view)
        return sighting

    def _grown(self, mask: Image) -> Image:
        return grown(mask, self._layout.pixels(0.2))

    def _hand_on_pile(self, look: Look) -> bool:
        layout = self._layout
        return (
            layout.area(look.attached & layout.core) > 0.02
            or layout.area(look.attached & layout.pile) > _HAND_ON_PILE_AREA
        )

    def _kind(self, look: Look, changed: Image) -> Kind:
        area, before = self._layout.area, self._scene.at_rest
        in_view = self._layout.pile & ~look.attached
        cards_before = ~self._scene.bare(before) & in_view
        cards_now = ~self._scene.bare(look.picture) & in_view
        print_before, print_now = (
            area((contrast(picture) > _PRINT_LEVELS) & in_view & self._grown(changed))
            for picture in (before, look.picture)
        )
        # By print as well, since a film that starts in mid-game has never shown the bare table.
        if area(cards_now) < _EMPTIED_SHARE * area(cards_before) or (
            print_now < _EMPTIED_SHARE * print_before and area(changed) > 0.4
        ):
            return Kind.EMPTIED
        uncovered = area(cards_before & ~cards_now & changed)
        if uncovered > min(_UNCOVERED_AREA, 0.6 * area(changed)) and (
            uncovered > _UNCOVERED_SHARE * area(changed)
        ):
            return Kind.REARRANGED
        return Kind.COVERED

    def _nudged(self, look: Look, changed: Image) -> bool:
        reach = round(_NUDGE_SPANS * self._layout.span)
        x, y, width, height = cv2.boundingRect(changed.view(np.uint8))
        before = cv2.copyMakeBorder(
            self._scene.at_rest, reach, reach, reach, reach, cv2.BORDER_REPLICATE
        )
        mismatch = cv2.matchTemplate(
            before[y : y + height + 2 * reach, x : x + width + 2 * reach],
            look.picture[y : y + height, x : x + width],
            cv2.TM_SQDIFF,
            mask=changed[y : y + height, x : x + width].astype(np.uint8),
        )
        return bool(mismatch.min() < _NUDGE_FIT * mismatch[reach, reach])
