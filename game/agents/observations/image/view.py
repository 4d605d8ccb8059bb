"""A pinhole camera: where the eye is, which way it looks, and the ray through each pixel."""

from math import radians, tan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components.entities.intent import look_direction
from game.agents.observations.grid import WRAP
from game.agents.observations.image.vectors import Vector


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


def view_from(eye: glm.dvec3, yaw: float, pitch: float, pixel_size: float, distance: float) -> View:
    forward, up = look_direction(yaw, pitch), look_direction(yaw, pitch + 90)
    axes = as_vector(glm.cross(forward, up)), as_vector(up), as_vector(forward)
    return View((eye.x % WRAP, eye.y % WRAP, eye.z % WRAP), axes, pixel_size, distance)


def pixel_size_for(height: int, field_of_view: float) -> float:
    """The `pixel_size` of a picture that is `height` pixels and `field_of_view` degrees high."""
    return 2 * tan(radians(field_of_view) / 2) / height


def pixel_rays(width: int, height: int, pixel_size: float) -> NDArray[np.float64]:
    """The unit vector through the middle of each pixel: [row, column, right or up or forward]."""
    rays = np.ones((height, width, 3))
    rays[..., 0] = (np.arange(width) + 0.5 - width / 2) * pixel_size
    rays[..., 1] = (height / 2 - np.arange(height)[:, None] - 0.5) * pixel_size
    rays /= np.linalg.norm(rays, axis=2, keepdims=True)
    return rays


def as_vector(vector: glm.vec3 | glm.dvec3) -> Vector:
    return vector.x, vector.y, vector.z
