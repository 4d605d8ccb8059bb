"""The daylight and the fog round the eye, worked out as they are for the window, but with no easing."""

from copy import copy
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components import Sky
from components.content.states import BlockState
from components.voxels.grid import STEPS
from game.agents.observations.image.batch import GLOWING
from game.agents.observations.image.vectors import Vector
from game.agents.observations.image.view import as_vector
from systems.actions.items import held, off_hand
from systems.core.world import World
from systems.rendering import frame, uniforms
from systems.rendering.light.atmosphere import NIGHT_SIGHT_BRIGHTNESS, Atmosphere
from systems.rendering.light.daylight import rgb
from systems.rendering.light.exposure import AutoExposure
from systems.rendering.light.light_sampling import LAMP_STRENGTH

UPDATES_PER_HOUR = 60
BRIGHTNESS = 0.5
"""The default of a player's brightness setting."""
DARKNESS_TINT = glm.vec3(0.85, 0.92, 1.15)
UNDERWATER_TINT = glm.vec3(0.72, 1.0, 1.1)
HALO_COLOR = glm.vec3(0.20, 0.15, 0.06)

# How much of each kind of light a face gets, by the way that it is `lit_as`.
LIGHT_SHARES = np.dtype([("ambient", np.float32), ("sun", np.float32), ("torch", np.float32)])


class SkyColors(NamedTuple):
    """The sky at one hour, in one weather."""

    zenith: Vector
    horizon: Vector
    sunset: Vector
    sunset_strength: float
    halo: Vector
    sun_direction: Vector
    clearness: float
    """How well the sun and the moon show through the clouds."""
    ambient: Vector
    direct: Vector
    """These two are as in `Daylight`."""
    darkness: Vector
    """What shows with no light at all."""


class Ambience(NamedTuple):
    """All that a surface's colour depends on, besides the surface itself."""

    sky: SkyColors
    exposure: float
    """0 deep in a cave, where the fog is black, and 1 out of doors."""
    fog_start: float
    fog_end: float
    haze_distance: float
    """These three are as in `Frame`."""
    lamp: float
    """The block light, from 0 to 15, of a torch in the player's hand."""
    fluid: int
    """The block id of a source of the fluid that the eye is in, or 0."""
    fluid_color: Vector
    fluid_depth: float
    tint: Vector
    """Multiplies all light."""


class AmbienceMeter:
    """Keeps the sky and its light for as long as the minute and the weather stay the same."""

    def __init__(self) -> None:
        self.light_shares: NDArray[np.void] = np.zeros(GLOWING + 1, LIGHT_SHARES)
        """Those of the last `measure`."""
        self.light_shares["ambient"][:GLOWING] = uniforms.AMBIENT_SHARES
        self.light_shares["torch"][:GLOWING] = uniforms.UNDIRECTED_SHARES
        self._exposure = AutoExposure()
        self._change_sky(Sky(), 12.0)

    def measure(
        self, world: World, player: int, sky: Sky | None, eye: glm.dvec3, distance: float
    ) -> Ambience:
        hour = round(world.clock.hour * UPDATES_PER_HOUR) / UPDATES_PER_HOUR
        if hour != self._hour or sky != self._sky:
            self._change_sky(sky, hour)
        exposure = self._exposure.openness(world, eye)
        fluid = frame.fluid_at(world, eye)
        density = self._fog_density
        if fluid:
            density = 1 / (frame.LAVA_VISIBILITY if fluid.light else frame.WATER_VISIBILITY)
        fog_end = min(distance, 1 / density) if density else distance
        thickness = 1.0 if fluid else density * fog_end
        return Ambience(
            self._colors,
            exposure,
            fog_end * (frame.FOG_START + (frame.THICK_FOG_START - frame.FOG_START) * thickness),
            fog_end,
            fog_end * frame.HAZE_PER_VIEW,
            _lamp(world, player),
            world.content.block(fluid.name).id if fluid else 0,
            self._fluid_color(fluid, exposure) if fluid else (0.0, 0.0, 0.0),
            self._exposure.fluid_depth,
            as_vector(UNDERWATER_TINT) if fluid else (1.0, 1.0, 1.0),
        )

    def _change_sky(self, sky: Sky | None, hour: float) -> None:
        self._sky, self._hour = copy(sky), hour
        atmosphere = Atmosphere()
        atmosphere.update(sky or Sky(), hour, dt=0)
        day = self._daylight = atmosphere.daylight()
        self._fog_density = atmosphere.fog_density
        brightness = BRIGHTNESS + NIGHT_SIGHT_BRIGHTNESS * atmosphere.night_sight
        self._colors = SkyColors(
            as_vector(day.zenith_color),
            as_vector(day.horizon_color),
            as_vector(day.sunset_color),
            float(day.sunset_strength),
            as_vector(HALO_COLOR * (1 - max(day.night, atmosphere.overcast))),
            as_vector(day.sun_direction),
            1 - glm.smoothstep(0.2, 0.7, float(atmosphere.overcast)),
            as_vector(day.ambient + day.direct * uniforms.UNSHADOWED_SCATTER),
            as_vector(day.direct * (1 - uniforms.UNSHADOWED_SCATTER)),
            as_vector(DARKNESS_TINT * (0.05 + 0.2 * brightness)),
        )
        squareness = [sqrt(max(glm.dot(day.light_direction, glm.vec3(normal)), 0)) for normal in STEPS]
        self.light_shares["sun"][:GLOWING] = *squareness, uniforms.SLANTED_DIRECT_SHARE

    def _fluid_color(self, fluid: BlockState, exposure: float) -> Vector:
        """Lava glows by itself, and water is lit by the sky."""
        color = rgb(fluid.definition.color or uniforms.DEFAULT_FLUID_COLOR)
        if not fluid.light:
            day = self._daylight
            from_above = day.ambient + day.direct * day.light_direction.y
            color *= from_above * uniforms.WATER_GLOW * (0.25 + 0.75 * exposure)
        return as_vector(color)


def _lamp(world: World, player: int) -> float:
    level = 0
    for stack in (held(player), off_hand(player)):
        if stack and (block := world.content.blocks.get(stack.item)):
            level = max(level, block.light)
    return level * LAMP_STRENGTH
