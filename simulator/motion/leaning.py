"""Adults lean their heads in for a better look, and children their bodies to reach the pile."""

from collections.abc import Sequence

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.track import Arrival, Keyframe, Track
from simulator.motion.hands import HandPlanner
from simulator.motion.props import Prop, PropKind
from simulator.people.players import SeatedPlayer
from simulator.scripts.acts import Script

HEAD_RADIUS_M = 0.09
LEANS_EVERY_S = (3.0, 9.0)
LEAN_TAKES_S = (0.5, 0.9)
LEAN_LASTS_S = (0.8, 3.5)
LEANING_HEIGHT_M = (0.24, 0.32)
# How near the pile's middle the edge of a head comes, as the camera sees it.
CLEAR_OF_PILE_M = (0.06, 0.2)
OVER_PILE_SHARE = 0.2
OVER_PILE_M = (-0.01, 0.05)
NEAREST_HEAD_M = 0.08
BODY_STEP_S = 0.06
# How far the shoulders of a whole body come forward, between leans and in one.
SITTING_FORWARD_M, LEANING_FORWARD_M = (0.0, 0.06), (0.1, 0.22)
DROP_FOR_EACH_FORWARD = 0.3


def leaning_heads(
    script: Script, players: Sequence[SeatedPlayer], eye: Floats, rng: np.random.Generator
) -> list[Prop]:
    """Now and then an adult leans in for a better look, whatever the game is doing."""
    heads = [
        Prop(PropKind.HEAD, player, Track(_upright(player)))
        for player in players
        if not player.is_child
    ]
    t = 0.0
    while (t := t + rng.uniform(*LEANS_EVERY_S)) < script.duration:
        head = heads[rng.integers(len(heads))]
        if head.is_lifted(t):
            continue
        leaning = _leaning(head.owner, eye, rng)
        arrives = t + rng.uniform(*LEAN_TAKES_S)
        leaves = arrives + rng.uniform(*LEAN_LASTS_S)
        keys = [
            Keyframe(arrives, leaning),
            Keyframe(leaves, leaning + rng.normal(0, (0.012, 0.012, 0.008, 0.2))),
            Keyframe(leaves + rng.uniform(*LEAN_TAKES_S), _upright(head.owner)),
        ]
        head.track.move(t, keys)
        head.lifted.append((t, keys[-1].t))
    return heads


def leaning_shoulders(player: SeatedPlayer, duration: float, rng: np.random.Generator) -> Track:
    """Returns how far the shoulders have moved. A film may begin in the middle of a lean."""

    def forward(span_m: tuple[float, float]) -> Floats:
        return rng.uniform(*span_m) * player.spot(-1, rng.normal(0, 0.2), -DROP_FOR_EACH_FORWARD)

    track, t = Track(forward(SITTING_FORWARD_M)), -rng.uniform(*LEANS_EVERY_S) - LEANS_EVERY_S[1]
    while (t := t + rng.uniform(*LEANS_EVERY_S)) < duration:
        leaning, arrives = forward(LEANING_FORWARD_M), t + rng.uniform(*LEAN_TAKES_S)
        leaves = arrives + rng.uniform(*LEAN_LASTS_S)
        back = Keyframe(leaves + rng.uniform(*LEAN_TAKES_S), forward(SITTING_FORWARD_M))
        track.move(t, [Keyframe(arrives, leaning), Keyframe(leaves, leaning), back])
    return track


def child_body(hands: Sequence[HandPlanner], duration: float) -> Prop:
    """A child's arms are short, so the body follows whichever shoulder has leant further."""
    player, times = hands[0].player, np.arange(0, duration + BODY_STEP_S, BODY_STEP_S)
    leans = np.array(
        [hand.arm.landmarks(hand.track.over(times))[:, -1] - hand.arm.shoulder for hand in hands]
    )
    furthest = leans[np.linalg.norm(leans, axis=2).argmax(axis=0), np.arange(len(times))]
    between = np.mean([hand.arm.shoulder for hand in hands], axis=0)
    poses = np.column_stack([(between + furthest).round(3), np.full(len(times), player.facing)])
    track = Track(poses[0])
    track.move(0, [Keyframe(times[n], poses[n], Arrival.PASS) for n in range(1, len(times))])
    return Prop(PropKind.CHILD, player, track, [(0, np.inf)])


def _upright(player: SeatedPlayer) -> Floats:
    return np.append(player.chest + player.spot(0.1, 0, 0.14), player.facing)


def _leaning(player: SeatedPlayer, eye: Floats, rng: np.random.Generator) -> Floats:
    height_m = rng.uniform(*LEANING_HEIGHT_M)
    clear_m = rng.uniform(*(OVER_PILE_M if rng.random() < OVER_PILE_SHARE else CLEAR_OF_PILE_M))
    nearer = 1 - height_m / eye[2]
    hidden = player.spot(clear_m + HEAD_RADIUS_M / nearer, rng.normal(0, 0.04))
    head = eye + nearer * (hidden - eye)
    # Under a camera that looks from the far side, nobody stretches that far.
    outward = player.spot(1, 0)
    head += max(NEAREST_HEAD_M - head @ outward, 0) * outward
    return np.append(head, player.facing + rng.normal(0, 0.2))
