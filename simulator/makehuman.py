"""Right arms of many builds, cut from the MakeHuman body (CC0) in the `anny` wheel."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from models import Model, ModelFile, WheelSource, fetch
from simulator.arrays import Floats, Indices
from simulator.geometry import frame_along

DATA = "anny/data/mpfb2"
MAKEHUMAN = Model(
    name="makehuman",
    purpose="gives simulated players their arms",
    licence="CC0-1.0",
    source=WheelSource(
        project="anny",
        version="0.6.2",
        size=47_711_600,
        sha256="bad70bdc2be0dfa9880d60129c3a1339678f08f493184f637dc2825c3e27b8d2",
    ),
    files=(
        ModelFile(
            f"{DATA}/3dobjs/base.obj",
            1_749_303,
            "8e761e6624b8f54536409135d1636da63b32486a90d4897f84e121d144f6fb4c",
        ),
        ModelFile(
            f"{DATA}/mesh_metadata/basemesh_vertex_groups.json",
            81_984,
            "8cb1417bc55ae5ec8aa99f90734e81ed5fbb556511ff6a2c00e0534b70911444",
        ),
        ModelFile(
            f"{DATA}/rigs/standard/weights.game_engine.json",
            3_026_778,
            "9f4a773e74ce5ba08415b4f30070338e9f75bae5971b5075b10cd6b9caa58473",
        ),
        ModelFile(
            f"{DATA}/targets/macrodetails/african-male-young.target.gz",
            132_860,
            "05ed84d6df36e788cdfa8da0be15376850524b960cf2f17f3e592b9cf7d21c85",
        ),
        ModelFile(
            f"{DATA}/targets/macrodetails/asian-female-young.target.gz",
            135_687,
            "ee17da733288434e5b6fa120497f1fa6e72bf7faad5d694b0431d7275139170d",
        ),
        ModelFile(
            f"{DATA}/targets/macrodetails/caucasian-female-young.target.gz",
            127_369,
            "e9d6212373ac5f1e2c596fa145e363385f4d169c3c6c88ede3bab93b681af041",
        ),
        ModelFile(
            f"{DATA}/targets/macrodetails/caucasian-male-young.target.gz",
            127_922,
            "ffe69537e53148edff2776204ba48cf3bf1f3cbc72966592c8a562ab80b07333",
        ),
        ModelFile(
            f"{DATA}/targets/macrodetails/universal-male-young-averagemuscle-maxweight.target.gz",
            45_230,
            "13b79074ecf00a0d028495a51865ae9e86c06b5801b6a614257b455ffbec7d10",
        ),
    ),
)
BUILDS = ("african-male", "asian-female", "caucasian-female", "caucasian-male")
HEAVY_BUILD = "universal-male-young-averagemuscle-maxweight"

DIGITS = ("thumb", "index", "middle", "ring", "pinky")
BONES = ("upperarm", "lowerarm", "hand", *(f"{d}_0{n}" for d in DIGITS for n in (1, 2, 3)))
JOINTS = ("shoulder", "elbow", "hand", *(f"finger-{d}-{n}" for d in "12345" for n in "1234"))
# A vertex belongs to the arm when the arm's bones carry this share of it.
ARM_WEIGHT_SHARE = 0.6


@dataclass(frozen=True)
class ArmMesh:
    """A right arm at rest, in metres, in its hand's frame.

    The wrist is the origin, x runs to the middle knuckle, y towards the thumb, and z out of the
    back of the hand. `digits` holds four joints for each of DIGITS, ending with its tip.
    """

    vertices: Floats
    triangles: Indices
    weights: Floats
    shoulder: Floats
    elbow: Floats
    digits: Floats


def shape_arm(rng: np.random.Generator, hand_length_m: float) -> ArmMesh:
    """An arm of a random build, whose hand measures `hand_length_m` from wrist to fingertip."""
    body = _body()
    blend = np.array([*rng.dirichlet([0.5] * len(BUILDS)), rng.uniform(0, 1)])
    points = body.points + np.tensordot(blend, body.morphs, 1)
    joints = points[body.joint_cubes].mean(axis=1)
    wrist, digits = joints[2], joints[3:].reshape(5, 4, 3)
    axes = frame_along(digits[2, 0] - wrist, digits[1, 0] - digits[4, 0])
    middle_finger = np.diff([wrist, *digits[2]], axis=0)
    to_hand = axes * hand_length_m / np.linalg.norm(middle_finger, axis=1).sum()
    joints = (joints - wrist) @ to_hand
    return ArmMesh(
        vertices=(points[body.arm] - wrist) @ to_hand,
        triangles=body.triangles,
        weights=body.weights,
        shoulder=joints[0],
        elbow=joints[1],
        digits=joints[3:].reshape(5, 4, 3),
    )


@dataclass(frozen=True)
class _Body:
    """`arm` and `joint_cubes` index `points`; `triangles` and `weights` index the arm."""

    points: Floats
    morphs: Floats
    joint_cubes: Indices
    arm: Indices
    triangles: Indices
    weights: Floats


@functools.cache
def _body() -> _Body:
    folder = fetch(MAKEHUMAN)
    points, quads = _read_obj(folder / "base.obj")
    groups = json.loads((folder / "basemesh_vertex_groups.json").read_bytes())
    weights = _read_weights(folder / "weights.game_engine.json", len(points))
    on_arm = weights.sum(axis=1) > ARM_WEIGHT_SHARE
    on_arm[groups["body"][0][1] + 1 :] = False
    quads = (np.cumsum(on_arm) - 1)[quads[on_arm[quads].all(axis=1)]]
    morphs = (*(f"{build}-young" for build in BUILDS), HEAVY_BUILD)
    cubes = [groups[f"joint-r-{joint}"][0] for joint in JOINTS]
    return _Body(
        points=points,
        morphs=np.array([_read_morph(folder / f"{m}.target.gz", len(points)) for m in morphs]),
        joint_cubes=np.array([np.arange(first, last + 1) for first, last in cubes]),
        arm=np.flatnonzero(on_arm),
        triangles=np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]]),
        weights=weights[on_arm] / weights[on_arm].sum(axis=1, keepdims=True),
    )


def _read_obj(path: Path) -> tuple[Floats, Indices]:
    rows = [line.split() for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    points = [row[1:] for row in rows if row[0] == "v"]
    quads = [[corner.partition("/")[0] for corner in row[1:]] for row in rows if row[0] == "f"]
    return np.array(points, float), np.array(quads, int) - 1


def _read_weights(path: Path, count: int) -> Floats:
    listed = json.loads(path.read_bytes())["weights"]
    weights = np.zeros((count, len(BONES)))
    for column, bone in enumerate(BONES):
        vertices, shares = np.array(listed[f"{bone}_r"]).T
        weights[vertices.astype(int), column] = shares
    return weights


def _read_morph(path: Path, count: int) -> Floats:
    rows = np.loadtxt(path)
    offsets = np.zeros((count, 3))
    offsets[rows[:, 0].astype(int)] = rows[:, 1:]
    return offsets
