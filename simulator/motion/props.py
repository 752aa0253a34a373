"""Props are the things round the pile other than cards and arms: cups, bowls and bodies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.geometry import UP, bearing, flat_direction, length
from simulator.common.track import Arrival, Keyframe, Track
from simulator.motion.hands import PINCHING, HandPlanner
from simulator.people.arm import FingerShape, hand_pose
from simulator.people.players import SeatedPlayer
from simulator.scripts.acts import Refreshment, ScriptedRefreshment

BOWLS = 3
BOWL_FROM_PILE_M = (0.24, 0.32)
CUP_FROM_PILE_M = (0.27, 0.4)
CUP_FROM_BOWL_M = 0.12
CUP_BY_PILE_M = (0.15, 0.2)


class PropKind(Enum):
    CUP = auto()
    BOWL = auto()
    HEAD = auto()
    CHILD = auto()


@dataclass(eq=False)
class Prop:
    """A prop's pose is a place and a heading. In its `lifted` spans it passes over other things."""

    kind: PropKind
    owner: SeatedPlayer
    track: Track
    lifted: list[tuple[float, float]] = field(default_factory=list)

    def is_lifted(self, t: float) -> bool:
        return any(start <= t <= end for start, end in self.lifted)


class Refreshments:
    """Each player has a cup, and a few bowls stand between the seats."""

    def __init__(self, players: Sequence[SeatedPlayer], rng: np.random.Generator) -> None:
        self._rng = rng
        seats = np.unique(np.arange(BOWLS) * len(players) // BOWLS)
        self._bowls = [
            _standing(PropKind.BOWL, player, self._beside(player, BOWL_FROM_PILE_M, -0.6))
            for player in (players[seat] for seat in seats)
        ]
        self._cups = {
            player: _standing(PropKind.CUP, player, self._place_for_cup(player, 1))
            for player in players
        }
        self._by_pile: Prop | None = None
        self.props = [*self._cups.values(), *self._bowls]

    def serve(self, act: ScriptedRefreshment, hand: HandPlanner, pile: Floats) -> None:
        if act.refreshment is Refreshment.SNACK:
            self._snack(act, hand)
            return
        player, cup = hand.player, self._by_pile or self._cups[hand.player]
        if act.refreshment is Refreshment.CUP_BY_PILE:
            self._by_pile, way = cup, player.spot(0.4, 0, 0.16)
            place: Floats = pile + self._beside(player, CUP_BY_PILE_M, self._rng.choice([-1, 1]))
        else:
            self._by_pile, way = None, pile + self._rng.normal((0, 0, 0.08), 0.015)
            place = self._place_for_cup(player, -1.5)
        halfway = (act.arrives + act.leaves) / 2
        keys = [
            Keyframe(act.arrives, cup.track.at(act.arrives)),
            Keyframe(halfway, np.append(way, 0), Arrival.PASS),
            Keyframe(act.leaves, np.append(place, 0)),
        ]
        cup.track.move(act.arrives, keys[1:])
        cup.lifted.append((act.arrives, act.leaves))
        grips = [Keyframe(key.t, _gripping(hand, key.pose[:3]), key.arrival) for key in keys]
        hand.perform(act.t, grips, act.leaves)

    def _snack(self, act: ScriptedRefreshment, hand: HandPlanner) -> None:
        player = hand.player
        places = (bowl.track.at(0)[:3] for bowl in self._bowls)
        bowl = min(places, key=lambda place: float(np.linalg.norm(place - player.chest)))
        heading = hand.heading_at(bowl)
        over = bowl - 0.06 * flat_direction(heading) + 0.08 * UP
        keys = [
            Keyframe(act.arrives, hand_pose(over, heading, FingerShape(0.2, 0.6), -0.3)),
            Keyframe(act.arrives + 0.35, hand_pose(over - 0.01 * UP, heading, PINCHING, -0.3)),
            Keyframe(act.leaves, hand_pose(player.near_chest(0.2, 0, 0.1), heading, PINCHING, 1)),
        ]
        hand.perform(act.t, keys, act.leaves)

    def _place_for_cup(self, player: SeatedPlayer, side: float) -> Floats:
        place = self._beside(player, CUP_FROM_PILE_M, side)
        bowls = np.array([bowl.track.at(0)[:3] for bowl in self._bowls])
        while length(bowls - place).min() < CUP_FROM_BOWL_M:
            place = 1.05 * place
        return place

    def _beside(self, player: SeatedPlayer, far_m: tuple[float, float], side: float) -> Floats:
        """Returns a place on the table. A `side` of 1 or -1 is about halfway to a neighbour."""
        turn = side * min(player.elbow_room, 0.9) * self._rng.uniform(0.85, 1.1)
        return self._rng.uniform(*far_m) * flat_direction(bearing(player.chest) + turn)


def _standing(kind: PropKind, owner: SeatedPlayer, place: Floats) -> Prop:
    return Prop(kind, owner, Track(np.append(place, 0)))


def _gripping(hand: HandPlanner, cup: Floats) -> Floats:
    heading = hand.heading_at(cup)
    aside = flat_direction(heading - hand.arm.side * np.pi / 2)
    palm = cup + 0.045 * aside - 0.035 * flat_direction(heading) + 0.05 * UP
    return hand_pose(palm, heading, FingerShape(0.35, 0.7), 0, 1.4)
