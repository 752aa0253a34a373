"""The director improvises play: the moves to be spotted, and others that look like them."""

import cmath
import math
from dataclasses import replace

import numpy as np

from training.puppets import cut_outs
from training.puppets.arm import PuppetArm, SlapManner, random_offset
from training.puppets.puppet import Puppet, PuppetPose, gentle, place_easing, steady, strike_easing
from training.table_clips.clip import COVERED_AFTER_S, MoveLabel, coverage
from vision.table.spotting.moves import Kind

# The part of a turn's choices that each drill keeps to.
_DRAWS = {None: (0.0, 1.0), Kind.SLAP: (0.0, 0.4), Kind.FLINCH: (0.33, 0.62)}


class Director:
    """After it is made, `cards` (lowest first), `arms` and `marks` hold the play.

    A `drill` is mostly moves of that kind.
    """

    def __init__(
        self,
        rng: np.random.Generator,
        px_per_mm: float,
        seconds: float,
        shows_height: bool,
        drill: Kind | None,
    ) -> None:
        self._rng, self._px_per_mm, self._drill = rng, px_per_mm, drill
        self._card_kind, self._style = rng.choice(3, p=[0.6, 0.2, 0.2]), int(rng.integers(1000))
        self._back = cut_outs.card_face(rng, px_per_mm, 2, 0)
        self._scatter_mm, self._card_angle = rng.uniform(1, 18), rng.uniform(0, math.tau)
        self._untidiness = rng.choice([0.04, 0.3, 2.0])
        if rng.random() < 0.2:  # a squared pile of like cards, where a flip changes least
            self._scatter_mm, self._untidiness = rng.uniform(0.5, 4), 0.03
            self._card_kind = rng.choice(2, p=[0.3, 0.7])
        self._carries = rng.choice([0.0, 0.9, 1.0], p=[0.15, 0.25, 0.6])
        self._hand_size = rng.triangular(0.6, 1.0, 1.3)
        easing, is_flat = strike_easing(rng) if rng.random() < 0.3 else None, rng.random() < 0.2
        self._manner = SlapManner(
            rng.uniform(-25, 50), easing, shows_height and not is_flat, is_flat
        )
        self.cards: list[Puppet] = []
        self._players = self._seat_players()
        self.arms = [arm.puppet for arms in self._players for arm in arms]
        self._pile = [self._card(self._lying()) for _ in range(rng.choice([0, 1, 3, 7]))]
        t = rng.uniform(-0.3, 0.6)
        while t < seconds + 1:
            t = self._turn(t)
        self.marks = [
            self._with_cover(mark, arm.puppet)
            for arms in self._players
            for arm in arms
            for mark in arm.marks
        ]

    def _with_cover(self, mark: MoveLabel, hand: Puppet) -> MoveLabel:
        t = mark.t + COVERED_AFTER_S
        above = (other for other in self.arms if other.layer_at(t) > hand.layer_at(t))
        apart_mm = (abs(other.at(t).place - hand.at(t).place) for other in above)
        return replace(mark, covered=coverage(mm / self._hand_size / 1000 for mm in apart_mm))

    def _seat_players(self) -> list[list[PuppetArm]]:
        rng = self._rng
        count, first = rng.integers(2, 9), rng.uniform(0, math.tau)
        spacing = math.tau / count if rng.random() < 0.8 else rng.uniform(0.6, math.tau / count)
        waits_mm = 130 * self._hand_size + rng.choice([80, 140, 220, 350])
        players = []
        for seat in range(count):
            direction = first + spacing * (seat + rng.uniform(-0.2, 0.2))
            arms = []
            for aside in (0, rng.choice([-0.5, 0.5]))[: 1 + (rng.random() < 0.3)]:
                outward = cmath.rect(1, direction + aside)
                home = outward * waits_mm * rng.uniform(0.9, 1.3) + self._offset(25)
                pictures = cut_outs.arm(
                    rng, self._px_per_mm, self._hand_size * rng.uniform(0.85, 1.1)
                )
                pivot, shoulder = (
                    cut_outs.PALM_AT_MM * self._px_per_mm,
                    outward * rng.uniform(700, 900),
                )
                puppet = Puppet(pictures, pivot, PuppetPose(home), shoulder)
                arms.append(PuppetArm(puppet, outward, home, self._manner, rng))
            if rng.random() < 0.5:
                self._card(
                    PuppetPose(arms[0].outward * rng.uniform(170, 330) + self._offset(40), face=-1)
                )
            players.append(arms)
        return players

    def _turn(self, t: float) -> float:
        """Plan a flip and what follows it, and return when the next may start."""
        rng = self._rng
        if rng.random() < (0.3 if self._drill is Kind.SLAP else 0.9):
            t = self._flip(self._anyone(t), t)
        if rng.random() < 0.5:
            self._anyone(t).fidget(t + rng.uniform(-0.2, 0.5))
        draw = rng.uniform(*_DRAWS[self._drill])
        if draw < 0.35:
            return self._race(t, len(self._players) if draw < 0.23 else 1)
        if draw < 0.55:
            flinchers = dict.fromkeys(self._anyone(t) for _ in range(rng.integers(1, 5)))
            return max(arm.flinch(t + rng.uniform(0, 0.4)) for arm in flinchers)
        if draw < 0.8:
            feints = (PuppetArm.reach_across, PuppetArm.rest_near, self._square, self._gather)
            t += rng.uniform(0.1, 0.6)
            return feints[rng.integers(len(feints))](self._anyone(t), t)
        return t + rng.triangular(0.05, 0.3, 1.2)

    def _flip(self, arm: PuppetArm, start: float) -> float:
        rng, hand = self._rng, arm.puppet
        start, lying = max(start, arm.free_at), self._lying()
        aside = rng.normal(0, rng.choice([0, 0, 0.6]))  # the other hand may hold the deck
        deck = arm.outward * cmath.rect(rng.uniform(150, 400), aside) + self._offset(35)
        turns_over, is_carried = rng.random() < 0.7, rng.random() < self._carries
        if not is_carried and rng.random() < 0.3:
            deck = lying.place + arm.outward * rng.uniform(0, 80)  # dropped from above
        held = PuppetPose(
            deck, lying.angle + rng.normal(0, 0.6), rng.uniform(0, 1), 1 - 2 * turns_over
        )
        card = self._card(held)
        grip, easing = arm.outward * rng.uniform(25, 120) + self._offset(12), place_easing(rng)
        card.appears = start = start + 0.2 * is_carried
        rest = start + rng.triangular(0.1, 0.25, 0.7)
        if not is_carried and rng.random() < 0.3:
            rest = start + 0.02  # too quick for the camera
        slides = is_carried and rng.random() < 0.12
        landing = lying._replace(place=lying.place + slides * (self._offset(15) + 25 * arm.outward))
        arc = rng.uniform(0, 0.8)
        card.move(start, rest, landing, easing, arc=arc)
        if turns_over and rng.random() < 0.5:  # face up well before it lands
            midway = start + rng.uniform(0.3, 0.7) * (rest - start)
            card.move(start, midway, card.at(midway)._replace(face=1), steady)
            card.move(midway, rest, landing, easing)
        if is_carried:
            hand.raised_at.append(start)
            hand.move(
                start - 0.2, start, PuppetPose(deck + grip), gentle, look=int(rng.integers(3))
            )
            hand.move(start, rest, PuppetPose(landing.place + grip, lift=0.2), easing, arc=arc)
            if slides:
                pushed = rest + rng.uniform(0, 0.15)
                rest = pushed + rng.uniform(0.15, 0.45)
                card.move(pushed, rest, lying, gentle)
                hand.move(pushed, rest, PuppetPose(lying.place + grip), gentle)
            lets_go = rest + rng.choice(
                [-0.3 * (rest - start) * (not slides), 0, 0, 0.06, 0.15, 0.35]
            )
            arm.go_home(lets_go)
            arm.free_at = max(rest, lets_go)
        self._pile.append(card)
        arm.mark(Kind.FLIP, rest)
        return float(rest)

    def _race(self, rest: float, hands: int) -> float:
        rng = self._rng
        reaction = rng.uniform(0.03, 0.16) if rng.random() < 0.35 else rng.triangular(0.1, 0.2, 0.9)
        t, spread = rest + reaction, rng.choice([0.02, 0.04, 0.07, 0.14])
        landings = []
        for seat in rng.permutation(len(self._players))[:hands]:
            both = rng.permutation(len(self._players[seat]))[: 1 + (rng.random() < 0.15)]
            for arm in (self._players[seat][which] for which in both):
                landings.append((max(t, arm.free_at + 0.2), arm))
                t += rng.exponential(spread)
        landings.sort(key=lambda landing: landing[0])
        aside_mm, clear = rng.choice([0, 0, 20, 50]), landings[-1][0] + rng.uniform(0.15, 0.6)
        for t, arm in landings:
            stays = rng.random() < 0.85
            until = clear + rng.uniform(0, 0.25) if stays else t + rng.uniform(0.15, 0.5)
            arm.slap(t, until, aside_mm)
        if rng.random() < 0.5:
            self._shove(landings[0][0], 0.05, 4)
        loser = landings[-1][1]
        if rng.random() < (0.1 if self._drill is Kind.SLAP else 0.85):
            return self._gather(loser, loser.free_at + rng.choice([0, 0.5, 0.7]))
        return float(clear + 0.5)

    def _gather(self, arm: PuppetArm, start: float) -> float:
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
            hand.move(start, pulls, PuppetPose(grip), easing, look=int(rng.integers(3)))
            pulls += rng.uniform(0, 0.45)
            hand.move(pulls, pulls + lasts, PuppetPose(grip + way), easing)
            arm.go_home(pulls + lasts)
        for card in self._pile:
            lying = card.at(pulls)
            card.move(pulls, pulls + lasts, lying._replace(place=lying.place + way), easing)
            card.vanishes = pulls + (0 if style == "vanishes" else lasts)
        if self._pile:
            arm.mark(Kind.GATHER, pulls + lasts / 2 * (style != "vanishes"))
        self._pile = []
        return float(pulls + lasts + rng.uniform(0, 0.4))

    def _square(self, arm: PuppetArm, start: float) -> float:
        self._shove(*arm.square(start), 6)
        return arm.free_at + 0.2

    def _shove(self, t: float, lasts: float, mm: float) -> None:
        for card in self._pile[-3:]:
            lying = card.at(t + 0.2)
            shoved = PuppetPose(
                lying.place + self._offset(mm), lying.angle + self._rng.normal(0, mm / 60)
            )
            card.move(t, t + lasts, shoved, gentle)

    def _anyone(self, t: float) -> PuppetArm:
        arms = [arms[0] for arms in self._players]
        free = [arm for arm in arms if arm.free_at + 0.2 <= t] or arms
        return free[self._rng.integers(len(free))]

    def _card(self, pose: PuppetPose) -> Puppet:
        face = cut_outs.card_face(self._rng, self._px_per_mm, self._card_kind, self._style)
        self.cards.append(Puppet([face, self._back], complex(*face.shape[1::-1]) / 2, pose))
        return self.cards[-1]

    def _lying(self) -> PuppetPose:
        angle = self._card_angle + self._rng.normal(0, self._untidiness)
        return PuppetPose(self._offset(self._scatter_mm), angle)

    def _offset(self, mm: float) -> complex:
        return random_offset(self._rng, mm)
