"""A puppet's arm makes these moves, none of which needs a card."""

import cmath
import math
from dataclasses import dataclass, field

import numpy as np

from training.puppets.cut_outs import CURLED, FLAT, RELAXED
from training.puppets.puppet import Easing, Puppet, PuppetPose, gentle, place_easing, strike_easing
from training.table_clips.clip import MoveLabel
from vision.table.spotting.moves import Kind

_SEEN_TO_HOVER_S = 0.25  # a hand that waits this long over the pile has flinched, for now


def random_offset(rng: np.random.Generator, mm: float) -> complex:
    return complex(*rng.normal(0, mm, 2))


@dataclass(frozen=True)
class SlapManner:
    """One table slaps in this manner. The hand hits the middle `beyond_palm_mm` from its palm.

    Without an `easing` each slap has its own. Hands hover only where the picture `shows_height`.
    """

    beyond_palm_mm: float
    easing: Easing | None
    shows_height: bool
    is_flat: bool


@dataclass(eq=False)
class PuppetArm:
    """`outward` is the unit step from the pile towards the shoulder."""

    puppet: Puppet
    outward: complex
    home: complex
    manner: SlapManner
    rng: np.random.Generator
    free_at: float = -math.inf
    marks: list[MoveLabel] = field(default_factory=list)

    def mark(self, kind: Kind, t: float, until: float = 0.0) -> None:
        self.marks.append(MoveLabel(kind, t, cmath.phase(self.outward), until))

    def slap(self, t: float, until: float, aside_mm: float) -> None:
        rng, hand, manner = self.rng, self.puppet, self.manner
        spot = self.outward * (manner.beyond_palm_mm + aside_mm) + random_offset(rng, 14)
        landed, style = PuppetPose(spot, rng.normal(0, 0.1)), rng.random()
        start = max(t - rng.triangular(0.07, 0.17, 0.38), self.free_at)
        arc, swerve = rng.uniform(0, 1) * (not manner.is_flat), rng.normal(0, 0.05)
        is_near = abs(hand.at(start).place - spot) < 90
        if manner.shows_height and (style < 0.1 or (is_near and style < 0.6)):
            start, arc = self._hover(landed, t), 0.0
        elif is_near:  # a flipper has to draw the hand back first
            raised = PuppetPose(spot + self.outward * rng.uniform(40, 130), lift=1)
            hand.move(start, (start + t) / 2, raised, gentle)
            start = (start + t) / 2
        look = FLAT if rng.random() < 0.85 else RELAXED
        easing = manner.easing or strike_easing(rng)
        hand.move(start, t, landed, easing, arc=arc, swerve=swerve, look=look)
        if style < 0.94:  # the others slide underneath
            hand.raised_at.append(start if rng.random() < 0.2 else t - rng.choice([0.07, 0.25]))
        self.mark(Kind.SLAP, t, until)
        if rng.random() < 0.06 and until > t + 0.45:
            t = self._slap_again(landed, t, until)
        if rng.random() < 0.6:  # a bounce, a slide or a squirm
            settled = landed._replace(place=spot + random_offset(rng, rng.choice([2, 3, 6])))
            bounce = rng.uniform(0, 0.15)
            hand.move(t, t + rng.uniform(0.05, 0.14), settled, place_easing(rng), arc=bounce)
            hand.move(
                t + 0.14, t + 0.6, landed._replace(place=spot + random_offset(rng, 5)), gentle
            )
        self.go_home(until)

    def flinch(self, start: float) -> float:
        rng, hand = self.rng, self.puppet
        start = max(start, self.free_at + 0.45)
        stops, origin = start + rng.uniform(0.09, 0.28), hand.at(start).place
        spot = self.outward * self.manner.beyond_palm_mm
        left_mm = min(abs(origin - spot) * rng.uniform(0.25, 0.62), rng.uniform(150, 210))
        short = PuppetPose(spot + self.outward * max(left_mm, 80), lift=rng.uniform(0, 1))
        if self.manner.shows_height and rng.random() < 0.15:
            short = PuppetPose(spot + self.outward * rng.uniform(20, 80), lift=1)
        hand.raised_at.append(start)
        easing = strike_easing(rng) if rng.random() < 0.4 else gentle
        hand.move(start, stops, short, easing, look=rng.choice([FLAT, FLAT, RELAXED]))
        if abs(origin - short.place) > 60:
            self.mark(Kind.FLINCH, stops)
        return self.go_home(stops + rng.choice([0, 0, 0.06, 0.15, 0.4]))

    def reach_across(self, start: float) -> float:
        rng = self.rng
        far = -self.outward * cmath.rect(rng.uniform(140, 240), rng.normal(0, 0.7))
        there = self._go(
            start, rng.uniform(0.45, 1), PuppetPose(far, lift=0.7), int(rng.integers(3))
        )
        return self.go_home(there + rng.uniform(0, 0.4)) + 0.3

    def rest_near(self, start: float) -> float:
        rng = self.rng
        near = PuppetPose(self.outward * rng.uniform(110, 220) + random_offset(rng, 20))
        there = self._go(start, rng.uniform(0.45, 1), near, int(rng.integers(3)))
        self.go_home(there + rng.uniform(0.2, 2))
        return there

    def square(self, start: float) -> tuple[float, float]:
        """Square the pile. Returns when the hand begins to push the cards, and for how long."""
        rng = self.rng
        grip, lasts = (
            self.outward * rng.uniform(30, 120) + random_offset(rng, 15),
            rng.uniform(0.15, 0.6),
        )
        there = self._go(
            start, rng.uniform(0.4, 0.8), PuppetPose(grip), rng.choice([RELAXED, CURLED])
        )
        self.puppet.move(there, there + lasts, PuppetPose(grip + random_offset(rng, 12)), gentle)
        self.go_home(there + lasts)
        return there, lasts

    def fidget(self, start: float) -> None:
        """Shift where the hand waits, or knock on the table."""
        rng, start = self.rng, max(start, self.free_at + 0.5)
        spot = PuppetPose(self.home + random_offset(rng, 25))
        for beat in range(rng.choice([1, 1, 3])):
            begins, lasts = start + 0.17 * beat, rng.uniform(0.1, 0.6)
            self.puppet.move(
                begins, begins + lasts, spot, strike_easing(rng), arc=rng.uniform(0, 0.6)
            )

    def go_home(self, t: float) -> float:
        rng, self.free_at = self.rng, t
        home, look = (
            PuppetPose(self.home + random_offset(rng, 15)),
            RELAXED if rng.random() < 0.3 else None,
        )
        ends = t + rng.uniform(0.15, 0.55)
        self.puppet.move(t, ends, home, gentle, arc=rng.random() / 2, look=look)
        return float(t)

    def _go(self, start: float, lasts: float, target: PuppetPose, look: int) -> float:
        start = max(start, self.free_at)
        self.puppet.raised_at.append(start)
        self.puppet.move(start, start + lasts, target, gentle, look=look)
        return start + lasts

    def _hover(self, landed: PuppetPose, t: float) -> float:
        """Wait over the pile, and return when the hand starts to drop."""
        rng = self.rng
        drops = t - rng.uniform(0.05, 0.12)
        start = max(drops - rng.uniform(0.2, 0.6), self.free_at)
        arrives = min(start + rng.uniform(0.15, 0.25), drops)
        above = landed._replace(place=landed.place + self.outward * rng.uniform(0, 45), lift=1)
        self.puppet.move(start, arrives, above, gentle, look=FLAT)
        if drops - arrives > _SEEN_TO_HOVER_S and start > self.free_at:
            self.mark(Kind.FLINCH, arrives)
        return drops

    def _slap_again(self, landed: PuppetPose, t: float, until: float) -> float:
        rng = self.rng
        again = t + rng.uniform(0.18, 0.32)
        raised = PuppetPose(landed.place + self.outward * rng.uniform(20, 70), lift=1)
        self.puppet.move(t + 0.03, (t + again) / 2 + 0.02, raised, gentle)
        self.puppet.move((t + again) / 2 + 0.02, again, landed, strike_easing(rng))
        self.puppet.raised_at.append(again - 0.07)
        self.mark(Kind.SLAP, again, until)
        return again
