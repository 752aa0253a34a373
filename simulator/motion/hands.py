"""This module plans the moves of one hand: waiting, flipping, slapping and gathering."""

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.geometry import UP, bearing, flat_direction
from simulator.common.track import Arrival, Keyframe, Track
from simulator.motion.pile import Pile
from simulator.people.arm import (
    CURL,
    HEADING,
    PITCH,
    PLACE,
    SPREAD,
    FingerShape,
    RiggedArm,
    hand_pose,
)
from simulator.people.players import SeatedPlayer
from simulator.scripts.acts import (
    Errand,
    ScriptedErrand,
    ScriptedFlinch,
    ScriptedGather,
    ScriptedSlap,
    SlapStyle,
)

FLAT_PALM_HEIGHT_M = 0.016
HAND_THICKNESS_M = 0.017
HALF_HAND_WIDTH_M = 0.05
MOST_KEPT_BACK_M = 0.12
PINCHING = FingerShape(pinch=1.0, spread=0.15)
LETTING_GO = FingerShape(curl=0.08, pinch=0.35, spread=0.45)
FIDGET_EVERY_S = (0.6, 3.5)
# From setting off to landing. Over 30 cm, the hand arrives at 2 to 4 m/s.
SLAP_LASTS_S = (0.15, 0.24)
SHORTEST_SLAP_S = 0.1
# A hand lands at about twice its mean speed, and people reach 5 m/s.
FASTEST_MEAN_SPEED_M_S = 2.2
DROP_S = (0.055, 0.09)
HOVERS_S = (0.05, 0.35)
SLIDE_LONGER_S = 0.07
UNDERNEATH_LAYERS = -0.2
GENTLE_LONGER_S = (0.1, 0.22)
DECK_WANDERS_M = (0.02, 0.02, 0.008)
# From the pile's middle, for a hand that waits by it.
FINGERTIPS_FROM_PILE_M = (0.055, 0.1)
FLINCH_WAY_SHARE = (0.35, 0.75)
FURTHEST_FLINCH_M = 0.22


class HandPlanner:
    """The planner builds one hand's track. Its moves must be asked for in time order."""

    def __init__(
        self, player: SeatedPlayer, arm: RiggedArm, pile: Pile, rng: np.random.Generator
    ) -> None:
        self.player, self.arm, self._pile, self._rng = player, arm, pile, rng
        self._holds_deck = player.holds_deck and arm is player.other_arm
        is_idle = arm is player.other_arm and player.slaps_with_flipping_hand
        self._waits_m = rng.uniform(0.36, 0.55) if is_idle else player.ready_m
        self._waits_aside_m = arm.side * rng.uniform(0.07, 0.13) * (1.5 if is_idle else 1)
        # At a crowded table a hand keeps back, rather than rest on a neighbour's.
        clear_m = (abs(self._waits_aside_m) + HALF_HAND_WIDTH_M) / np.tan(min(player.elbow_room, 1))
        self._waits_m = max(self._waits_m, min(clear_m, self._waits_m + MOST_KEPT_BACK_M))
        self._reaches: list[tuple[float, float]] = []
        self._usual_curl = rng.uniform(0.08, 0.4)
        self._committed_until = 0.0
        self.track = Track(self._waiting())

    @property
    def under_deck(self) -> Floats:
        """Returns the usual place of the palm that holds the deck."""
        return np.asarray(self.player.deck - 0.025 * (UP + flat_direction(self._deck_heading)))

    @property
    def _deck_heading(self) -> float:
        return self.player.facing + self.arm.side * 0.7

    def fidget_until(self, t: float) -> None:
        """Fill the time from the last planned move to `t` with small restless ones."""
        rng = self._rng
        while (start := self.track.settles_at + rng.uniform(*FIDGET_EVERY_S)) < t:
            pose = self.track.at(start)
            if rng.random() < 0.5 and not self._holds_deck:
                tapping = pose.copy()
                tapping[[CURL, PITCH]] += rng.uniform(-0.12, 0.15), 0.12
                self.track.move(
                    start, [Keyframe(start + 0.18, tapping), Keyframe(start + 0.4, pose)]
                )
            else:
                self.track.move(start, [Keyframe(start + rng.uniform(0.35, 0.9), self._waiting())])

    def is_reaching(self, t: float) -> bool:
        """Returns whether the hand is at work, and so passes over any that are waiting."""
        return any(start <= t <= end for start, end in self._reaches)

    def heading_at(self, palm: Floats) -> float:
        """Returns the way the hand points at `palm`: about along the forearm, and never back."""
        along = self.arm.shoulder * 0.75 + self.player.chest * 0.25
        stray = bearing(palm - along) - self.player.facing
        return self.player.facing + float(np.clip(np.angle(np.exp(1j * stray)), -0.9, 0.9))

    def carry(self, grips: list[Keyframe], pauses: int = 0) -> None:
        """Pinch a card, and take it through `grips`, which are keys of the card's own track.

        So many `pauses` follow the first of them.
        """
        rng = self._rng
        turning_roll = rng.uniform(0.5, 1.2)
        keys: list[Keyframe] = []
        rolls = np.interp(
            range(len(grips)), (pauses, pauses + 2, pauses + 4), (0.25, turning_roll, 0.4)
        )
        for grip, roll in zip(grips, rolls, strict=True):
            pose = hand_pose(grip.pose[PLACE], grip.pose[HEADING], PINCHING, 0.1, roll)
            pose[PLACE] -= self.arm.pinch_offset(pose)
            keys.append(
                Keyframe(grip.t, pose, Arrival.PASS if len(keys) > pauses else Arrival.STOP)
            )
        released = keys[-1]
        backward = -flat_direction(released.pose[HEADING])
        palm = released.pose[PLACE] + 0.055 * backward + 0.02 * UP
        clear = hand_pose(palm, released.pose[HEADING], LETTING_GO, 0.15, 0.25)
        keys.append(Keyframe(released.t + rng.uniform(0.11, 0.17), clear, Arrival.PASS))
        keys.append(Keyframe(keys[-1].t + rng.uniform(0.25, 0.45), self._waiting()))
        self._move(keys[0].t - rng.uniform(0.25, 0.4), keys, committed_until=released.t)

    def slap(self, slap: ScriptedSlap, spot: Floats, level: int, is_pinned: bool) -> None:
        """Land on `spot` over `level` other hands. A pinned hand slides out from under others."""
        rng = self._rng
        start = self._set_off(slap, spot)
        self.fidget_until(start)
        heading = self.heading_at(spot) + rng.normal(0, 0.12)
        flat = FingerShape(curl=rng.uniform(0, 0.05), spread=rng.uniform(0.15, 0.9))
        layers = UNDERNEATH_LAYERS if slap.style is SlapStyle.SLIDE else level
        palm = spot + (FLAT_PALM_HEIGHT_M + layers * HAND_THICKNESS_M) * UP
        # It is the middle of the hand, not of the palm, that people aim.
        palm -= flat_direction(heading) * self.arm.hand_length_m * rng.uniform(0.05, 0.25)
        landed = hand_pose(palm, heading, flat, pitch=0.03)
        keys = [*self._approach(slap, start, landed), Keyframe(slap.t, landed, Arrival.STRIKE)]
        if slap.style is SlapStyle.REPEATED and slap.again:
            landed = landed.copy()
            landed[2] += 2 * HAND_THICKNESS_M
            keys.append(Keyframe((slap.t + slap.again) / 2 + 0.02, self._poised(landed)))
            keys.append(Keyframe(slap.again, landed, Arrival.STRIKE))
        pressed = landed.copy()
        pressed[:2] += rng.uniform(0, 0.004) * flat_direction(heading)[:2]
        pressed[[CURL, SPREAD]] += 0.03, rng.uniform(-0.1, 0.05)
        waiting, leaves_s = self._waiting(), rng.uniform(0.35, 0.6)
        leaving = (pressed + waiting) / 2
        leaving[2] = palm[2] + (0 if is_pinned else rng.uniform(0.03, 0.07))
        keys += [
            Keyframe(keys[-1].t + 0.15, pressed),
            Keyframe(slap.lifted, pressed),
            Keyframe(slap.lifted + leaves_s / 2, leaving, Arrival.PASS),
            Keyframe(slap.lifted + leaves_s, waiting),
        ]
        self.track.move(start, keys)
        self._reaches.append((start, keys[-1].t))
        self._committed_until = slap.lifted

    def flinch(self, flinch: ScriptedFlinch) -> None:
        rng = self._rng
        self.fidget_until(flinch.t)
        palm = self.track.at(flinch.t)[PLACE] * (1 - rng.uniform(*FLINCH_WAY_SHARE))
        palm *= min(1.0, FURTHEST_FLINCH_M / float(np.linalg.norm(palm)))
        palm[2] = rng.uniform(0.05, 0.11)
        short = hand_pose(
            palm, self.heading_at(palm), FingerShape(0.05, rng.uniform(0.2, 0.9)), 0.25
        )
        home = Keyframe(flinch.leaves + rng.uniform(0.2, 0.5), self._waiting())
        keys = [Keyframe(flinch.stops, short), Keyframe(flinch.leaves, short), home]
        self._move(flinch.t, keys, committed_until=flinch.leaves)

    def visit(self, visit: ScriptedErrand, pile: Floats) -> None:
        rng, heading = self._rng, self.heading_at(pile)
        ahead = flat_direction(heading + rng.normal(0, 0.3))
        away_m, up_m, curl, shift_m = {
            Errand.SQUARE: (-rng.uniform(0.06, 0.1), 0.045, 0.3, 0.012),
            Errand.REST: (-rng.uniform(0.14, 0.2), 0.03, self._usual_curl, 0.002),
            Errand.REACH: (rng.uniform(0.12, 0.22), rng.uniform(0.07, 0.14), 0.4, 0.01),
        }[visit.errand]
        there = hand_pose(pile + away_m * ahead + up_m * UP, heading, FingerShape(curl, 0.5), 0.05)
        shifted = there.copy()
        shifted[:2] += rng.normal(0, shift_m, 2)
        home = Keyframe(visit.leaves + rng.uniform(0.4, 0.7), self._waiting())
        keys = [Keyframe(visit.arrives, there), Keyframe(visit.leaves, shifted), home]
        self._move(visit.t, keys, committed_until=visit.leaves)

    def perform(self, start: float, keys: list[Keyframe], committed_until: float) -> None:
        """Go through a gesture or a fidget, and then back to waiting."""
        home = Keyframe(keys[-1].t + self._rng.uniform(0.35, 0.6), self._waiting())
        self._move(start, [*keys, home], committed_until)

    def gather(self, gather: ScriptedGather, pile: Floats, home: Floats) -> None:
        """Close on the cards at `pile` and drag them to `home`."""
        heading = self.heading_at(pile)
        behind = -0.05 * flat_direction(heading) + 0.045 * UP
        over = hand_pose(pile + behind + 0.03 * UP, heading, FingerShape(0.1, 0.8), 0.1)
        grasp = FingerShape(curl=0.3, spread=0.5)
        keys = [
            Keyframe(gather.grabbed - 0.1, over, Arrival.PASS),
            Keyframe(gather.grabbed, hand_pose(pile + behind, heading, FingerShape(0.16, 0.8))),
            Keyframe(gather.t, hand_pose(pile + behind, heading, grasp)),
            Keyframe(gather.stowed, hand_pose(home + behind, heading, grasp)),
            Keyframe(
                gather.stowed + 0.2, hand_pose(self.player.deck + behind, heading, grasp, 0, 0.8)
            ),
            Keyframe(gather.stowed + 0.6, self._waiting()),
        ]
        self._move(gather.grabbed - 0.42, keys, committed_until=gather.stowed)

    def _set_off(self, slap: ScriptedSlap, spot: Floats) -> float:
        rng = self._rng
        furthest_back = self.track.at(max(slap.t - SLAP_LASTS_S[1], self._committed_until))
        way_m = float(np.linalg.norm(furthest_back[PLACE] - spot))
        lasts_s = max(rng.uniform(*SLAP_LASTS_S), way_m / FASTEST_MEAN_SPEED_M_S)
        if slap.style is SlapStyle.FROM_ABOVE:
            lasts_s = np.inf
        elif slap.style is SlapStyle.HOVER:
            lasts_s += DROP_S[1] + rng.uniform(*HOVERS_S)
        elif slap.style is SlapStyle.SLIDE:
            lasts_s += SLIDE_LONGER_S
        elif slap.gentle:
            lasts_s += rng.uniform(*GENTLE_LONGER_S)
        return min(max(slap.t - lasts_s, self._committed_until), slap.t - SHORTEST_SLAP_S)

    def _approach(self, slap: ScriptedSlap, start: float, landed: Floats) -> list[Keyframe]:
        rng = self._rng
        if slap.style in (SlapStyle.FROM_ABOVE, SlapStyle.HOVER):
            poised, drops = self._poised(landed), slap.t - rng.uniform(*DROP_S)
            arrives = start + (0.12 if slap.style is SlapStyle.FROM_ABOVE else SLAP_LASTS_S[1])
            waits = [Keyframe(arrives, poised)] if arrives < drops else []
            return [*waits, Keyframe(drops, poised)]
        raised = landed + (0.55 - 0.4 * slap.steepness) * (self.track.at(start) - landed)
        if slap.style is SlapStyle.SLIDE:
            raised[2] = landed[2]
        elif slap.gentle:
            raised[2] = landed[2] + rng.uniform(0.015, 0.04)
        else:
            raised[2] = max(raised[2], landed[2] + rng.uniform(0.04, 0.1))
            raised[[PITCH, CURL]] = 0.35, 0.06
        return [Keyframe(start + 0.62 * (slap.t - start), raised, Arrival.PASS)]

    def _poised(self, landed: Floats) -> Floats:
        poised, rng = landed.copy(), self._rng
        poised[PLACE] += rng.uniform(0.05, 0.11) * UP
        poised[PLACE] -= rng.uniform(0.005, 0.045) * flat_direction(landed[HEADING])
        poised[PITCH] = rng.uniform(0.1, 0.4)
        return poised

    def _move(self, start: float, keys: list[Keyframe], committed_until: float) -> None:
        start = min(max(start, self._committed_until), keys[0].t - 0.1)
        self.fidget_until(start)
        self.track.move(start, keys)
        self._reaches.append((start, keys[-1].t))
        self._committed_until = committed_until

    def _waiting(self) -> Floats:
        rng, player = self._rng, self.player
        if player.stands:
            palm = player.near_chest(rng.uniform(0, 0.14), self.arm.side * 0.25, -0.44)
            return hand_pose(palm, player.facing, FingerShape(self._usual_curl), -1.3, 1.4)
        if self._holds_deck:
            palm = self.under_deck + (rng.normal(0, DECK_WANDERS_M) if player.waves_deck else 0)
            fingers = FingerShape(rng.uniform(0.15, 0.25), 0.5)
            return hand_pose(palm, self._deck_heading, fingers, 0, 2.7)
        if player.waits_by_pile and self.arm is player.slapping_arm:
            away_m = rng.uniform(*FINGERTIPS_FROM_PILE_M) + self.arm.hand_length_m * 0.65
            aside_m, up_m = self.arm.side * rng.uniform(0.01, 0.05), rng.uniform(0.025, 0.07)
            palm = self._pile.centre + player.spot(away_m, aside_m, up_m)
            fingers = FingerShape(rng.uniform(0.03, 0.2), rng.uniform(0.2, 0.8))
            return hand_pose(palm, self.heading_at(palm), fingers, rng.uniform(0.05, 0.25))
        curl = float(np.clip(self._usual_curl + rng.normal(0, 0.06), 0.03, 1))
        palm = player.spot(
            self._waits_m + rng.normal(0, 0.015),
            self._waits_aside_m + rng.normal(0, 0.012),
            FLAT_PALM_HEIGHT_M + 0.012 + 0.06 * curl,
        )
        heading = self.heading_at(palm) + self.arm.side * 0.15 + rng.normal(0, 0.1)
        return hand_pose(
            palm, heading, FingerShape(curl, rng.uniform(0.1, 0.6)), 0.1, rng.uniform(0, 0.3)
        )
