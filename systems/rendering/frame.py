"""One camera's view for one frame: its matrices, its frustum, its fog and its sky.

Rendering is camera-relative. The GPU works in 32-bit floats, which cannot tell neighbouring blocks apart
millions of blocks from the origin. So the eye's position is subtracted first, in doubles, and the view
matrix only rotates.
"""

from dataclasses import dataclass
from math import cos, radians, sin

from pyglm import glm

from components import Camera, View
from components.content.states import FLUID_SURFACE, BlockState
from components.entities.intent import look_direction
from components.rules import TICK
from components.voxels.grid import SIZE, cell_at
from systems.core.world import World
from systems.rendering.frustum import CullingView, frustum_planes
from systems.rendering.light.daylight import Daylight, daylight_at

# These distances are all in blocks.
NEAR_PLANE, FAR_PLANE = 0.06, 1200.0
ISOMETRIC_HALF_DEPTH = 700.0
"""The isometric view draws this far in front of the point in its middle, and as far behind."""
WATER_VISIBILITY, LAVA_VISIBILITY = 42.0, 2.5
PLANTS_BEYOND_DETAIL = 2.0 * SIZE
"""Small plants are drawn this much further than the camera's detail distance."""
FOG_START, FLUID_FOG_START = 0.68, -0.2
"""As shares of the distance at which fog hides everything. In a fluid, even the nearest things have some."""


@dataclass(slots=True, frozen=True)
class Frame:
    """What the render passes know about the view that they draw. The matrices are relative to `eye`."""

    eye: glm.dvec3
    """The camera's position. In the isometric view, the point in the middle of the picture."""
    forward: glm.dvec3
    """The direction in which the camera looks."""
    isometric: bool
    view_projection: glm.mat4
    planes: glm.mat4
    """Its columns are the four sides of the frustum. Each gives a point's distance inside that side."""
    camera_axes: glm.mat4
    """Its columns are the camera's right, up and back."""
    fog_start: float
    fog_end: float
    """Blocks from the eye. Nothing can be seen beyond `fog_end`."""
    plant_distance: float
    """Blocks from the eye. Small plants that are further away are left out."""
    ceiling: int | None
    """The height above which the isometric view cuts the world away, if it does."""
    seconds: float
    """The world's time, interpolated between the last two ticks."""
    daylight: Daylight
    fluid: BlockState | None
    """The fluid that the camera is in."""
    lamp: glm.vec4
    """The viewer's held light, as `held_lamp` gives it."""

    @property
    def has_lamp(self) -> bool:
        return self.lamp.w > 0

    @property
    def culling_view(self) -> CullingView:
        parallel_direction = self.forward if self.isometric else None
        return CullingView(self.eye, self.planes, self.fog_end, self.plant_distance, parallel_direction)

    def sphere_in_frustum(self, offset: glm.vec3, radius: float) -> bool:
        """Whether a sphere, centred at an offset from the eye, may reach into the frustum."""
        return min(glm.vec4(offset, 1) * self.planes) > -radius

    def below_ceiling(self, point: glm.dvec3) -> bool:
        """False for a point in the world that the isometric view has cut away."""
        return self.ceiling is None or point.y < self.ceiling


def build_frame(world: World, camera: Camera, aspect: float, view_distance: int, lamp: glm.vec4) -> Frame:
    """`aspect` is the picture's width over its height, and `view_distance` is in columns."""
    isometric = camera.view is View.ISOMETRIC
    forward = look_direction(camera.yaw, camera.pitch)
    up = look_direction(camera.yaw, camera.pitch + 90)
    if camera.roll:
        up = up * cos(radians(camera.roll)) + glm.cross(forward, up) * sin(radians(camera.roll))
    view = glm.lookAt(glm.vec3(), glm.vec3(forward), glm.vec3(up))
    view_projection = _projection(camera, aspect) * view

    fog_end = float(view_distance * SIZE)
    fog_start = fog_end * FOG_START
    fluid = None if isometric else _fluid_at(world, camera.eye)
    if fluid:
        fog_end = min(fog_end, LAVA_VISIBILITY if fluid.light else WATER_VISIBILITY)
        fog_start = fog_end * FLUID_FOG_START

    return Frame(
        eye=camera.eye,
        forward=forward,
        isometric=isometric,
        view_projection=view_projection,
        planes=frustum_planes(view_projection),
        camera_axes=glm.transpose(view),
        fog_start=fog_start,
        fog_end=fog_end,
        plant_distance=camera.detail * SIZE + PLANTS_BEYOND_DETAIL,
        ceiling=camera.ceiling,
        seconds=world.clock.seconds + (world.clock.fraction - 1) * TICK,
        daylight=daylight_at(world.clock.hour),
        fluid=fluid,
        lamp=lamp,
    )


def _projection(camera: Camera, aspect: float) -> glm.mat4:
    if camera.view is View.ISOMETRIC:
        half_width, half_height, half_depth = camera.zoom * aspect, camera.zoom, ISOMETRIC_HALF_DEPTH
        return glm.ortho(-half_width, half_width, -half_height, half_height, -half_depth, half_depth)
    return glm.perspective(radians(camera.field_of_view * camera.widening), aspect, NEAR_PLANE, FAR_PLANE)


def _fluid_at(world: World, point: glm.dvec3) -> BlockState | None:
    """The fluid that a point is in. The top block of a fluid is only partly full."""
    x, y, z = cell_at(point)
    block = world.blocks.at(x, y, z)
    if not block or not block.definition.fluid:
        return None
    below_surface = point.y - y < FLUID_SURFACE * block.depth
    if below_surface or world.blocks[x, y + 1, z] == block.name:
        return block
    return None
