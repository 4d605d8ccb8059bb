"""A camera that flies where it likes, through blocks too."""

from math import exp

from pyglm import glm

from components import Camera
from components.entities.intent import look_direction
from components.voxels.grid import HEIGHT, WORLD_EDGE

BLOCKS_PER_SECOND = 10.0
FAST_SCALE = 4.0
SMOOTHING_PER_SECOND = 9.0
HEADROOM_BLOCKS = 64


class FreeCamera:
    """It starts where another camera is, and eases into and out of each movement."""

    def __init__(self, start: Camera) -> None:
        self.eye = glm.dvec3(start.eye)
        self.yaw = start.yaw
        self.pitch = start.pitch
        self._velocity = glm.dvec3()

    def turn(self, right: float, up: float) -> None:
        """In degrees."""
        self.yaw = (self.yaw + right) % 360
        self.pitch = min(max(self.pitch + up, -90.0), 90.0)

    def fly(self, right: float, up: float, forward: float, fast: bool, dt: float) -> None:
        """Each direction is from -1 to 1. Forward is the way that it looks."""
        way = look_direction(self.yaw, self.pitch) * forward + look_direction(self.yaw + 90, 0) * right
        way.y += up
        wanted = way / max(glm.length(way), 1) * BLOCKS_PER_SECOND * (FAST_SCALE if fast else 1)
        self._velocity += (wanted - self._velocity) * (1 - exp(-SMOOTHING_PER_SECOND * dt))
        low = glm.dvec3(-WORLD_EDGE, 0, -WORLD_EDGE)
        high = glm.dvec3(WORLD_EDGE, HEIGHT + HEADROOM_BLOCKS, WORLD_EDGE)
        self.eye = glm.clamp(self.eye + self._velocity * dt, low, high)
