"""The colours of the sky, and of the light that it sheds, through a day."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, sin, tau

from pyglm import glm

from components.voxels.grid import STEPS

SKY_POLE = glm.normalize(glm.vec3(0, 0.35, -1))
"""The heavens turn about this axis, which leans so that the noon sun stands a little to the south."""
# By the height of the sun: the zenith, the horizon, the light of the whole sky, and direct light.
PALETTE = (
    (-0.28, "#070b1e", "#141d3a", "#3a4670", "#141822"),
    (-0.10, "#1b2454", "#56487a", "#4e4c74", "#000000"),
    (0.02, "#46609e", "#dba08e", "#9c8c9c", "#7a4416"),
    (0.16, "#5088d0", "#e6d2c0", "#bcbccc", "#70502a"),
    (0.40, "#4a8ee6", "#bfe0f7", "#ccd4e2", "#423824"),
)
SKY_STEPS = 600
"""How often in an hour the sky is worked out. Between two, the sun moves by less than a pixel."""
SKY_SHARE = (0.90, 0.90, 0.66, 1.0, 0.97, 0.97, 0.98)
"""How much of the sky's light reaches a face in each direction, and last a slanted one."""


@dataclass(slots=True, frozen=True)
class Daylight:
    """The sky at one hour."""

    sun: glm.vec3
    night: float
    zenith: glm.vec3
    horizon: glm.vec3
    sunset: glm.vec4
    faces: list[glm.vec3]
    """The colour of full sky light on a face in each direction."""


def rgb(text: str) -> glm.vec3:
    return glm.vec3(*bytes.fromhex(text[1:])) / 255


_STOPS = [(height, [rgb(text) for text in colors]) for height, *colors in PALETTE]


def daylight_at(hour: float) -> Daylight:
    return _daylight(round(hour * SKY_STEPS) / SKY_STEPS)


@lru_cache(maxsize=1)
def _daylight(hour: float) -> Daylight:
    angle, east = (hour - 6) / 24 * tau, glm.vec3(1, 0, 0)
    sun = east * cos(angle) + glm.cross(east, SKY_POLE) * sin(angle)
    index = sum(height < sun.y for height, _ in _STOPS[1:-1])
    (low, below), (high, above) = _STOPS[index : index + 2]
    share = min(max((sun.y - low) / (high - low), 0.0), 1.0)
    zenith, horizon, ambient, direct = (a + (b - a) * share for a, b in zip(below, above, strict=True))

    source = sun if sun.y > PALETTE[1][0] else -sun
    facing = [max(glm.dot(source, glm.vec3(step)), 0.0) for step in STEPS] + [0.65]
    glow = max(1 - abs(sun.y - 0.01) / 0.27, 0.0)
    return Daylight(
        sun=sun,
        night=1 - glm.smoothstep(-0.22, 0.04, sun.y),
        zenith=zenith,
        horizon=horizon,
        sunset=glm.vec4(1.0, 0.52 + sun.y * 1.3, 0.24, glm.smoothstep(0.0, 1.0, glow)),
        faces=[ambient * part + direct * lit for part, lit in zip(SKY_SHARE, facing, strict=True)],
    )
