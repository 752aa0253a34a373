"""Improvises a stretch of play: the moves to be spotted, and others that look like them."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from training.clips import Mark
from training.puppets import looks
from training.puppets.looks import CURLED, FLAT, RELAXED
from training.puppets.puppet import Pose, Puppet, gentle, placing, steady, striking
from vision.moves import Kind


@dataclass(eq=False)
class Arm:
    """`outward` is the unit step from the pile towards the shoulder."""

    puppet: Puppet
    outward: complex
    home: complex
    free_at: float = -math.inf

    def mark(self, kind: Kind, t: float, until: float = 0.0) -> Mark:
        return Mark(kind, t, cmath.phase(self.outward), until)


class Director:
    """After it is made, `cards` (lowest first), `arms` and `marks` hold the play."""

    def __init__(self, rng: np.random.Generator, px_per_mm: float, seconds: float) -> None:
        self._rng, self._px_per_mm = rng, px_per_mm
        self._card_kind, self._style = rng.choice(3, p=[0.6, 0.2, 0.2]), int(rng.integers(1000))
        self._back = looks.card_face(rng, px_per_mm, 2, 0)
        self._scatter_mm, self._card_angle = rng.uniform(1, 18), rng.uniform(0, math.tau)
        self._untidiness = rng.choice([0.04, 0.3, 2.0])
        if rng.random() < 0.2:  # a squared pile of like cards, where a flip changes least
            self._scatter_mm, self._untidiness = rng.uniform(0.5, 4), 0.03
            self._card_kind = rng.choice(2, p=[0.3, 0.7])
        self._carries = rng.choice([0.0, 0.9, 1.0], p=[0.15, 0.25, 0.6])
        self._lands_softly = rng.random() < 0.15
        self._hand_size = rng.triangular(0.6, 1.0, 1.3)
        self._beyond_palm_mm = rng.uniform(-25, 50)  # the part of the hand that hits the middle
        self.cards: list[Puppet] = []
        self.marks: list[Mark] = []
        self._players = self._seat_players()
        self.arms = [arm.puppet for arms in self._players for arm in arms]
        self._pile = [self._card(self._lying()) for _ in range(rng.choice([0, 1, 3, 7]))]
        t = rng.uniform(-0.3, 1)
        while t < seconds + 1:
            t = self._turn(t)

    def _seat_players(self) -> list[list[Arm]]:
        rng = self._rng
        count, first = rng.integers(2, 9), rng.uniform(0, math.tau)
        spacing = math.tau / count if rng.random() < 0.8 else rng.uniform(0.6, math.tau / count)
        waits_mm = 130 * self._hand_size + rng.choice([80, 140, 220, 400])
        players = []
        for seat in range(count):
            direction = first + spacing * (seat + rng.uniform(-0.2, 0.2))
            arms = []
            for aside in (0, rng.choice([-0.5, 0.5]))[: 1 + (rng.random() < 0.3)]:
                outward = cmath.rect(1, direction + aside)
                home = outward * waits_mm * rng.uniform(0.9, 1.3) + self._slip(25)
                pictures = looks.arm(rng, self._px_per_mm, self._hand_size * rng.uniform(0.85, 1.1))
                pivot, shoulder = (
                    looks.PALM_AT_MM * self._px_per_mm,
                    outward * rng.uniform(700, 900),
                )
                arms.append(Arm(Puppet(pictures, pivot, Pose(home), shoulder), outward, home))
            if rng.random() < 0.5:
                self._card(Pose(arms[0].outward * rng.uniform(170, 330) + self._slip(40), face=-1))
            players.append(arms)
        return players

    def _turn(self, t: float) -> float:
        """Plan a flip and what follows it, and return when the next may start."""
        rng = self._rng
        if rng.random() < 0.9:
            t = self._flip(self._anyone(t), t)
        if rng.random() < 0.5:
            self._fidget(t + rng.uniform(-0.2, 0.5))
        draw = rng.random()
        if draw < 0.45:
            return self._race(t, len(self._players) if draw < 0.36 else 1)
        if draw < 0.7:
            feints = (self._flinch, self._flinch, self._reach_across, self._square, self._gather)
            t += rng.uniform(0.2, 0.7)
            return feints[rng.integers(len(feints))](self._anyone(t), t)
        return t + rng.triangular(0.05, 0.3, 1.2)

    def _flip(self, arm: Arm, start: float) -> float:
        rng, hand = self._rng, arm.puppet
        start, lying = max(start, arm.free_at), self._lying()
        aside = rng.normal(0, rng.choice([0, 0, 0.6]))  # the other hand may hold the deck
        deck = arm.outward * cmath.rect(rng.uniform(150, 400), aside) + self._slip(35)
        turns_over, is_carried = rng.random() < 0.7, rng.random() < self._carries
        if not is_carried and rng.random() < 0.3:
            deck = lying.place + arm.outward * rng.uniform(0, 80)  # dropped from above
        held = Pose(deck, lying.angle + rng.normal(0, 0.6), rng.uniform(0, 1), 1 - 2 * turns_over)
        card = self._card(held)
        grip, easing = arm.outward * rng.uniform(25, 120) + self._slip(12), placing(rng)
        card.appears = start = start + 0.2 * is_carried
        rest = start + rng.triangular(0.1, 0.25, 0.7)
        if not is_carried and rng.random() < 0.3:
            rest = start + 0.02  # too quick for the camera
        slides = is_carried and rng.random() < 0.12
        landing = lying._replace(place=lying.place + slides * (self._slip(15) + 25 * arm.outward))
        arc = rng.uniform(0, 0.8)
        card.move(start, rest, landing, easing, arc=arc)
        if turns_over and rng.random() < 0.5:  # face up well before it lands
            midway = start + rng.uniform(0.3, 0.7) * (rest - start)
            card.move(start, midway, card.at(midway)._replace(face=1), steady)
            card.move(midway, rest, landing, easing)
        if is_carried:
            hand.raised_at.append(start)
            hand.move(start - 0.2, start, Pose(deck + grip), gentle, look=int(rng.integers(3)))
            hand.move(start, rest, Pose(landing.place + grip, lift=0.2), easing, arc=arc)
            if slides:
                pushed = rest + rng.uniform(0, 0.15)
                rest = pushed + rng.uniform(0.15, 0.45)
                card.move(pushed, rest, lying, gentle)
                hand.move(pushed, rest, Pose(lying.place + grip), gentle)
            lets_go = rest + rng.choice(
                [-0.3 * (rest - start) * (not slides), 0, 0, 0.06, 0.15, 0.35]
            )
            self._go_home(arm, lets_go)
            arm.free_at = max(rest, lets_go)
        self._pile.append(card)
        self.marks.append(arm.mark(Kind.FLIP, rest))
        return float(rest)

    def _race(self, rest: float, hands: int) -> float:
        rng = self._rng
        reaction = rng.uniform(0.03, 0.16) if rng.random() < 0.35 else rng.triangular(0.1, 0.2, 0.9)
        t, spread = rest + reaction, rng.choice([0.02, 0.07, 0.16])
        landings = []
        for seat in rng.permutation(len(self._players))[:hands]:
            arm = self._players[seat][rng.integers(len(self._players[seat]))]
            landings.append((max(t, arm.free_at + 0.2), arm))
            t += rng.exponential(spread)
        landings.sort(key=lambda landing: landing[0])
        aside_mm, clear = rng.choice([0, 0, 20, 50]), landings[-1][0] + rng.uniform(0.15, 0.8)
        for t, arm in landings:
            until = (
                clear + rng.uniform(0, 0.25) if rng.random() < 0.85 else t + rng.uniform(0.15, 0.5)
            )
            self._slap(arm, t, until, aside_mm)
        if rng.random() < 0.5:
            self._shove(landings[0][0], 0.05, 4)
        loser = landings[-1][1]
        if rng.random() < 0.85:
            return self._gather(loser, loser.free_at + rng.choice([0, 0.5, 0.7]))
        return float(clear + 0.4)

    def _slap(self, arm: Arm, t: float, until: float, aside_mm: float) -> None:
        rng, hand = self._rng, arm.puppet
        spot = arm.outward * (self._beyond_palm_mm + aside_mm) + self._slip(14)
        start = max(t - rng.triangular(0.07, 0.17, 0.38), arm.free_at)
        if abs(hand.at(start).place - spot) < 90:  # a flipper has to raise the hand first
            raised = Pose(spot + arm.outward * rng.uniform(50, 130), lift=1)
            hand.move(start, (start + t) / 2, raised, gentle)
            start = (start + t) / 2
        landed = Pose(spot, rng.normal(0, 0.1))
        arc, swerve = rng.uniform(0, 1), rng.normal(0, 0.05)
        look = FLAT if rng.random() < 0.85 else RELAXED
        easing = gentle if self._lands_softly else striking(rng)
        hand.move(start, t, landed, easing, arc=arc, swerve=swerve, look=look)
        hand.raised_at.append(start if rng.random() < 0.3 else t - 0.07)
        if rng.random() < 0.6:  # a bounce, a slide or a squirm
            settled = landed._replace(place=spot + self._slip(3))
            hand.move(t, t + rng.uniform(0.05, 0.14), settled, gentle, arc=rng.uniform(0, 0.12))
            hand.move(t + 0.14, t + 0.6, landed._replace(place=spot + self._slip(5)), gentle)
        self._go_home(arm, until)
        arm.free_at = until
        self.marks.append(arm.mark(Kind.SLAP, t, until))

    def _gather(self, arm: Arm, start: float) -> float:
        rng, hand = self._rng, arm.puppet
        start = max(start, arm.free_at)
        is_there = abs(hand.at(start).place) < 100
        pulls = start + (0.1 if is_there else rng.uniform(0.35, 0.8))
        lasts, way = rng.uniform(0.25, 0.7), arm.outward * rng.uniform(250, 480)
        style = rng.choice(["pulled", "slides", "vanishes"], p=[0.75, 0.13, 0.12])
        easing = gentle if rng.random() < 0.65 else steady
        if style == "pulled":
            grip = hand.at(start).place if is_there else arm.outward * rng.uniform(-20, 80)
            hand.raised_at.append(start)
            hand.move(start, pulls, Pose(grip), easing, look=int(rng.integers(3)))
            pulls += rng.uniform(0, 0.45)
            hand.move(pulls, pulls + lasts, Pose(grip + way), easing)
            arm.free_at = pulls + lasts
            self._go_home(arm, arm.free_at)
        for card in self._pile:
            lying = card.at(pulls)
            card.move(pulls, pulls + lasts, lying._replace(place=lying.place + way), easing)
            card.vanishes = pulls + (0 if style == "vanishes" else lasts)
        if self._pile:
            self.marks.append(arm.mark(Kind.GATHER, pulls + lasts / 2 * (style != "vanishes")))
        self._pile = []
        return float(pulls + lasts + rng.uniform(0, 0.4))

    def _flinch(self, arm: Arm, start: float) -> float:
        rng = self._rng
        start = max(start, arm.free_at)
        stops = start + rng.uniform(0.1, 0.3)
        short = Pose(arm.outward * (self._beyond_palm_mm + rng.uniform(120, 220)), lift=0.7)
        arm.puppet.move(start, stops, short, gentle, look=FLAT)
        arm.free_at = stops + rng.choice([0, 0.1, 0.4])
        self._go_home(arm, arm.free_at)
        return float(arm.free_at)

    def _reach_across(self, arm: Arm, start: float) -> float:
        rng = self._rng
        start = max(start, arm.free_at)
        there = start + rng.uniform(0.5, 1)
        far = Pose(-arm.outward * cmath.rect(rng.uniform(140, 240), rng.normal(0, 0.7)), lift=0.7)
        arm.puppet.raised_at.append(start)
        arm.puppet.move(start, there, far, gentle, look=int(rng.integers(3)))
        arm.free_at = there + rng.uniform(0, 0.4)
        self._go_home(arm, arm.free_at)
        return arm.free_at + 0.3

    def _square(self, arm: Arm, start: float) -> float:
        rng, hand = self._rng, arm.puppet
        start = max(start, arm.free_at)
        there, lasts = start + rng.uniform(0.4, 0.8), rng.uniform(0.15, 0.6)
        grip = arm.outward * rng.uniform(50, 120) + self._slip(15)
        hand.move(start, there, Pose(grip), gentle, look=rng.choice([RELAXED, CURLED]))
        hand.move(there, there + lasts, Pose(grip + self._slip(12)), gentle)
        self._shove(there, lasts, 6)
        arm.free_at = there + lasts
        self._go_home(arm, arm.free_at)
        return arm.free_at + 0.2

    def _fidget(self, start: float) -> None:
        """A hand shifts where it waits, or knocks on the table."""
        rng, arm = self._rng, self._anyone(start)
        start = max(start, arm.free_at + 0.5)
        spot = Pose(arm.home + self._slip(30))
        for beat in range(rng.choice([1, 1, 3])):
            begins, lasts = start + 0.17 * beat, rng.uniform(0.1, 0.6)
            arm.puppet.move(begins, begins + lasts, spot, striking(rng), arc=rng.uniform(0, 0.6))

    def _shove(self, t: float, lasts: float, mm: float) -> None:
        for card in self._pile[-3:]:
            lying = card.at(t + 0.2)
            shoved = Pose(lying.place + self._slip(mm), lying.angle + self._rng.normal(0, mm / 60))
            card.move(t, t + lasts, shoved, gentle)

    def _go_home(self, arm: Arm, t: float) -> None:
        rng, home = self._rng, Pose(arm.home + self._slip(15))
        look = RELAXED if rng.random() < 0.3 else None
        arm.puppet.move(
            t, t + rng.uniform(0.15, 0.55), home, gentle, arc=rng.random() / 2, look=look
        )

    def _anyone(self, t: float) -> Arm:
        arms = [arms[0] for arms in self._players]
        free = [arm for arm in arms if arm.free_at + 0.2 <= t] or arms
        return free[self._rng.integers(len(free))]

    def _card(self, pose: Pose) -> Puppet:
        face = looks.card_face(self._rng, self._px_per_mm, self._card_kind, self._style)
        self.cards.append(Puppet([face, self._back], complex(*face.shape[1::-1]) / 2, pose))
        return self.cards[-1]

    def _lying(self) -> Pose:
        angle = self._card_angle + self._rng.normal(0, self._untidiness)
        return Pose(self._slip(self._scatter_mm), angle)

    def _slip(self, mm: float) -> complex:
        return complex(*self._rng.normal(0, mm, 2))
