"""Where a ray meets a face, and which texel it finds there."""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.agents.observations.image.batch import NOWHERE
from game.agents.observations.image.face_table import LEAVES, OPAQUE, TRANSLUCENT
from game.agents.observations.image.vectors import Vector, along, dot, most, vector
from systems.core.kernel import inlined

ALPHA_SHIFT = 24


class Ray(NamedTuple):
    """A ray, in the coordinates of the faces that it is tested against."""

    point: Vector
    distance: float
    """How far it has come from the eye to `point`."""
    direction: Vector


@inlined
def point_at(ray: Ray, distance: float) -> Vector:
    return along(ray.point, ray.direction, distance - ray.distance)


@inlined
def nearest_hit(
    faces: NDArray[np.void], texels: NDArray[np.uint32], first: int, end: int, ray: Ray, sparse_leaves: bool
) -> tuple[int, float]:
    """Of some faces, the first whose front a ray meets other than at a hole, and how far from the eye."""
    nearest, nearest_distance = NOWHERE, inf
    for number in range(max(first, 0), end):
        face = faces[number]
        approach = dot(ray.direction, vector(face["plane"]))
        if approach >= 0:
            continue
        further = -_height(face["plane"], ray.point) / approach
        point, distance = along(ray.point, ray.direction, further), ray.distance + further
        u, v = uv_of(face, point)
        is_inside = most(abs(u - 0.5), abs(v - 0.5)) <= 0.5
        if is_inside and 0 < distance < nearest_distance and not is_hole(face, texels, point, sparse_leaves):
            nearest, nearest_distance = number, distance
    return nearest, nearest_distance


@inlined
def _height(plane: NDArray[np.float32], point: Vector) -> float:
    """How far a point is above a plane, which is three numbers for its normal and one for its offset."""
    height: float = dot(vector(plane), point) + plane[3]
    return height


@inlined
def uv_of(face: np.void, point: Vector) -> tuple[float, float]:
    return _height(face["u"], point), _height(face["v"], point)


@inlined
def is_hole(face: np.void, texels: NDArray[np.uint32], point: Vector, sparse_leaves: bool) -> bool:
    """Whether a ray goes through a face at some point. Leaves have holes only if they are `sparse`."""
    if face["draw"] == OPAQUE or (face["draw"] == LEAVES and not sparse_leaves):
        return False
    least_alpha = 1 if face["draw"] == TRANSLUCENT else 128
    return texel_at(face, texels, point, 0) >> ALPHA_SHIFT < least_alpha


@inlined
def texel_at(face: np.void, texels: NDArray[np.uint32], point: Vector, mip_level: int) -> int:
    texel: int = texels[texel_index(face, point, mip_level)]
    return texel


@inlined
def texel_index(face: np.void, point: Vector, mip_level: int) -> np.uint32:
    side = face["side"]  # A power of two, so `& side - 1` makes the texture repeat.
    column = int(_height(face["column"], point)) & side - 1
    row = int(_height(face["row"], point)) & side - 1
    return np.uint32(face["texture"] + (mip_level * side + row) * side + column)
