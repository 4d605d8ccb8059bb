"""The colours of the sky, of light and of fog, by the formulas of shaders/lighting.glsl and fog.glsl."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from components.chunk import MAX_LIGHT, SKY_SHIFT
from game.agents.observations.image.ambience import Ambience, SkyColors
from game.agents.observations.image.vectors import (
    Vector,
    along,
    dot,
    least,
    mix,
    most,
    scaled,
    smooth,
    times,
    vector,
)
from systems.core.kernel import inlined

TORCHLIGHT = (1.2, 0.99, 0.72)
CAVE_FOG = (0.015, 0.017, 0.028)
SUN_COLOR, MOON_COLOR = (1.0, 1.0, 0.9), (0.85, 0.88, 0.95)
SUN_COSINE, MOON_COSINE = 0.998, 0.9988
"""Of the angle from the middle of each to its edge."""
Levels = tuple[float, float]
"""Sky light and block light, each from 0 to 1."""


@inlined
def levels_of(packed: int) -> Levels:
    return (packed >> SKY_SHIFT) * (1 / MAX_LIGHT), (packed & MAX_LIGHT) * (1 / MAX_LIGHT)


@inlined
def light_on(lighting: np.void, ambience: Ambience, levels: Levels, distance: float) -> Vector:
    """The light on a face that has some row of `LIGHTING`. Each source fills only what the others leave."""
    sky, block = levels
    if ambience.fluid:
        sky = 0.88 * sqrt(ambience.exposure) + 0.15 * sqrt(sky)  # To a diver, the sea is bright.
    openness = sky * (0.3 + 0.7 * sky * sky)
    light = along(vector(lighting["darkness"]), vector(lighting["sky"]), openness)
    sunshine = openness * least(3 * sky, 1.0)
    block = most(block, ambience.lamp - distance * (1 / MAX_LIGHT))
    if block > 0:
        torch = block * (0.7 + 0.4 * block) * lighting["torch"]
        light = along(light, TORCHLIGHT, torch * most(1 - light[1], 0.0))
        sunshine *= most(1 - torch * TORCHLIGHT[1], 0.0)
    return times(along(light, vector(lighting["sun"]), sunshine), ambience.tint)


@inlined
def sky_color(sky: SkyColors, direction: Vector) -> Vector:
    # Powers of these two gather the horizon's colour low down, and the sunset and halo round the sun.
    low = 1 - most(direction[1], 0.0)
    sunward = most(dot(direction, sky.sun_direction), 0.0)
    color = mix(sky.zenith, sky.horizon, 0.75 * low**4 + 0.25 * low)
    if sky.sunset_strength:
        glow = least(low**4 * (0.18 + 0.45 * sunward + 0.5 * sunward**4), 1.0)
        color = mix(color, sky.sunset, sky.sunset_strength * glow)
    halo = sunward**16
    return along(color, sky.halo, halo**3 + 0.25 * halo)


@inlined
def fog_color(ambience: Ambience, direction: Vector, sky_light: float) -> Vector:
    """From underground, fog is black except in front of what has `sky_light`."""
    if ambience.fluid:
        return scaled(ambience.fluid_color, 1 + 0.3 * direction[1])
    return mix(CAVE_FOG, sky_color(ambience.sky, direction), most(ambience.exposure, sky_light))


@inlined
def _thick_fog(ambience: Ambience, distance: float) -> float:
    return smooth((distance - ambience.fog_start) * (1 / (ambience.fog_end - ambience.fog_start)))


@inlined
def fogged(color: Vector, ambience: Ambience, direction: Vector, distance: float, sky_light: float) -> Vector:
    """A surface's colour, seen through a thin haze and the thick fog that hides the end of the view."""
    haze = distance / (distance + ambience.haze_distance)
    opacity = haze + _thick_fog(ambience, distance) * (1 - haze)
    return mix(color, fog_color(ambience, direction, sky_light), opacity)


@inlined
def background(ambience: Ambience, direction: Vector) -> Vector:
    """What a ray that meets nothing sees. From a cave, only the sky overhead is bright."""
    color = sky_color(ambience.sky, direction)
    sunward = dot(direction, ambience.sky.sun_direction)
    if sunward > SUN_COSINE or sunward < -MOON_COSINE:
        showing = ambience.sky.clearness * smooth(direction[1] * 10 + 0.5)
        color = mix(color, SUN_COLOR if sunward > 0 else MOON_COLOR, showing)
    if ambience.fluid:
        to_surface = ambience.fluid_depth / most(direction[1], 0.001)
        return mix(color, fog_color(ambience, direction, 0.0), _thick_fog(ambience, to_surface))
    return mix(CAVE_FOG, color, most(ambience.exposure, smooth((direction[1] - 0.15) * (1 / 0.35))))


@inlined
def water_surface(
    color: Vector, opacity: float, ambience: Ambience, direction: Vector, sky_light: float
) -> tuple[Vector, float]:
    """The colour and opacity of the top of a fluid. The lower the angle, the more it is like a mirror."""
    rise = direction[1]
    if rise > 0:  # From below, the sky shows only through a round window overhead.
        window = smooth((rise - 0.3) / 0.3)
        return mix(scaled(ambience.fluid_color, 1.15), color, window), 0.9 - 0.68 * window
    mirrored = 0.03 + 0.6 * (1 + rise) ** 3
    opacity += (1 - opacity) * mirrored * 1.4
    reflectance = 0.8 * mirrored * sky_light * sky_light
    reflection = sky_color(ambience.sky, (direction[0], -rise, direction[2]))
    total = opacity + (1 - opacity) * reflectance
    return scaled(mix(scaled(color, opacity), reflection, reflectance), 1 / total), total


@inlined
def write_pixel(image: NDArray[np.uint8], row: int, column: int, color: Vector) -> None:
    image[row, column, 0] = int(least(color[0], 1.0) * 255 + 0.5)
    image[row, column, 1] = int(least(color[1], 1.0) * 255 + 0.5)
    image[row, column, 2] = int(least(color[2], 1.0) * 255 + 0.5)
