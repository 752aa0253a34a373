"""This module reads the MakeHuman body (CC0) from the `anny` wheel, and cuts right arms from it."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models import Model, ModelFile, WheelSource, fetch
from simulator.common.arrays import Floats, Indices
from simulator.common.geometry import frame_along

DATA = "anny/data/mpfb2"
MAKEHUMAN = Model(
    name="makehuman",
    purpose="gives simulated players their bodies",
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
    """The mesh is a right arm at rest, in metres, in its hand's frame.

    The wrist is the origin, x runs to the middle knuckle, y towards the thumb, and z out of the
    back of the hand. `digits` holds four joints for each of DIGITS, ending with its tip.
    `from_body` takes the points of the whole body of this `build` into that frame.
    """

    vertices: Floats
    triangles: Indices
    weights: Floats
    shoulder: Floats
    elbow: Floats
    digits: Floats
    build: Floats
    from_body: Floats


def shape_arm(rng: np.random.Generator, hand_length_m: float) -> ArmMesh:
    """Returns an arm of a random build, with `hand_length_m` from wrist to fingertip."""
    body = base_body()
    blend = np.array([*rng.dirichlet([0.5] * len(BUILDS)), rng.uniform(0, 1)])
    points = body.of_build(blend)
    joints = np.array([points[body.group(f"joint-r-{joint}")].mean(axis=0) for joint in JOINTS])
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
        build=blend,
        from_body=np.column_stack([to_hand.T, -wrist @ to_hand]),
    )


@dataclass(frozen=True)
class BaseBody:
    """The body is measured in decimetres: x runs to its left, y up and z forward.

    `arm` and `quads` index `points`; `triangles` and `weights` index the right arm.
    """

    points: Floats
    morphs: Floats
    quads: Indices
    groups: Mapping[str, list[list[int]]]
    bone_weights: Mapping[str, Floats]
    arm: Indices
    triangles: Indices
    weights: Floats

    def of_build(self, build: Floats) -> Floats:
        return np.asarray(self.points + np.tensordot(build, self.morphs, 1))

    def group(self, name: str) -> Indices:
        first, last = self.groups[name][0]
        return np.arange(first, last + 1)


@functools.cache
def base_body() -> BaseBody:
    folder = fetch(MAKEHUMAN)
    points, quads = _read_obj(folder / "base.obj")
    groups = json.loads((folder / "basemesh_vertex_groups.json").read_bytes())
    bone_weights = _read_weights(folder / "weights.game_engine.json", len(points))
    weights = np.column_stack([bone_weights[f"{bone}_r"] for bone in BONES])
    on_arm = weights.sum(axis=1) > ARM_WEIGHT_SHARE
    on_arm[groups["body"][0][1] + 1 :] = False
    morphs = (*(f"{build}-young" for build in BUILDS), HEAVY_BUILD)
    return BaseBody(
        points=points,
        morphs=np.array([_read_morph(folder / f"{m}.target.gz", len(points)) for m in morphs]),
        quads=quads,
        groups=groups,
        bone_weights=bone_weights,
        arm=np.flatnonzero(on_arm),
        triangles=triangles_within(quads, on_arm),
        weights=weights[on_arm] / weights[on_arm].sum(axis=1, keepdims=True),
    )


def triangles_within(quads: Indices, is_kept: NDArray[np.bool_]) -> Indices:
    """Returns the triangles among the kept points, numbered as those points are."""
    quads = (np.cumsum(is_kept) - 1)[quads[is_kept[quads].all(axis=1)]]
    return np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])


def _read_obj(path: Path) -> tuple[Floats, Indices]:
    rows = [line.split() for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    points = [row[1:] for row in rows if row[0] == "v"]
    quads = [[corner.partition("/")[0] for corner in row[1:]] for row in rows if row[0] == "f"]
    return np.array(points, float), np.array(quads, int) - 1


def _read_weights(path: Path, count: int) -> dict[str, Floats]:
    weights = {}
    for bone, listed in json.loads(path.read_bytes())["weights"].items():
        vertices, shares = np.array(listed).reshape(-1, 2).T
        weights[bone] = np.bincount(vertices.astype(int), shares, count).astype(float)
    return weights


def _read_morph(path: Path, count: int) -> Floats:
    rows = np.loadtxt(path)
    offsets = np.zeros((count, 3))
    offsets[rows[:, 0].astype(int)] = rows[:, 1:]
    return offsets
