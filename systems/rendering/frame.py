"""What every shader knows of one frame: the `Frame` block of `shaders/frame.glsl`."""

from array import array
from dataclasses import dataclass
from itertools import chain
from math import cos, radians, sin

import esper
from pyglm import glm

from components import Camera, Position, View
from components.chunk import MAX_LIGHT
from components.content.states import FLUID_SURFACE
from components.entities.intent import look_direction
from components.rules import TICK
from components.voxels.grid import SIZE, cell_at, column_at
from systems.actions.items import held
from systems.core.world import World
from systems.rendering.daylight import daylight_at, rgb
from systems.rendering.exposure import Eyes
from systems.rendering.system import Display
from systems.shared.chunks.quads import WRAP

NEAR, FAR = 0.06, 1200.0
DEPTH, NO_CEILING = 700.0, 1e4
RELIEF = (0.7, 0.7, 1.0, 1.0, 0.85, 0.85, 1.0)
"""With no perspective to tell them apart, the sides of a block are shaded more than in first person."""
FOG_START = 0.68
"""As a share of the distance at which it hides everything."""
LAMP_HEIGHT, LAMP_SHARE = 1.2, 0.85
WATER_SIGHT, LAVA_SIGHT = 42.0, 2.5
TIME_PERIOD = 32 * 157
"""Shader time wraps after this many seconds, to stay precise. Every animation repeats within it."""


UPWARDS = glm.vec3(0, 1, 0)
Light = tuple[float, float]
"""Sky and block light, from 0 to 1."""


@dataclass(slots=True, frozen=True)
class Frame:
    """The view from one camera. Drawing is relative to `eye`, so it is as exact far away as at the origin."""

    eye: glm.dvec3
    view_projection: glm.mat4
    planes: glm.mat4
    """Its columns are the four sides of the frustum. Each gives a point's distance inside it."""
    axes: glm.mat4
    """Its columns are right, up and back."""
    sight: float
    """Nothing can be seen further away than this."""
    plant_sight: float
    seconds: float
    night: float
    in_fluid: bool
    has_lamp: bool
    uniforms: bytes
    parallel: glm.dvec3 | None
    """In the isometric view, the way that every ray goes. `eye` is then what is in the middle of it."""
    ceiling: int | None

    def may_show(self, offset: glm.vec3, radius: float) -> bool:
        """Whether a ball, at an offset from the eye, reaches into the frustum."""
        return min(glm.vec4(offset, 1) * self.planes) > -radius

    def shows(self, point: glm.dvec3) -> bool:
        """Whether something that stands at a point has not been cut away."""
        return self.ceiling is None or point.y < self.ceiling


def light_at(world: World, point: glm.dvec3) -> Light:
    """A point that has strayed into a block takes the light above it."""
    x, y, z = cell_at(point)
    levels = world.blocks.light(x, y, z)
    sky, block = (world.blocks.light(x, y + 1, z) if levels == (0, 0) else levels) or (MAX_LIGHT, 0)
    return sky / MAX_LIGHT, block / MAX_LIGHT


def lamp_of(world: World, viewer: int, camera: Camera) -> glm.vec4:
    """A held torch lights the picture round its holder. The world's own light knows nothing of it."""
    stack = held(viewer)
    if stack is None or not (block := world.content.blocks.get(stack.item)) or not block.light:
        return glm.vec4()
    feet = esper.component_for_entity(viewer, Position).between_ticks(world.clock.fraction)
    return glm.vec4(glm.vec3(feet - camera.eye) + UPWARDS * LAMP_HEIGHT, block.light / MAX_LIGHT * LAMP_SHARE)


def turned(x: float = 0, y: float = 0, z: float = 0) -> glm.mat4:
    """A turn in degrees about one axis."""
    return glm.mat4_cast(glm.quat(glm.radians(glm.vec3(x, y, z))))


def frustum(view_projection: glm.mat4) -> glm.mat4:
    rows = glm.transpose(view_projection)
    planes = (rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1])
    return glm.mat4(*(glm.vec4(plane) / glm.length(plane.xyz) for plane in planes))


def compose(
    world: World, camera: Camera, display: Display, distance: int, eyes: Eyes, lamp: glm.vec4
) -> Frame:
    eye, sky = camera.eye, daylight_at(world.clock.hour)
    ahead, up = look_direction(camera.yaw, camera.pitch), look_direction(camera.yaw, camera.pitch + 90)
    if camera.roll:
        up = up * cos(radians(camera.roll)) + glm.cross(ahead, up) * sin(radians(camera.roll))
    lens = glm.perspective(
        radians(camera.field_of_view * camera.widening), display.width / display.height, NEAR, FAR
    )
    isometric, aspect = camera.view is View.ISOMETRIC, display.width / display.height
    if isometric:
        lens = glm.ortho(
            -camera.zoom * aspect, camera.zoom * aspect, -camera.zoom, camera.zoom, -DEPTH, DEPTH
        )
    view = glm.lookAt(glm.vec3(), glm.vec3(ahead), glm.vec3(up))
    view_projection, axes = lens * view, glm.transpose(view)

    sight = float(distance * SIZE)
    fog, fluid = (sight * FOG_START, sight), glm.vec4()
    x, y, z = cell_at(eye)
    block = None if isometric else world.blocks.at(x, y, z)
    if (
        block
        and block.definition.fluid
        and (eye.y - y < FLUID_SURFACE * block.depth or world.blocks[x, y + 1, z] == block.name)
    ):
        color = rgb(block.definition.color or "#808080")
        fluid = glm.vec4(color if block.light else color * sky.faces[3] * (0.35 + 0.65 * eyes.exposure), 1)
        sight = min(sight, LAVA_SIGHT if block.light else WATER_SIGHT)
        fog = (-0.2 * sight, sight)

    column_x, column_z = column_at(eye)
    seconds = world.clock.seconds + (world.clock.fraction - 1) * TICK
    rows = [
        (eye.x - column_x * SIZE, eye.y, eye.z - column_z * SIZE, seconds % TIME_PERIOD),
        (column_x % WRAP, column_z % WRAP, 0, 0),
        (*sky.sun.to_tuple(), sky.night),
        (*sky.zenith, eyes.sun),
        (*sky.horizon, 0),
        tuple(sky.sunset),
        tuple(fluid),
        (*fog, eyes.exposure, display.brightness),
        (*ahead, isometric),
        ((NO_CEILING if camera.ceiling is None else camera.ceiling) - eye.y, 0, 0, 0),
        lamp.to_tuple(),
        *(
            (*(light * shade if isometric else light).to_tuple(), 0)
            for light, shade in zip(sky.faces, RELIEF, strict=True)
        ),
    ]
    return Frame(
        eye,
        view_projection,
        frustum(view_projection),
        axes,
        sight,
        (camera.detail + 2.0) * SIZE,
        seconds,
        sky.night,
        fluid.w > 0,
        lamp.w > 0,
        view_projection.to_bytes()
        + glm.inverse(view_projection).to_bytes()
        + array("f", chain(*rows)).tobytes(),
        ahead if isometric else None,
        camera.ceiling,
    )
