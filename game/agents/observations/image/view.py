"""A pinhole camera: where the eye is, which way it looks, and the ray through each pixel."""

from math import radians, tan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components.entities.intent import look_direction
from game.agents.observations.grid import WRAP
from game.agents.observations.image.vectors import Vector

EYE_STEPS = 1 << 16
HOLE_BLOCKS = 0.1
"""About how wide a hole in leaves is."""


class View(NamedTuple):
    """What the kernels know of the camera."""

    eye: Vector
    """In the `LocalGrid`, so each coordinate is modulo `WRAP`."""
    axes: tuple[Vector, Vector, Vector]
    """The camera's right, up and forward."""
    pixel_size: float
    """How many blocks wide a pixel is, one block in front of the eye."""
    distance: float
    """How many blocks can be seen."""
    leaf_distance: float
    """Further away than this, the holes in leaves are smaller than a pixel, and would be only noise."""


def view_from(eye: glm.dvec3, yaw: float, pitch: float, pixel_size: float, distance: float) -> View:
    forward, up = look_direction(yaw, pitch), look_direction(yaw, pitch + 90)
    axes = as_vector(glm.cross(forward, up)), as_vector(up), as_vector(forward)
    # Rounded so that 32 bits hold it exactly, even when it is mirrored.
    place = as_vector(glm.floor(eye * EYE_STEPS) / EYE_STEPS % WRAP)
    return View(place, axes, pixel_size, distance, HOLE_BLOCKS / pixel_size)


def pixel_size_for(height: int, field_of_view: float) -> float:
    """The `pixel_size` of a picture that is `height` pixels and `field_of_view` degrees high."""
    return 2 * tan(radians(field_of_view) / 2) / height


def pixel_rays(width: int, height: int, pixel_size: float) -> NDArray[np.float32]:
    """The unit vector through the middle of each pixel, row by row: [right or up or forward, pixel]."""
    rays = np.ones((3, height, width))
    rays[0] = (np.arange(width) + 0.5 - width / 2) * pixel_size
    rays[1] = (height / 2 - np.arange(height)[:, None] - 0.5) * pixel_size
    rays /= np.linalg.norm(rays, axis=0)
    return rays.reshape(3, -1).astype(np.float32)


def as_vector(vector: glm.vec3 | glm.dvec3) -> Vector:
    return vector.x, vector.y, vector.z
