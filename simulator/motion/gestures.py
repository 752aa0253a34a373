"""Players make each gesture in many manners, and also fidget in ways that are no gesture."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.geometry import UP
from simulator.common.track import Arrival, Keyframe
from simulator.people.arm import FIST, PLACE, FingerShape, RiggedArm, hand_pose
from simulator.people.players import SeatedPlayer
from simulator.scripts.acts import ScriptedFidget, ScriptedGesture

KeyframesByArm = Mapping[RiggedArm, list[Keyframe]]
Rng = np.random.Generator

USUAL_BEAT_S = 0.16
ALTERNATING_SHARE, ONE_CLAP_SHARE = 0.5, 0.4
FURTHEST_KNOCK_M = 0.45
# The least of horns would be so much lower, and the least of claps so near to the pile.
SLOPPY_HORN_M, SLOPPY_CLAP_M = 0.3, 0.1
# From the chest: ahead, outward and up, each as the least and the most, and the fingers' pitch.
FIDGET_PLACES: Mapping[str, tuple[tuple[float, ...], tuple[float, ...], float]] = {
    "mouth": ((0.16, -0.02, 0.14), (0.24, 0.08, 0.24), 1.2),
    "forehead": ((0.14, 0.0, 0.27), (0.22, 0.1, 0.36), 1.2),
    "ear": ((0.02, 0.11, 0.2), (0.1, 0.16, 0.36), 1.4),
    "chest": ((0.14, -0.08, -0.1), (0.17, 0.1, 0.05), 0.4),
    "in front": ((0.22, 0.1, -0.14), (0.45, 0.28, 0.15), 0.5),
    "aside": ((0.0, 0.35, -0.1), (0.25, 0.75, 0.25), 0.5),
    "aloft": ((0.0, 0.3, 0.3), (0.2, 0.5, 0.6), 1.3),
    "together": ((0.2, -0.03, -0.14), (0.36, 0.03, 0.16), 0.5),
}
WAGGING_PLACES = ("mouth", "forehead", "ear", "aside")


def gesture_keys(player: SeatedPlayer, gesture: ScriptedGesture, rng: Rng) -> KeyframesByArm:
    """Returns the keyframes of each hand that takes part."""
    keys = _KEYS_OF_GESTURE[gesture.gesture](player, gesture, rng)
    if gesture.one_handed and player.holds_deck:
        return {player.flipping_arm: keys[player.flipping_arm]}
    return keys


def fidget_keys(player: SeatedPlayer, fidget: ScriptedFidget, rng: Rng) -> KeyframesByArm:
    """Plan a fidget: touching the face, stretching, waving or clasping the hands, or one clap."""
    if rng.random() < ONE_CLAP_SHARE:
        return _one_clap(player, fidget, rng)
    keys: dict[RiggedArm, list[Keyframe]] = {}
    t, was_together = fidget.t, False
    while (arrives := t + rng.uniform(0.22, 0.55)) < fidget.until or not keys:
        t = max(min(arrives + rng.uniform(0.3, 1.2), fidget.until), arrives + 0.05)
        place = "together" if rng.random() < 0.35 else str(rng.choice(list(FIDGET_PLACES)))
        least, most, pitch = FIDGET_PLACES[place]
        is_both = place == "together" or rng.random() < 0.35
        arms = player.arms if is_both else (player.arms[rng.integers(2)],)
        at, stacked = rng.uniform(least, most), rng.uniform(-0.04, 0.04)
        drift = rng.normal(0, rng.choice([0.002, 0.025]), 3)
        if place == "together" and was_together and keys:
            arrives = min(arrives + 0.3, t - 0.02)
        for arm in arms:
            palm = player.near_chest(at[0], arm.side * at[1], at[2] + arm.side * stacked)
            shape = FingerShape(rng.choice([0.05, 0.4, 0.9]), rng.uniform(0, 0.8))
            inward = rng.uniform(0, 0.5) if place in ("aside", "aloft") else rng.uniform(0.4, 1.4)
            heading = player.facing + arm.side * inward
            pose = hand_pose(
                palm, heading, shape, pitch + rng.normal(0, 0.3), rng.uniform(0.2, 1.8)
            )
            mine = keys.setdefault(arm, [])
            mine.append(Keyframe(arrives, pose))
            if place in WAGGING_PLACES and not is_both and rng.random() < 0.5:
                wag, moments = rng.normal(0, 0.02, 3), np.arange(arrives, t, rng.uniform(0.1, 0.2))
                mine += [Keyframe(m, _moved(pose, n % 2 * wag)) for n, m in enumerate(moments) if n]
            mine.append(Keyframe(t, _moved(pose, drift)))
        was_together = place == "together"
    return keys


def _chest_beat(player: SeatedPlayer, made: ScriptedGesture, rng: Rng) -> KeyframesByArm:
    shape = FIST if rng.random() < 0.8 else FingerShape(0.1)
    apart, up, swing = rng.uniform(0.05, 0.13), rng.uniform(-0.07, 0.06), rng.uniform(0.04, 0.14)
    inward, pitch, outward = rng.uniform(1, 1.6), rng.uniform(0.2, 0.9), rng.uniform(0, 0.9)
    keys = {}
    for arm, own in _beats_by_arm(player, made.beats, rng).items():
        heading = player.facing + arm.side * inward
        struck, poised = (
            hand_pose(
                player.near_chest(0.14 + out, arm.side * (apart + outward * out), up),
                heading - arm.side * 4 * out,
                shape,
                pitch,
                1.4,
            )
            for out in (0, made.size * swing * rng.uniform(0.7, 1.2))
        )
        keys[arm] = _beat_keys(own, poised, struck)
    return keys


def _knock(player: SeatedPlayer, made: ScriptedGesture, rng: Rng) -> KeyframesByArm:
    shape, roll = (FIST, rng.choice([0.1, 1.3])) if rng.random() < 0.85 else (FingerShape(0.1), 0.1)
    nearest = min(float(np.linalg.norm(player.chest[:2])) - 0.2, FURTHEST_KNOCK_M)
    from_pile = rng.uniform(min(player.ready_m, nearest), max(player.ready_m, nearest))
    apart, lift = rng.uniform(0.07, 0.18), made.size * rng.uniform(0.03, 0.09)
    keys = {}
    for arm, own in _beats_by_arm(player, made.beats, rng).items():
        spot = player.spot(from_pile + rng.normal(0, 0.015), arm.side * apart, 0.04)
        heading, rise = player.facing + arm.side * rng.uniform(0, 0.4), lift * rng.uniform(0.6, 1.2)
        poised = hand_pose(spot + player.spot(0.25 * rise, 0, rise), heading, shape, 6 * rise, roll)
        keys[arm] = _beat_keys(own, poised, hand_pose(spot, heading, shape, 0, roll))
    return keys


def _overhead_clap(player: SeatedPlayer, made: ScriptedGesture, rng: Rng) -> KeyframesByArm:
    ahead, up, off = rng.uniform(0, 0.15), rng.uniform(0.48, 0.68), rng.normal(0, 0.025)
    apart, wide, held = rng.uniform(0.04, 0.22), rng.uniform(0.1, 0.6), rng.uniform(0.02, 0.35)
    beats, rises = made.beats, rng.uniform(0.16, 0.26) + 0.2 * wide
    if made.size < 1:  # A sloppy horn takes the short way, and may get no higher than the brow.
        up, wide = up - SLOPPY_HORN_M * (1 - made.size), wide * made.size
        ahead += SLOPPY_HORN_M / 2 * (1 - made.size)
        rises = min(rises, 0.6 * (beats[0] - made.started))
    keys = {}
    for arm in player.arms:
        rising, poised, struck = (
            hand_pose(
                player.near_chest(forward, off + arm.side * out, height),
                player.facing,
                FingerShape(0.03, 0.2),
                1.35,
                1.5,
            )
            for forward, out, height in (
                (0.34 - 0.4 * wide, wide, 0.25),
                (ahead, apart, up - 0.03),
                (ahead, 0.02, up),
            )
        )
        keys[arm] = [
            Keyframe(beats[0] - rises, rising, Arrival.PASS),
            *_beat_keys(beats, poised, struck),
            Keyframe(beats[-1] + held, struck),
        ]
    return keys


def _belly_rub(player: SeatedPlayer, made: ScriptedGesture, rng: Rng) -> KeyframesByArm:
    """Some players rub as high as the chest, so that it shows above the table."""
    arm = player.flipping_arm if player.holds_deck else player.arms[rng.integers(2)]
    beats, across = made.beats, made.size * rng.uniform(0.025, 0.075)
    down = across * rng.choice([-1, 1]) * rng.uniform(0.2, 1)
    middle, off, phase = rng.uniform(-0.17, 0.03), rng.normal(0, 0.03), rng.uniform(0, 2 * np.pi)
    half_s = beats[1] - beats[0]
    moments = np.arange(beats[0] - half_s, beats[-1] + 1e-6, half_s / 3)
    heading, pitch = player.facing + arm.side * rng.uniform(1.3, 1.6), rng.uniform(-0.1, 0.6)
    shape, keys = FingerShape(0.05, rng.uniform(0.1, 0.8)), []
    for t in moments.tolist():
        turned = phase + np.pi * (t - beats[0]) / half_s
        palm = player.near_chest(
            0.135, off + across * np.cos(turned), middle + down * np.sin(turned)
        )
        keys.append(Keyframe(t, hand_pose(palm, heading, shape, pitch, 1.55), Arrival.PASS))
    return {arm: keys}


def _double_clap(player: SeatedPlayer, made: ScriptedGesture, rng: Rng) -> KeyframesByArm:
    """Clap palm to palm, or one hand on top of the other. Later claps may be much smaller."""
    meet = player.near_chest(rng.uniform(0.22, 0.4), rng.normal(0, 0.03), rng.uniform(-0.08, 0.15))
    beats = made.beats
    if made.size < 1:  # Sloppy claps are made low, and on the way to the pile.
        meet += (1 - made.size) * (player.spot(SLOPPY_CLAP_M, 0, 0.06) - meet)
    slant = rng.choice([0, rng.uniform(-1.4, 1.4)])
    opening, pitch = made.size * rng.uniform(0.05, 0.16), rng.uniform(0.1, 1.1) * np.cos(slant)
    later, share = np.exp(rng.uniform(np.log(0.15), 0)), rng.uniform(0.5, 1.5)
    keys = {}
    for arm, effort in zip(player.arms, (share, 2 - share), strict=True):
        away = arm.side * (np.cos(slant) * player.spot(0, 1) + np.sin(slant) * UP)
        heading = player.facing + arm.side * (0.25 + 0.5 * abs(slant))
        roll = np.pi / 2 - arm.side * slant
        struck = hand_pose(meet + 0.016 * away, heading, FingerShape(0.05, 0.3), pitch, roll)
        first, again = (_moved(struck, size * effort * opening * away) for size in (1, later))
        keys[arm] = _beat_keys(beats, again, struck)
        keys[arm][0] = Keyframe(keys[arm][0].t, first, Arrival.PASS)
        keys[arm].append(Keyframe(beats[-1] + 0.04, struck))
    return keys


def _one_clap(player: SeatedPlayer, fidget: ScriptedFidget, rng: Rng) -> KeyframesByArm:
    """Clap once. The hands then stay together, and may sink or rise a little."""
    struck = fidget.t + rng.uniform(0.27, 0.5)
    until, drift = max(fidget.until, struck + 0.1), rng.normal(0, rng.choice([0.002, 0.02]), 3)
    clap = ScriptedGesture(struck, player.name, "double_clap", fidget.t, (struck,))
    return {
        arm: [*keys, Keyframe(until, _moved(keys[-1].pose, drift))]
        for arm, keys in _double_clap(player, clap, rng).items()
    }


def _beats_by_arm(
    player: SeatedPlayer, beats: Sequence[float], rng: Rng
) -> dict[RiggedArm, Sequence[float]]:
    """The hands strike together, or one of them between the beats of the other."""
    first, second = player.arms[:: rng.choice([-1, 1])]
    early = (beats[1] - beats[0]) / 2 if rng.random() < ALTERNATING_SHARE else rng.uniform(0, 0.02)
    return {first: [beat - early for beat in beats], second: beats}


def _beat_keys(beats: Sequence[float], poised: Floats, struck: Floats) -> list[Keyframe]:
    keys = []
    for before, beat in pairwise((beats[0] - USUAL_BEAT_S, *beats)):
        keys.append(Keyframe(beat - 0.42 * (beat - before), poised, Arrival.PASS))
        keys.append(Keyframe(beat, struck, Arrival.STRIKE))
    return keys


def _moved(pose: Floats, step: Floats) -> Floats:
    moved = pose.copy()
    moved[PLACE] += step
    return moved


_KEYS_OF_GESTURE: Mapping[str, Callable[[SeatedPlayer, ScriptedGesture, Rng], KeyframesByArm]] = {
    "chest_beat": _chest_beat,
    "knock": _knock,
    "overhead_clap": _overhead_clap,
    "belly_rub": _belly_rub,
    "double_clap": _double_clap,
}
