"""What the camera sees of the sky. It changes smoothly, as eyes adjust."""

from collections.abc import Sequence
from math import exp

from pyglm import glm

from components import Camera, View
from components.chunk import MAX_LIGHT
from components.content.states import BlockState, Filter
from components.voxels.grid import Box, cell_at
from systems.core.world import World
from systems.rendering.daylight import daylight_at
from systems.shared.physics.raycast import block_along

ADAPTATION = 1.5
"""How fast the haze follows the camera into a cave or out of it, in e-foldings a second."""
SUN_REACH, SUN_SECONDS = 128.0, 0.5
"""How far away a hill can hide the sun, and how often that is looked for."""


class Eyes:
    """`exposure` is how open the surroundings are, and `sun` how plainly the sun shows. Both are 0 to 1."""

    def __init__(self) -> None:
        self.exposure = self.sun = 1.0
        self._sunlit, self._wait, self._opened = True, 0.0, False

    def adjust(self, world: World, camera: Camera, dt: float) -> None:
        self._wait -= dt
        if self._wait <= 0:
            sun, self._wait = glm.dvec3(daylight_at(world.clock.hour).sun), SUN_SECONDS
            self._sunlit = block_along(world.blocks, camera.eye, sun, SUN_REACH, _shading) is None
        sky, _ = world.blocks.light(*cell_at(camera.eye)) or (MAX_LIGHT, 0)
        from_above = camera.view is View.ISOMETRIC and camera.ceiling is None
        share, self._opened = 1 - exp(-ADAPTATION * dt) if self._opened else 1.0, True
        self.exposure += ((1.0 if from_above else min(sky / 8, 1.0)) - self.exposure) * share
        self.sun += ((from_above or self._sunlit) - self.sun) * share


def _shading(state: BlockState) -> Sequence[Box]:
    return () if state.filter is Filter.CLEAR else state.solids
