"""These functions work on vectors and rotations, one or many at a time.

The world is in metres: the pile lies at the origin, the table is z = 0, and z points up.
"""

import numpy as np

from simulator.common.arrays import Floats, Indices

X_AXIS, Y_AXIS, Z_AXIS = range(3)
UP = np.array([0.0, 0.0, 1.0])


def length(vectors: Floats) -> Floats:
    """Returns the lengths, keeping the last axis so that they broadcast."""
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)))


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(length(vectors), 1e-9)


def perpendicular_to(vectors: Floats, direction: Floats) -> Floats:
    """Returns the unit vectors nearest to `vectors` at right angles to the unit `direction`."""
    return unit(vectors - direction * (vectors * direction).sum(axis=-1, keepdims=True))


def rotation(axis: int, radians: Floats | float) -> Floats:
    """Returns right-handed rotation matrices about one of the axes."""
    cosine, sine = np.cos(radians), np.sin(radians)
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrices = np.zeros((*np.shape(radians), 3, 3))
    matrices[..., axis, axis] = 1
    matrices[..., first, first] = matrices[..., second, second] = cosine
    matrices[..., second, first] = sine
    matrices[..., first, second] = -sine
    return matrices


def frame_along(forward: Floats, leftward: Floats) -> Floats:
    """Returns rotations that take x to `forward`, and y as near to `leftward` as they can."""
    x = unit(forward)
    y = perpendicular_to(leftward, x)
    return np.stack([x, y, np.cross(x, y)], axis=-1)


def vertex_normals(vertices: Floats, triangles: Indices) -> Floats:
    first, second, third = vertices[triangles.T]
    normals = np.zeros_like(vertices)
    np.add.at(normals, triangles.T, np.cross(second - first, third - first))
    return unit(normals)


def flat_direction(radians: float) -> Floats:
    return np.array([np.cos(radians), np.sin(radians), 0.0])


def bearing(vector: Floats) -> float:
    return float(np.arctan2(vector[1], vector[0]))
