"""This work on a frame needs no knowledge of the game, and so can be done ahead of its turn."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from vision.frame import Frame, Image, Point
from vision.table.flips.pile_history import PileView
from vision.table.pile.sighting import Sighting
from vision.table.pile.watch import PileWatch
from vision.table.spotting.light import LightWatch
from vision.table.spotting.polar import unroll
from vision.table.spotting.spotter import HandSpotter, MoveSpotter, Spotted
from vision.table.view.layout import Layout
from vision.table.view.steadying import Steadier

_GLIDE_SPANS_A_SECOND = 0.4  # In one jump, every resting hand would seem to land.


class PreparedFrame(NamedTuple):
    """This is all that is kept of a frame. Only some of a fast camera's are due for a `look`."""

    overview: Image
    look: PileView | None
    sighting: Sighting | None
    middle: Point


class Step(NamedTuple):
    """A step holds a look at the pile, with what the networks had spotted by then.

    Their view is centred on `middle`, in the frame's pixels.
    """

    look: PileView
    hands: Spotted
    moves: Spotted
    light_jumped_at: float
    sighting: Sighting | None
    middle: Point


class FramePreparer:
    """It serves one unbroken run of frames of one size."""

    def __init__(self, layout: Layout, first: Frame) -> None:
        self._watch, self._middle, self._t = PileWatch(first, layout.box), layout.middle, first.t
        self._layout, self._steadier, self._light = layout, Steadier(first), LightWatch()
        picture = unroll(layout.overview_of(first))
        self.hands, self.moves = HandSpotter(first.t, picture), MoveSpotter(first.t, picture)

    def prepare(self, frame: Frame) -> PreparedFrame:
        steady, is_due = self._steadier.steady(frame), self.moves.is_due(frame.t)
        self._glide(frame.t)
        if not is_due:
            return PreparedFrame(self._layout.overview_of(steady), None, None, self._middle)
        sighting = self._watch.process(steady, self._steadier.drift)
        look = PileView(frame.t, *self._layout.close_up_at(steady.image, self._watch.middle))
        return PreparedFrame(self._layout.overview_of(steady), look, sighting, self._middle)

    def _glide(self, t: float) -> None:
        """Bring the networks' view after a pile that has moved."""
        step, self._t = _GLIDE_SPANS_A_SECOND * self._layout.span_px * (t - self._t), t
        (x, y), (to_x, to_y) = self._middle, self._watch.middle
        if way := math.hypot(to_x - x, to_y - y):
            behind = max(1 - step / way, 0.0)
            self._middle = (to_x + behind * (x - to_x), to_y + behind * (y - to_y))
            self._layout.look_at(self._middle)

    def spot(self, frames: Sequence[PreparedFrame]) -> list[tuple[Image, Step | None]]:
        """Returns each frame's overview, with its step if it had a look."""
        looks = {look: (look.t, unroll(overview)) for overview, look, *_ in frames if look}
        pictures = list(looks.values())
        jumps = [self._light.jumped_at(*each) for each in pictures]
        spotted = self.hands.process(pictures), self.moves.process(pictures)
        due = [frame for frame in frames if frame.look]
        piles = [frame.sighting for frame in due], [frame.middle for frame in due]
        steps = map(Step, looks, *spotted, jumps, *piles)
        return [(overview, next(steps) if look else None) for overview, look, *_ in frames]
