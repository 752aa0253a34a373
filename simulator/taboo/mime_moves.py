"""A Taboo speaker's hands mime, or fidget in ways that are no mime."""

from collections.abc import Callable, Mapping

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.track import Arrival, Keyframe
from simulator.people.arm import FingerShape, RiggedArm, hand_pose
from simulator.people.players import SeatedPlayer

Rng = np.random.Generator
Place = tuple[float, float, float]  # from the chest, in metres: ahead, outward and up
Steps = list[tuple[float, Place]]  # each place, with the seconds that it takes to get there

MIME_S, MIME_HZ, MIME_SIZE = (2.0, 4.0), (0.7, 2.2), (0.7, 1.3)
RISE_S, KEYS_A_CYCLE = (0.35, 0.6), 6
# Where a hand is at each angle of the cycle, as a middle and a swing about it; and how far the
# other hand lags, if it takes part.
MIMES: Mapping[str, tuple[Place, Callable[[float], Place], float | None]] = {
    "wave": ((0.2, 0.3, 0.18), lambda a: (0, 0.12 * np.sin(a), 0), None),
    "flap": ((0.1, 0.42, 0.08), lambda a: (0, 0, 0.17 * np.sin(a)), 0),
    "steer": ((0.32, 0.15, 0.05), lambda a: (0, 0, 0.11 * np.sin(a)), np.pi),
    "hammer": ((0.28, 0.16, 0.1), lambda a: (0.04 * np.sin(a), 0, -0.13 * np.sin(a)), None),
    "wipe": ((0.3, 0.12, 0.12), lambda a: (0, 0.13 * np.cos(a), 0.13 * np.sin(a)), None),
    "outline": ((0.28, 0.17, 0.12), lambda a: (0, 0.11 * np.cos(a), 0.15 * np.sin(a)), 0),
    "climb": ((0.26, 0.16, 0.2), lambda a: (0.05 * np.cos(a), 0, 0.18 * np.sin(a)), np.pi),
    "accordion": ((0.28, 0.2, 0.02), lambda a: (0, 0.13 * np.sin(a), 0), 0),
}


def _card(rng: Rng) -> Steps:
    """The hand shows a card to the camera, puts it down, and shows the next one."""
    steps: Steps = []
    for _ in range(rng.integers(1, 3)):
        shown = (rng.uniform(0.28, 0.45), rng.uniform(0, 0.15), rng.uniform(-0.02, 0.15))
        steps += [(rng.uniform(0.5, 0.8), shown)]
        steps += _jiggle(shown, 0.008, 0.4, rng.uniform(0.8, 2.5), rng)
        steps += [(rng.uniform(0.4, 0.7), (0.3, 0.15, -0.15)), (0.3, (0.32, 0.1, -0.15))]
    return steps


def _sip(rng: Rng) -> Steps:
    cup, mouth = (0.35, 0.25, -0.14), (0.17, 0.04, 0.17)
    drinking = _jiggle(mouth, 0.008, 0.5, rng.uniform(0.8, 2), rng)
    return [(0.5, cup), (rng.uniform(0.6, 1), mouth), *drinking, (rng.uniform(0.6, 1), cup)]


def _scratch(rng: Rng) -> Steps:
    spot = (rng.uniform(0.02, 0.15), rng.uniform(0.08, 0.14), rng.uniform(0.2, 0.38))
    return [(rng.uniform(0.5, 0.8), spot), *_jiggle(spot, 0.015, 0.14, rng.uniform(1, 3), rng)]


def _key(rng: Rng) -> Steps:
    key = (rng.uniform(0.45, 0.55), rng.uniform(0, 0.12), -0.1)
    return [(rng.uniform(0.4, 0.7), key), *_jiggle(key, 0.015, 0.2, rng.uniform(0.3, 1), rng)]


def _chin(rng: Rng) -> Steps:
    chin = (0.17, 0.03, 0.12)
    return [(0.6, chin), *_jiggle(chin, 0.005, 0.6, rng.uniform(1.5, 3), rng)]


def _talk(rng: Rng) -> Steps:
    """The hand makes the small, low beats that go with speech."""
    return _jiggle((0.3, 0.17, -0.09), 0.025, 0.35, rng.uniform(1.5, 3), rng)


FIDGETS: Mapping[str, Callable[[Rng], Steps]] = {
    "card": _card,
    "sip": _sip,
    "scratch": _scratch,
    "key": _key,
    "chin": _chin,
    "talk": _talk,
}


def resting(player: SeatedPlayer, arm: RiggedArm) -> Floats:
    palm = player.near_chest(0.3, arm.side * 0.16, 0) * (1, 1, 0) + (0, 0, 0.03)
    return hand_pose(palm, player.facing + arm.side * 0.4, FingerShape(0.3))


def activity_keys(
    name: str, player: SeatedPlayer, t: float, rng: Rng
) -> dict[RiggedArm, list[Keyframe]]:
    """Returns the keyframes of each hand that takes part, from `t` on."""
    hands = [FIDGETS[name](rng)] if name in FIDGETS else _mime(name, rng)
    arrival = Arrival.PASS if name in MIMES else Arrival.STOP
    shape = FingerShape(rng.choice([0.05, 0.4, 0.9]), rng.uniform(0, 0.8))
    pitch = 0.1 if name in ("key", "talk") else rng.uniform(0.6, 1.3)
    inward, roll = rng.uniform(0.1, 0.8), rng.uniform(0.2, 1.5)
    keys: dict[RiggedArm, list[Keyframe]] = {}
    for arm, steps in zip(player.arms, hands, strict=False):
        keys[arm], at = [], t
        for seconds, (ahead, outward, up) in steps:
            palm = player.near_chest(ahead, arm.side * outward, up)
            pose = hand_pose(palm, player.facing + arm.side * inward, shape, pitch, roll)
            keys[arm].append(Keyframe(at := at + seconds, pose, arrival))
    return keys


def _mime(name: str, rng: Rng) -> list[Steps]:
    usual, swing, lag = MIMES[name]
    middle, size = usual + rng.normal(0, 0.025, 3), rng.uniform(*MIME_SIZE)
    step_s = 1 / rng.uniform(*MIME_HZ) / KEYS_A_CYCLE
    lasts = step_s * rng.uniform(0.85, 1.15, round(rng.uniform(*MIME_S) / step_s))
    lasts[0] = rng.uniform(*RISE_S)
    angles = 2 * np.pi * (rng.random() + np.arange(len(lasts)) / KEYS_A_CYCLE)
    return [
        [
            (float(seconds), tuple(middle + size * np.array(swing(angle - late))))
            for seconds, angle in zip(lasts, angles, strict=True)
        ]
        for late in ((0,) if lag is None else (0, lag))
    ]


def _jiggle(place: Place, reach_m: float, step_s: float, seconds: float, rng: Rng) -> Steps:
    count = max(1, round(seconds / step_s))
    return [(step_s, tuple(place + rng.normal(0, reach_m, 3))) for _ in range(count)]
