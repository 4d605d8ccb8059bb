"""Where a ray meets a face, and which texel it finds there."""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.agents.observations.image.face_table import LEAVES, MIP_LEVELS, OPAQUE, TRANSLUCENT
from game.agents.observations.image.vectors import Vector, along, dot, least, minus, most, vector
from systems.core.kernel import inlined

ALPHA = 3
INSET = 1e-6
"""How far `u` and `v` are kept from a face's edges, so that it never shows the texels beyond them."""


class Ray(NamedTuple):
    """A ray, in the coordinates of the faces that it is tested against."""

    start: Vector
    direction: Vector
    spread: float
    """How much wider its pixel grows for each unit of distance. With 0, textures are never blurred."""


class Hit(NamedTuple):
    """A point on a face."""

    distance: float
    face: int
    u: float
    v: float
    texel: int
    opacity: float
    """From 0, for a hole in the texture, to 1."""


@inlined
def no_hit() -> Hit:
    return Hit(inf, 0, 0.0, 0.0, 0, 0.0)


@inlined
def nearest_hit(faces: NDArray[np.void], texels: NDArray[np.uint8], first: int, end: int, ray: Ray) -> Hit:
    """Where a ray first meets the front of any of some faces, other than at a hole."""
    nearest = no_hit()
    for number in range(first, end):
        face = faces[number]
        normal = vector(face["normal"])
        approach = dot(ray.direction, normal)
        if approach >= 0:
            continue
        from_corner = minus(ray.start, vector(face["corner"]))
        distance = -dot(from_corner, normal) / approach
        point = along(from_corner, ray.direction, distance)
        u, v = dot(point, vector(face["u_axis"])), dot(point, vector(face["v_axis"]))
        is_inside = most(abs(u - 0.5), abs(v - 0.5)) <= 0.5
        if is_inside and 0 < distance < nearest.distance:
            hit = _textured(faces, texels, number, ray, distance, u, v)
            if hit.opacity > 0:
                nearest = hit
    return nearest


@inlined
def hit_at(faces: NDArray[np.void], texels: NDArray[np.uint8], number: int, ray: Ray, distance: float) -> Hit:
    """The hit on a face that a ray is already known to meet at some distance."""
    face = faces[number]
    point = along(minus(ray.start, vector(face["corner"])), ray.direction, distance)
    u, v = dot(point, vector(face["u_axis"])), dot(point, vector(face["v_axis"]))
    return _textured(faces, texels, number, ray, distance, u, v)


@inlined
def _textured(
    faces: NDArray[np.void],
    texels: NDArray[np.uint8],
    number: int,
    ray: Ray,
    distance: float,
    u: float,
    v: float,
) -> Hit:
    face = faces[number]
    level = _mip_level(distance * ray.spread * face["side"], abs(dot(ray.direction, vector(face["normal"]))))
    texel = texel_at(face, u, v, level)
    alpha = texels[texel, ALPHA]
    if face["draw"] == OPAQUE or (face["draw"] == LEAVES and level > 0):
        opacity = 1.0  # Holes in leaves that are smaller than a pixel would only be noise.
    elif face["draw"] == TRANSLUCENT:
        opacity = alpha * (1 / 255)
    else:
        opacity = 1.0 if alpha >= 128 else 0.0
    return Hit(distance, number, u, v, texel, opacity)


@inlined
def _mip_level(texels_across: float, cosine: float) -> int:
    """The level at which one texel is about as large as a pixel, which is `texels_across` wide.

    A pixel covers more of a face that it sees at a slant, by 1 / `cosine`.
    """
    level = 0
    for finer in range(MIP_LEVELS - 1):
        level += texels_across * texels_across > cosine * (2 << 2 * finer)
    return level


@inlined
def texel_at(face: np.void, u: float, v: float, level: int) -> int:
    weights = 1.0, least(most(u, INSET), 1 - INSET), least(most(v, INSET), 1 - INSET)
    side = face["side"]  # A power of two, so `& side - 1` makes the texture repeat.
    column = int(dot(vector(face["columns"]), weights)) & side - 1
    row = int(dot(vector(face["rows"]), weights)) & side - 1
    texel: int = face["texture"] + (level * side + row) * side + column
    return texel


@inlined
def color_of(texels: NDArray[np.uint8], texel: int) -> Vector:
    return texels[texel, 0] * (1 / 255), texels[texel, 1] * (1 / 255), texels[texel, 2] * (1 / 255)
