"""This work on a frame needs no knowledge of the game, and so can be done ahead of its turn."""

from collections.abc import Sequence
from typing import NamedTuple

from vision.frame import Frame, Image
from vision.table.flips.pile_history import PileView
from vision.table.spotting.light import LightWatch
from vision.table.spotting.polar import unroll
from vision.table.spotting.spotter import HandSpotter, MoveSpotter, Spotted
from vision.table.view.layout import Layout
from vision.table.view.steadying import Steadier


class PreparedFrame(NamedTuple):
    """This is all that is kept of a frame. Only some of a fast camera's are due for a `look`."""

    overview: Image
    look: PileView | None


class Step(NamedTuple):
    """A step holds a look at the pile, with what the networks had spotted by then."""

    look: PileView
    hands: Spotted
    moves: Spotted
    light_jumped_at: float


class FramePreparer:
    """It serves one unbroken run of frames of one size."""

    def __init__(self, layout: Layout, first: Frame) -> None:
        self._layout, self._steadier, self._light = layout, Steadier(first), LightWatch()
        picture = unroll(layout.overview_of(first))
        self.hands, self.moves = HandSpotter(first.t, picture), MoveSpotter(first.t, picture)

    def prepare(self, frame: Frame) -> PreparedFrame:
        steady, is_due = self._steadier.steady(frame), self.moves.is_due(frame.t)
        look = PileView(frame.t, self._layout.close_up(steady.image)) if is_due else None
        return PreparedFrame(self._layout.overview_of(steady), look)

    def spot(self, frames: Sequence[PreparedFrame]) -> list[tuple[Image, Step | None]]:
        """Returns each frame's overview, with its step if it had a look."""
        looks = {look: (look.t, unroll(overview)) for overview, look in frames if look}
        pictures = list(looks.values())
        jumps = [self._light.jumped_at(*each) for each in pictures]
        steps = map(Step, looks, self.hands.process(pictures), self.moves.process(pictures), jumps)
        return [(overview, next(steps) if look else None) for overview, look in frames]
