"""Packing the uniform buffer that every shader reads: the `Frame` block of `shaders/frame.glsl`.

The block has the std140 layout, and the order here must match it. Every vector takes four floats, and the
single floats come last, so there is no hidden padding.
"""

from array import array

from pyglm import glm

from components.voxels.grid import SIZE, UP, column_at
from systems.rendering.frame import Frame
from systems.rendering.light.daylight import rgb
from systems.rendering.light.exposure import AutoExposure
from systems.shared.chunks.quads import WRAP

NO_CEILING = 1e4
"""A height above everything."""
TIME_PERIOD_SECONDS = 32 * 157
"""Shader time wraps round after this long, to stay precise. Every animation repeats within it."""
ISOMETRIC_SHADE = (0.7, 0.7, 1.0, 1.0, 0.85, 0.85, 1.0)
"""For each direction. With no perspective to tell them apart, the sides of a block are shaded more."""
DEFAULT_FLUID_COLOR = "#808080"


def pack_uniforms(frame: Frame, exposure: AutoExposure, brightness: float) -> bytes:
    eye, sky = frame.eye, frame.daylight
    column_x, column_z = column_at(eye)
    face_colors = sky.face_colors
    if frame.isometric:
        face_colors = [color * shade for color, shade in zip(face_colors, ISOMETRIC_SHADE, strict=True)]
    ceiling = NO_CEILING if frame.ceiling is None else frame.ceiling

    vectors = [
        glm.vec3(eye.x - column_x * SIZE, eye.y, eye.z - column_z * SIZE),  # eye_in_column
        glm.vec3(column_x % WRAP, column_z % WRAP, 0),  # eye_column
        glm.vec3(frame.forward),
        frame.lamp.xyz,
        sky.sun_direction,
        sky.zenith_color,
        sky.horizon_color,
        sky.sunset_color,
        _fluid_color(frame, exposure),
        *face_colors,  # daylight
    ]
    floats = [
        frame.seconds % TIME_PERIOD_SECONDS,
        sky.night,
        sky.sunset_strength,
        exposure.sun_visibility,
        exposure.sky_exposure,
        brightness,
        frame.fog_start,
        frame.fog_end,
        float(frame.fluid is not None),
        float(frame.isometric),
        ceiling - eye.y,
        frame.lamp.w,
    ]
    parts = [frame.view_projection.to_bytes(), glm.inverse(frame.view_projection).to_bytes()]
    parts += [glm.vec4(vector, 0).to_bytes() for vector in vectors]
    parts.append(array("f", floats).tobytes())
    return b"".join(parts)


def _fluid_color(frame: Frame, exposure: AutoExposure) -> glm.vec3:
    """The colour of the fog inside a fluid. Lava glows by itself, and water is lit by the sky."""
    if frame.fluid is None:
        return glm.vec3()
    color = rgb(frame.fluid.definition.color or DEFAULT_FLUID_COLOR)
    if frame.fluid.light:
        return color
    return color * frame.daylight.face_colors[UP] * (0.35 + 0.65 * exposure.sky_exposure)
