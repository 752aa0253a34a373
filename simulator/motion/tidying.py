"""These are the moves of hands that tidy the pile."""

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.geometry import UP, flat_direction
from simulator.common.track import Arrival, Keyframe
from simulator.motion.cards import card_centre
from simulator.motion.hands import PINCHING, HandPlanner
from simulator.motion.pile import Pile
from simulator.people.arm import PLACE, FingerShape, hand_pose
from simulator.scripts.acts import ScriptedTidying, Tidying

BOTH_HANDS_SHARE = 0.5


def tidy(
    act: ScriptedTidying,
    pile: Pile,
    hand: HandPlanner,
    other_hand: HandPlanner,
    rng: np.random.Generator,
) -> None:
    """Move the cards of `pile`, and with them `hand`, which `other_hand` may help."""
    player, middle = hand.player, pile.middle(act.arrives)
    heading = hand.heading_at(middle)
    ahead, size_m = flat_direction(heading), hand.arm.hand_length_m
    if act.tidying is Tidying.PUT_BACK:
        card = card_centre(pile.cards[-1].track.at(act.arrives))
        pose = hand_pose(card - 0.02 * ahead, heading, PINCHING, 0.1, rng.uniform(0.1, 0.5))
        pose[PLACE] -= hand.arm.pinch_offset(pose)
        _drag(hand, act, pose, pile.put_back(act.arrives, act.leaves))
    elif act.tidying is Tidying.PUSH:
        # Anything from the fingertips at the pile's edge to the fingers flat on top.
        palm = middle - rng.uniform(0.25, 0.75) * size_m * ahead + rng.uniform(0.025, 0.05) * UP
        fingers = FingerShape(rng.uniform(0.05, 0.3), rng.uniform(0.1, 0.7))
        pose = hand_pose(palm, heading, fingers, rng.uniform(-0.2, 0.05), rng.uniform(0, 0.4))
        _drag(hand, act, pose, pile.push(heading, act.arrives, act.leaves))
    elif player.holds_deck or rng.random() > BOTH_HANDS_SHARE:
        palm = middle - rng.uniform(0.15, 0.4) * size_m * ahead + rng.uniform(0.05, 0.065) * UP
        pose = hand_pose(palm, heading, FingerShape(rng.uniform(0.25, 0.4), 0.9), 0.1)
        _drag(hand, act, pose, pile.square(heading, act.arrives, act.leaves))
    else:
        shift = pile.square(player.facing, act.arrives, act.leaves)
        for each in (hand, other_hand):
            outward = player.spot(0, each.arm.side)
            palm = middle + player.spot(0.3 * size_m, 0) + 0.085 * outward + 0.04 * UP
            pose = hand_pose(palm, player.facing + 0.3 * each.arm.side, FingerShape(0.2), 0, 1.1)
            _drag(each, act, pose, shift - 0.03 * outward)


def _drag(hand: HandPlanner, act: ScriptedTidying, pose: Floats, step: Floats) -> None:
    """Come down into `pose`, go `step` along the table, and lift away."""

    def moved(by: Floats) -> Floats:
        return np.concatenate([pose[PLACE] + by, pose[PLACE.stop :]])

    clear = hand.player.spot(0.04, 0, 0.03)
    keys = [
        Keyframe(act.arrives - 0.12, moved(clear), Arrival.PASS),
        Keyframe(act.arrives, pose),
        Keyframe(act.leaves, moved(step)),
        Keyframe(act.leaves + 0.12, moved(step + clear), Arrival.PASS),
    ]
    hand.perform(act.t, keys, act.leaves)
