"""The work on a frame that needs no knowledge of the game, and so can be done ahead of its turn."""

from collections.abc import Sequence
from typing import NamedTuple

from vision.frame import Frame, Image
from vision.table.layout import Layout
from vision.table.light import LightWatch
from vision.table.pile_history import PileView
from vision.table.spotting.polar import unroll
from vision.table.spotting.spotter import HandSpotter, MoveSpotter, Spotted
from vision.table.steadying import Steadier


class Sight(NamedTuple):
    """All that is kept of a frame. Of a fast camera's, only some are due for a `look`."""

    overview: Image
    look: PileView | None


class Step(NamedTuple):
    """What was made of a look."""

    look: PileView
    hands: Spotted
    moves: Spotted
    light_jumped_at: float


class Glancer:
    """For an unbroken run of frames of one size."""

    def __init__(self, layout: Layout, first: Frame) -> None:
        self._layout, self._steadier, self._light = layout, Steadier(first), LightWatch()
        picture = unroll(layout.overview_of(first))
        self.hands, self.moves = HandSpotter(first.t, picture), MoveSpotter(first.t, picture)

    def sight_of(self, frame: Frame) -> Sight:
        steady, is_due = self._steadier.steady(frame), self.moves.is_due(frame.t)
        look = PileView(frame.t, self._layout.close_up(steady.image)) if is_due else None
        return Sight(self._layout.overview_of(steady), look)

    def spot(self, sights: Sequence[Sight]) -> list[tuple[Image, Step | None]]:
        """Each one's overview, with its step if it had a look."""
        looks = {look: (look.t, unroll(overview)) for overview, look in sights if look}
        pictures = list(looks.values())
        jumps = [self._light.jumped_at(*each) for each in pictures]
        steps = map(Step, looks, self.hands.process(pictures), self.moves.process(pictures), jumps)
        return [(overview, next(steps) if look else None) for overview, look in sights]
