"""The pile holds the cards in the middle, and moves them when a hand does."""

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.geometry import UP, flat_direction
from simulator.common.track import Keyframe
from simulator.motion.cards import HEADING, SPIN, MovingCard, card_centre

PUSHED_M = (0.015, 0.05)
SQUARING_SHIFTS_M = (0.005, 0.03)
# A box is marked 6 to 9 cm round the first pile, so the pile's middle can leave it.
FURTHEST_CREEP_M = 0.11
# The next pile is started most of the way to where the last one lay.
CREEP_KEPT_SHARE = 0.75
SCATTERED_CARDS = 8
SCATTERED_M = (0.01, 0.075)


class Pile:
    """Players aim their cards and their hands at `centre`, which creeps as they tidy."""

    def __init__(self, rng: np.random.Generator, drift_bearing: float) -> None:
        self.cards: list[MovingCard] = []
        self.centre = np.zeros(3)
        self._rng, self._drift = rng, flat_direction(drift_bearing)

    def middle(self, t: float) -> Floats:
        return np.asarray(np.mean([card_centre(card.track.at(t)) for card in self.cards], 0))

    def clear(self) -> None:
        self.cards = []
        self.centre = CREEP_KEPT_SHARE * self.centre

    def jolt(self, facing: float, t: float) -> None:
        """The first hand shoves the top cards a little."""
        for card in self.cards[-3:]:
            step = self._rng.uniform(0, 0.006) * flat_direction(facing)
            _slide(card, t, t + 0.05, step, self._rng.normal(0, 0.04))

    def scatter(self, facing: float, t: float) -> None:
        """A glancing slap spreads the cards, so that old faces show again."""
        rng = self._rng
        for card in self.cards[-SCATTERED_CARDS:]:
            step = rng.uniform(*SCATTERED_M) * flat_direction(facing + rng.normal(0, 0.9))
            _slide(card, t, t + rng.uniform(0.08, 0.16), step, rng.normal(0, 0.5))

    def push(self, facing: float, start: float, end: float) -> Floats:
        """Push the pile along, and a little straighter. Returns how far it goes."""
        return self._straighten(facing, start, end, PUSHED_M, self._rng.uniform(0.1, 0.5))

    def square(self, facing: float, start: float, end: float) -> Floats:
        """Turn the cards into one neat stack. Returns how far its middle goes."""
        return self._straighten(facing, start, end, SQUARING_SHIFTS_M, self._rng.uniform(0.7, 1))

    def put_back(self, start: float, end: float) -> Floats:
        """Lift the top card back onto the others. Returns how far it goes."""
        rng, card = self._rng, self.cards[-1]
        lying = card.track.at(start)
        step = (self.centre + rng.normal(0, 0.008, 3) - card_centre(lying)) * (1, 1, 0)
        placed = _moved(lying, step, rng.normal(0, 0.4))
        carried = _moved((lying + placed) / 2, rng.uniform(0, 0.03) * UP, 0)
        card.track.move(start, [Keyframe((start + end) / 2, carried), Keyframe(end, placed)])
        return np.asarray(step)

    def _straighten(
        self, facing: float, start: float, end: float, way_m: tuple[float, float], share: float
    ) -> Floats:
        rng, middle = self._rng, self.middle(start) * (1, 1, 0)
        shift = rng.uniform(*way_m) * flat_direction(facing + rng.normal(0, 0.5))
        # Pushes from all round would cancel out, but a table tends one way.
        shift += rng.uniform(*way_m) / 2 * self._drift
        if np.linalg.norm(middle + shift) > FURTHEST_CREEP_M:
            shift = -rng.uniform(*way_m) * middle / np.linalg.norm(middle)
        straight = facing + rng.normal(0, 0.4)
        for card in self.cards:
            lying = card.track.at(start)
            askew = (lying[SPIN] + lying[HEADING] - straight + np.pi / 2) % np.pi - np.pi / 2
            inward = (middle - card_centre(lying)) * (1, 1, 0)
            _slide(card, start, end, shift + share * inward, -share * askew + rng.normal(0, 0.04))
        self.centre = middle + shift
        return shift


def _slide(card: MovingCard, start: float, end: float, step: Floats, spin: float) -> None:
    card.track.move(start, [Keyframe(end, _moved(card.track.at(start), step, spin))])


def _moved(pose: Floats, step: Floats, spin: float) -> Floats:
    moved = pose.copy()
    moved[:3] += step
    moved[SPIN] += spin
    return moved
