"""Where a ray meets a face, and which texel it finds there."""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.agents.observations.image.batch import NOWHERE
from game.agents.observations.image.face_table import LEAVES, OPAQUE, TRANSLUCENT
from game.agents.observations.image.vectors import Vector, along, dot, least, most, vector
from systems.core.kernel import inlined

ALPHA_SHIFT = 24
INSET = 1e-6
"""How far `u` and `v` are kept from a face's edges, so that it never shows the texels beyond them."""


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
        distance = ray.distance - _height(face["plane"], ray.point) / approach
        u, v = uv_of(face, point_at(ray, distance))
        is_inside = most(abs(u - 0.5), abs(v - 0.5)) <= 0.5
        if is_inside and 0 < distance < nearest_distance and not is_hole(face, texels, u, v, sparse_leaves):
            nearest, nearest_distance = number, distance
    return nearest, nearest_distance


@inlined
def _height(plane: NDArray[np.float64], point: Vector) -> float:
    """How far a point is above a plane, which is three numbers for its normal and one for its offset."""
    height: float = dot(vector(plane), point) + plane[3]
    return height


@inlined
def uv_of(face: np.void, point: Vector) -> tuple[float, float]:
    return _height(face["u"], point), _height(face["v"], point)


@inlined
def is_hole(face: np.void, texels: NDArray[np.uint32], u: float, v: float, sparse_leaves: bool) -> bool:
    """Whether a ray goes through a face at some point. Leaves have holes only if they are `sparse`."""
    if face["draw"] == OPAQUE or (face["draw"] == LEAVES and not sparse_leaves):
        return False
    least_alpha = 1 if face["draw"] == TRANSLUCENT else 128
    return texel_at(face, texels, u, v, 0) >> ALPHA_SHIFT < least_alpha


@inlined
def texel_at(face: np.void, texels: NDArray[np.uint32], u: float, v: float, mip_level: int) -> int:
    weights = 1.0, least(most(u, INSET), 1 - INSET), least(most(v, INSET), 1 - INSET)
    side = face["side"]  # A power of two, so `& side - 1` makes the texture repeat.
    column = int(dot(vector(face["columns"]), weights)) & side - 1
    row = int(dot(vector(face["rows"]), weights)) & side - 1
    texel: int = texels[np.uint32(face["texture"] + (mip_level * side + row) * side + column)]
    return texel
