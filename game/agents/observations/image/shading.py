"""The last stage of a batch: the colour of each surface, by the formulas of lighting.glsl and fog.glsl."""

from math import sqrt

import numpy as np

from components.chunk import MAX_LIGHT
from game.agents.observations.image.ambience import Ambience, SkyColors
from game.agents.observations.image.batch import GLOWING, SKY
from game.agents.observations.image.tracing import direction_of
from game.agents.observations.image.vectors import (
    Vector,
    along,
    dot,
    least,
    minus,
    mix,
    most,
    scaled,
    smooth,
    times,
)
from systems.core.kernel import helper, inlined

WHITE = (1.0, 1.0, 1.0)
TORCHLIGHT = (1.2, 0.99, 0.72)
CAVE_FOG = (0.015, 0.017, 0.028)
SUN_COLOR, MOON_COLOR = (1.0, 1.0, 0.9), (0.85, 0.88, 0.95)
SUN_COSINE, MOON_COSINE = 0.998, 0.9988
"""Of the angle from the middle of each to its edge."""


@helper
def shade(ambience: Ambience, pixels: np.void, count: int) -> None:
    """Add each pixel's surface to its colour, as far as it shows through those in front of it.

    This is front-to-back compositing. A finished pixel has nothing showing, so it stays as it is.
    """
    for pixel in range(count):
        direction, distance = direction_of(pixels, pixel), pixels["distance"][pixel]
        sky = _sky_color(ambience.sky, direction)
        color = _color_of(pixels["texel"][pixel])
        lit = times(color, _light_on(ambience, pixels, pixel))
        color = color if pixels["lit_as"][pixel] == GLOWING else lit
        color = mix(color, _reflection(ambience, direction[1]), pixels["mirror"][pixel])
        fog = _fog_color(ambience, sky, direction[1], pixels["sky_light"][pixel] * (1 / MAX_LIGHT))
        color = mix(color, fog, _fog_opacity(ambience, distance))
        background = _background(ambience, sky, direction)
        color = background if pixels["lit_as"][pixel] == SKY else color

        weight = pixels["showing"][pixel] * pixels["opacity"][pixel]
        pixels["red"][pixel] += color[0] * weight
        pixels["green"][pixel] += color[1] * weight
        pixels["blue"][pixel] += color[2] * weight
        pixels["showing"][pixel] -= weight


@inlined
def _color_of(texel: int) -> Vector:
    red, green, blue = np.int32(texel & 255), np.int32(texel >> 8 & 255), np.int32(texel >> 16 & 255)
    return float(red) * (1 / 255), float(green) * (1 / 255), float(blue) * (1 / 255)


@inlined
def _light_on(ambience: Ambience, pixels: np.void, pixel: int) -> Vector:
    """The light of the sky, the sun and torches on a surface. Each fills only what the others leave."""
    sky = pixels["sky_light"][pixel] * (1 / MAX_LIGHT)
    if ambience.fluid:
        sky = 0.88 * sqrt(ambience.exposure) + 0.15 * sqrt(most(sky, 0.0))  # To a diver, the sea is bright.
    openness = sky * (0.3 + 0.7 * sky * sky)
    block = most(pixels["block_light"][pixel], ambience.lamp - pixels["distance"][pixel]) * (1 / MAX_LIGHT)
    torch = block * (0.7 + 0.4 * block) * pixels["torch_share"][pixel]

    darkness = scaled(ambience.sky.darkness, pixels["torch_share"][pixel])
    room = minus(WHITE, darkness)
    light = along(darkness, times(ambience.sky.ambient, room), pixels["ambient_share"][pixel] * openness)
    light = along(light, TORCHLIGHT, torch * most(1 - light[1], 0.0))
    sunshine = pixels["sun_share"][pixel] * openness * least(3 * sky, 1.0) * most(1 - torch, 0.0)
    light = along(light, times(ambience.sky.direct, room), sunshine)
    return scaled(times(light, ambience.tint), pixels["occlusion"][pixel])


@inlined
def _sky_color(sky: SkyColors, direction: Vector) -> Vector:
    # Powers of these two gather the horizon's colour low down, and the sunset and halo round the sun.
    low = 1 - most(direction[1], 0.0)
    sunward = most(dot(direction, sky.sun_direction), 0.0)
    color = mix(sky.zenith, sky.horizon, 0.75 * low**4 + 0.25 * low)
    glow = least(low**4 * (0.18 + 0.45 * sunward + 0.5 * sunward**4), 1.0)
    color = mix(color, sky.sunset, sky.sunset_strength * glow)
    halo = sunward**16
    return along(color, sky.halo, halo**3 + 0.25 * halo)


@inlined
def _reflection(ambience: Ambience, rise: float) -> Vector:
    """What the top of water mirrors: from above the sky, and from below the deep."""
    sky = mix(ambience.sky.horizon, ambience.sky.zenith, least(-2.0 * rise, 1.0))
    return scaled(ambience.fluid_color, 1.15) if rise > 0 else sky


@inlined
def _fog_color(ambience: Ambience, sky: Vector, rise: float, sky_light: float) -> Vector:
    """From underground, fog is black except in front of what has `sky_light`."""
    if ambience.fluid:
        return scaled(ambience.fluid_color, 1 + 0.3 * rise)
    return mix(CAVE_FOG, sky, most(ambience.exposure, sky_light))


@inlined
def _thick_fog(ambience: Ambience, distance: float) -> float:
    return smooth((distance - ambience.fog_start) * (1 / (ambience.fog_end - ambience.fog_start)))


@inlined
def _fog_opacity(ambience: Ambience, distance: float) -> float:
    """A thin haze lies over everything, and a thick fog hides the end of the view."""
    haze = distance / (distance + ambience.haze_distance)
    return haze + _thick_fog(ambience, distance) * (1 - haze)


@inlined
def _background(ambience: Ambience, sky: Vector, direction: Vector) -> Vector:
    """What a ray that meets nothing sees. From a cave, only the sky overhead is bright."""
    rise, sunward = direction[1], dot(direction, ambience.sky.sun_direction)
    is_on_disc = (sunward > SUN_COSINE) | (sunward < -MOON_COSINE)
    disc = SUN_COLOR if sunward > 0 else MOON_COLOR
    sky = mix(sky, disc, ambience.sky.clearness if is_on_disc & (rise > 0) else 0.0)
    fog = _fog_color(ambience, sky, rise, smooth((rise - 0.15) * (1 / 0.35)))
    if ambience.fluid:
        return mix(sky, fog, _thick_fog(ambience, ambience.fluid_depth / most(rise, 0.001)))
    return fog
