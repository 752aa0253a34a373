"""A body gets a face, hair and clothes, on a mesh that is coarse enough to draw quickly."""

from dataclasses import dataclass

import numpy as np

from simulator.common.arrays import Floats, Indices
from simulator.common.geometry import vertex_normals
from simulator.people.arm_outfit import CUFF_BEHIND_WRIST_M, cloth_colour, skin_colour
from simulator.people.body import HEAD, PARTS, TRUNK, RiggedBody
from simulator.people.makehuman import BONES

# For each bone of the trunk, and then for arms. A room camera shows 0.01 m as 3 to 6 px.
CELLS_M = np.array([0.04, 0.025, 0.022, 0.009, 0.04, 0.05, 0.014])
HAIR_COLOURS = ((22, 20, 22), (30, 42, 62), (45, 75, 115), (110, 165, 200), (170, 170, 172))
LONG_HAIR_SHARE = 0.35
BONES_A_VERTEX = 3


@dataclass(frozen=True)
class BodyOutfit:
    """`cloth` is 1 where the `pattern` shows: its depth, then its waves a metre along x, y, z."""

    vertices: Floats
    normals: Floats
    colours: Floats
    cloth: Floats
    bones: Indices
    weights: Floats
    triangles: Indices
    pattern: Floats


def dress_body(
    body: RiggedBody, rng: np.random.Generator, shirt: Floats | None = None
) -> BodyOutfit:
    mesh, player = body.mesh, body.player
    points, joints, skin = mesh.vertices, mesh.joints, skin_colour(player.skin_tone)
    on_arm = mesh.weights[:, len(TRUNK) :].sum(axis=1) > 0.5
    on_hand = mesh.weights[:, len(TRUNK) :].reshape(-1, 2, len(BONES))[..., 2:].sum((1, 2)) > 0.5
    one_sided = np.column_stack([points[:, 0], -abs(points[:, 1]), points[:, 2]])
    from_wrist = np.linalg.norm(
        one_sided @ mesh.to_arm_mesh[:3, :3].T + mesh.to_arm_mesh[:3, 3], axis=1
    )
    is_sleeve = on_arm & ~on_hand & (from_wrist > rng.uniform(*CUFF_BEHIND_WRIST_M[player.sleeve]))
    collar = joints["neck"][2] - rng.uniform(0.2, 0.9) * (points[:, 0] - joints["neck"][0] + 0.02)
    is_dressed = ~on_arm & (points[:, 2] < collar) & (mesh.weights[:, HEAD] < 0.3)
    is_dressed |= ~on_arm & (abs(points[:, 1]) > 0.075) & (mesh.weights[:, HEAD] < 0.3)
    is_below = ~on_arm & (points[:, 2] < joints["pelvis"][2] + 0.03)
    is_shirt = (is_sleeve | is_dressed) & ~is_below & (mesh.parts == 0)
    colours = np.tile(skin, (len(points), 1))
    colours[is_shirt] = cloth_colour(rng) if shirt is None else shirt
    colours[is_below] = cloth_colour(rng) * 0.6
    is_hair = _paint_head(body, colours, rng)
    padding = rng.uniform(0.006, 0.02) * (is_shirt | is_below) + rng.uniform(0.003, 0.02) * is_hair
    points = points + padding[:, None] * vertex_normals(points, mesh.triangles)
    triangles = mesh.triangles
    if rng.random() > LONG_HAIR_SHARE:
        triangles = triangles[mesh.parts[triangles[:, 0]] != PARTS.index("helper-hair")]
    else:  # the mesh of it hangs over the face too
        middles = points[triangles].mean(axis=1)
        is_long = mesh.parts[triangles[:, 0]] == PARTS.index("helper-hair")
        is_in_the_way = (middles[:, 0] > joints["head"][0] + 0.03) | (middles[:, 2] < -0.05)
        triangles = triangles[~(is_long & is_in_the_way)]
    depth = rng.choice([0.05, rng.uniform(0.15, 0.7)])
    pattern = np.array([depth, *(rng.uniform(0, 25, 3) * rng.integers(2, size=3))])
    return _simplified(points, triangles, colours, is_shirt.astype(float), mesh.weights, pattern)


def _paint_head(body: RiggedBody, colours: Floats, rng: np.random.Generator) -> Floats:
    """Returns 1 where there is hair."""
    mesh = body.mesh
    eye, is_head = mesh.joints["l-eye"], mesh.weights[:, HEAD] > 0.4
    ahead, aside, up = ((abs(mesh.vertices) * (0, 1, 0) + mesh.vertices * (1, 0, 1) - eye) / 0.01).T
    size = eye[1] / 0.03
    hair = np.array(HAIR_COLOURS[rng.integers(len(HAIR_COLOURS))]) * rng.uniform(0.8, 1.2)
    hairline = np.interp(ahead / size, (-12, -8, -3, 0), (-7, 1, 2.5, rng.uniform(3.5, 6))) * size
    is_hair = (is_head & (up > hairline)) | (mesh.parts == PARTS.index("helper-hair"))
    is_face = is_head & (ahead > -2)
    is_lip = is_face & (abs(up + 6.9 * size) < 0.9) & (aside < -0.7) & (ahead > 0.5)
    is_beard = is_head & (up < -5.2 * size) & (ahead > -6) & (rng.random() < 0.15)
    is_brow = is_face & (abs(up - 1.7 * size) < 0.5) & (abs(aside) < 2)
    colours[is_hair | is_beard] = hair
    colours[is_brow] = 0.6 * hair
    colours[is_lip] *= (0.68, 0.62, 0.88)
    colours[is_face & (abs(up) < 0.7) & (abs(aside) < 1.5)] *= 0.6
    is_eye = np.isin(mesh.parts, (PARTS.index("helper-l-eye"), PARTS.index("helper-r-eye")))
    colours[is_eye] = np.where(np.hypot(aside, up)[is_eye, None] < 0.75, 25, 205)
    return np.asarray(is_hair & (mesh.parts == 0), float)


def _simplified(
    points: Floats,
    triangles: Indices,
    colours: Floats,
    cloth: Floats,
    weights: Floats,
    pattern: Floats,
) -> BodyOutfit:
    """Merge the vertices of one bone that lie within one cell."""
    bone = weights.argmax(axis=1)
    cell_m = CELLS_M[np.minimum(bone, len(TRUNK))]
    cells = np.column_stack([np.floor(points / cell_m[:, None]), bone])
    _, cell, counts = np.unique(cells, axis=0, return_inverse=True, return_counts=True)

    def merged(values: Floats) -> Floats:
        sums = np.zeros((len(counts), values.shape[1]))
        np.add.at(sums, cell, values)
        return sums / counts[:, None]

    triangles = cell[triangles]
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    points, weights = merged(points), merged(weights)
    bones = np.argsort(-weights, axis=1)[:, :BONES_A_VERTEX]
    weights = np.take_along_axis(weights, bones, axis=1)
    return BodyOutfit(
        vertices=points,
        normals=vertex_normals(points, triangles),
        colours=merged(colours) / 255,
        cloth=merged(cloth[:, None]),
        bones=bones,
        weights=weights / weights.sum(axis=1, keepdims=True),
        triangles=triangles,
        pattern=pattern,
    )
