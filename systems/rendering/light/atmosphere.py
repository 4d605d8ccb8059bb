"""The sky as it is drawn: the hour's daylight, changed as a player's `Sky` says."""

from dataclasses import replace
from math import exp

from pyglm import glm

from components import Sky
from systems.rendering.light.daylight import Daylight, daylight_at, rgb

WEATHER_EASING_PER_SECOND, MOD_EASING_PER_SECOND = 0.4, 3.0
"""Rates of exponential smoothing. Weather comes on over some seconds, and a mod's change within one."""
SETTLED = 0.002
"""A value that is this near to its target takes it, so that what has faded out costs nothing."""
LUMA = glm.vec3(0.3, 0.59, 0.11)
"""How bright each channel looks."""
OVERCAST_TINT = glm.vec3(0.92, 0.98, 1.08)
OVERCAST_ZENITH, OVERCAST_HORIZON, OVERCAST_CLOUD, OVERCAST_LIGHT = 0.66, 0.6, 0.4, 0.8
"""How bright each is under a full overcast, as a share of its brightness in clear weather."""
SCATTERED_SHARE = 0.3
"""Of the direct light that clouds stop, this much arrives as ambient light."""
FLASH_COLOR = glm.vec3(0.3, 0.3, 0.38)
RAIN_VISIBILITY, SNOW_VISIBILITY = 420.0, 200.0
"""Blocks that can be seen through the heaviest rain and snow."""
NIGHT_DIMMING = 0.85
"""A mod's colours are those of the day. At night they lose this share."""
NIGHT_SIGHT_BRIGHTNESS = 2.2
"""What full night sight adds to the brightness setting, which is from 0 to 1."""


class Atmosphere:
    """A `Sky`, eased from frame to frame."""

    def __init__(self) -> None:
        self.hour = 12.0
        self.overcast = self.rain = self.snow = self.night_sight = 0.0
        self.fog_density = 0.0
        """One over the distance that can be seen, which unlike that distance can ease from nothing."""
        self._flash = 0.0
        self._brightness = 1.0
        self._mod_fog_density = 0.0
        self._zenith = self._horizon = glm.vec4()
        """A mod's colours, premultiplied by how far they have faded in."""
        self._first_frame = True

    def update(self, sky: Sky, world_hour: float, dt: float) -> None:
        slow = 1.0 if self._first_frame else 1 - exp(-WEATHER_EASING_PER_SECOND * dt)
        quick = 1.0 if self._first_frame else 1 - exp(-MOD_EASING_PER_SECOND * dt)
        self._first_frame = False
        self.hour = world_hour if sky.hour is None else sky.hour
        self.overcast = _eased(self.overcast, sky.overcast, slow)
        self.rain = _eased(self.rain, sky.rain, slow)
        self.snow = _eased(self.snow, sky.snow, slow)
        self.night_sight = _eased(self.night_sight, sky.night_sight, quick)
        self._flash = max(sky.flash, _eased(self._flash, 0.0, min(4 * quick, 1)))
        self._brightness = _eased(self._brightness, sky.daylight, quick)
        self._zenith = _eased_color(self._zenith, sky.color, quick)
        self._horizon = _eased_color(self._horizon, sky.fog_color, quick)
        wanted_density = 1 / max(sky.fog_distance, 1) if sky.fog_distance else 0.0
        self._mod_fog_density += (wanted_density - self._mod_fog_density) * quick
        weather_density = self.rain / RAIN_VISIBILITY + self.snow / SNOW_VISIBILITY
        self.fog_density = max(self._mod_fog_density, weather_density)

    def daylight(self) -> Daylight:
        clear = daylight_at(self.hour)
        if not (self.overcast or self._flash or self._zenith.w or self._horizon.w or self._brightness != 1):
            return clear
        overcast, brightness = self.overcast, self._brightness
        flash = FLASH_COLOR * self._flash
        by_night = 1 - NIGHT_DIMMING * clear.night

        def clouded(color: glm.vec3, dimming: float) -> glm.vec3:
            grey = OVERCAST_TINT * glm.dot(color, LUMA) * (1 + (dimming - 1) * overcast)
            return color + (grey - color) * min(overcast * 1.25, 1)

        def in_sky(color: glm.vec3, dimming: float, chosen: glm.vec4) -> glm.vec3:
            natural = clouded(color, dimming) * min(brightness, 1)
            return natural * (1 - chosen.w) + chosen.xyz * by_night + flash

        stopped = min(overcast * 1.25, 1)
        ambient = clouded(clear.ambient + clear.direct * stopped * SCATTERED_SHARE, OVERCAST_LIGHT)
        return replace(
            clear,
            zenith_color=in_sky(clear.zenith_color, OVERCAST_ZENITH, self._zenith),
            horizon_color=in_sky(clear.horizon_color, OVERCAST_HORIZON, self._horizon),
            sunset_strength=clear.sunset_strength * (1 - stopped) * (1 - self._horizon.w),
            cloud_color=clouded(clear.cloud_color, OVERCAST_CLOUD) * min(brightness, 1) + flash,
            ambient=ambient * brightness + flash,
            direct=clear.direct * (1 - stopped) * brightness,
        )


def _eased(value: float, target: float, share: float) -> float:
    value += (target - value) * share
    return target if abs(target - value) < SETTLED else value


def _eased_color(value: glm.vec4, color: str | None, share: float) -> glm.vec4:
    if color is None and value.w < SETTLED:
        return glm.vec4()
    target = glm.vec4() if color is None else glm.vec4(rgb(color), 1)
    return value + (target - value) * share
