"""Auto exposure: how much sky and sun the camera sees, changing gradually as eyes adjust.

The shaders use it to darken the fog in a cave, and to put out the sun's glint on water behind a hill.
"""

from collections.abc import Sequence
from math import exp

from pyglm import glm

from components import Camera, View
from components.chunk import MAX_LIGHT
from components.content.states import BlockState, LightFilter
from components.voxels.grid import Box, cell_at
from systems.core.world import World
from systems.rendering.light.daylight import sun_direction_at
from systems.shared.physics.raycast import block_along

ADAPTATION_PER_SECOND = 1.5
"""The rate of exponential smoothing: in a second, the gap to the true value shrinks by e to this power."""
FULL_EXPOSURE_SKY_LIGHT = 8
"""With this much sky light or more, the camera counts as out of doors."""
DIMMING_DEPTH = 70.0
"""Blocks of water that dim the light by a factor of e."""
NO_SURFACE = 1e4
SUN_RAY_BLOCKS = 128.0
"""How far away a hill can hide the sun."""
SUN_RAY_INTERVAL_SECONDS = 0.5


class AutoExposure:
    """Measures of the camera's surroundings. The first two are smoothed, and from 0 to 1."""

    def __init__(self) -> None:
        self.sky_exposure = 1.0
        """0 deep in a cave, and 1 out of doors."""
        self.sun_visibility = 1.0
        """0 when terrain hides the sun from the camera."""
        self.fluid_depth = 0.0
        """Blocks from the camera up to open air, if it is in a fluid."""
        self._sees_sun = True
        self._seconds_to_sun_ray = 0.0
        self._first_frame = True

    def update(self, world: World, camera: Camera, hour: float, dt: float) -> None:
        self._seconds_to_sun_ray -= dt
        if self._seconds_to_sun_ray <= 0:
            self._seconds_to_sun_ray = SUN_RAY_INTERVAL_SECONDS
            to_sun = glm.dvec3(sun_direction_at(hour))
            blocker = block_along(world.blocks, camera.eye, to_sun, SUN_RAY_BLOCKS, _boxes_that_cast_shade)
            self._sees_sun = blocker is None

        if camera.view is View.ISOMETRIC and camera.ceiling is None:
            # This view looks down from the open sky, even if its middle is under a tree.
            sky_target = sun_target = 1.0
        else:
            sky_target = self.openness(world, camera.eye)
            sun_target = 1.0 if self._sees_sun else 0.0

        blend = 1.0 if self._first_frame else 1 - exp(-ADAPTATION_PER_SECOND * dt)
        self._first_frame = False
        self.sky_exposure += (sky_target - self.sky_exposure) * blend
        self.sun_visibility += (sun_target - self.sun_visibility) * blend

    def openness(self, world: World, eye: glm.dvec3) -> float:
        """Under water, it is that of the air above, dimmed with depth far more gently than sky light is."""
        x, y, z = cell_at(eye)
        surface = y
        while (state := world.blocks.at(x, surface, z)) and state.depth:
            surface += 1
        is_roofed = state is not None and state.filter is LightFilter.OPAQUE
        self.fluid_depth = NO_SURFACE if is_roofed else max(surface - eye.y, 0.0)
        sky_light, _ = world.blocks.light(x, max(surface - is_roofed, y), z) or (MAX_LIGHT, 0)
        return min(sky_light / FULL_EXPOSURE_SKY_LIGHT, 1.0) * exp(-(surface - y) / DIMMING_DEPTH)


def _boxes_that_cast_shade(state: BlockState) -> Sequence[Box]:
    return () if state.filter is LightFilter.CLEAR else state.solids
