"""One camera's view for one frame: its matrices, its frustum, its fog and its sky.

Rendering is camera-relative. The GPU works in 32-bit floats, which cannot tell neighbouring blocks apart
millions of blocks from the origin. So the eye's position is subtracted first, in doubles, and the view
matrix only rotates.
"""

from dataclasses import dataclass
from functools import cache
from math import cos, inf, radians, sin
from typing import NamedTuple

from pyglm import glm

from components import Camera, View
from components.content.states import FLUID_SURFACE, BlockState
from components.entities.intent import look_direction
from components.rules import TICK
from components.voxels.grid import SIZE, cell_at
from systems.core.world import World
from systems.rendering.frustum import CullingView, frustum_planes
from systems.rendering.graphics import Graphics
from systems.rendering.light.atmosphere import Atmosphere
from systems.rendering.light.daylight import Daylight
from systems.shared.blocks.waterlogging import fluid_in

# These distances are all in blocks.
NEAR_PLANE, FAR_PLANE = 0.06, 1200.0
HORIZON_NEAR_PLANE, HORIZON_FAR_PLANE = 8.0, 8192.0
FADE_BLOCKS = 14.0
"""The far land overlaps this much of the loaded terrain, which fades into it."""
ISOMETRIC_HALF_DEPTH = 700.0
"""The isometric view draws this far in front of the point in its middle, and as far behind."""
WATER_VISIBILITY, LAVA_VISIBILITY = 64.0, 2.5
PLANTS_BEYOND_DETAIL = 2.0 * SIZE
"""Small plants are drawn this much further than the camera's detail distance."""
SEE_THROUGH_LEAVES = 12.0
"""Without lush leaves, those in sections further away than this have no holes."""
HORIZON_HAZE = 1250.0
"""With a horizon, haze hides half of what is this far away."""
HAZE_PER_VIEW = 3.6
"""With none, or in fog, it does so at this many times the distance that can be seen."""
SPYGLASS_HAZE_RELIEF = 1.5
"""Through a strong spyglass, haze is up to this much further away, as a share of its distance."""
FOG_START, THICK_FOG_START = 0.68, -0.15
"""As shares of the distance at which fog hides everything. In thick fog, even near things have some."""
ISOMETRIC_FOG_RELIEF = 0.5
"""The isometric view is this share less foggy, since it has no near things to look at."""
FAR_DEPTH = 0.75
"""The loaded terrain has the depths below this, and the horizon those above it.

With one projection for both, the last steps of depth would be tens of blocks apart."""


class Surroundings(NamedTuple):
    """What a frame depends on besides the camera and the settings."""

    view_distance: int
    """In columns."""
    horizon: float
    """How many blocks of far land there are to show."""
    sky_exposure: float
    atmosphere: Atmosphere
    lamp: glm.vec4
    water_sight: float = 1.0
    """How many times as far as usual the viewer sees under water."""


@dataclass(slots=True, frozen=True)
class Frame:
    """What the render passes know about the view that they draw. The matrices are relative to `eye`."""

    eye: glm.dvec3
    """The camera's position. In the isometric view, the point in the middle of the picture."""
    forward: glm.dvec3
    """The direction in which the camera looks."""
    isometric: bool
    view_projection: glm.mat4
    far_view_projection: glm.mat4
    planes: glm.mat4
    """Its columns are the four sides of the frustum. Each gives a point's distance inside that side."""
    camera_axes: glm.mat4
    """Its columns are the camera's right, up and back."""
    fog_start: float
    fog_end: float
    """Blocks from the eye. Nothing can be seen beyond `fog_end`."""
    haze_distance: float
    """Haze hides half of what is this far away."""
    terrain_end: float
    """Blocks from the eye to where the loaded terrain ends."""
    shows_far_land: bool
    plant_distance: float
    leaf_distance: float
    """These two are as in `CullingView`."""
    ceiling: int | None
    """The height above which the isometric view cuts the world away, if it does."""
    seconds: float
    """The world's time, interpolated between the last two ticks."""
    daylight: Daylight
    overcast: float
    rain: float
    snow: float
    """These three are as in `Sky`."""
    has_shadows: bool
    fluid: BlockState | None
    """The fluid that the camera is in."""
    lamp: glm.vec4
    """The viewer's held light, as `held_lamp` gives it."""

    @property
    def has_lamp(self) -> bool:
        return self.lamp.w > 0

    @property
    def sees_sky(self) -> bool:
        """Whether the sun and the clouds could show. They do through water, but not through lava."""
        return not self.isometric and not (self.fluid and self.fluid.definition.draw == "opaque")

    @property
    def culling_view(self) -> CullingView:
        parallel_direction = self.forward if self.isometric else None
        reach = min(self.fog_end, self.terrain_end)
        return CullingView(
            self.eye, self.planes, reach, self.plant_distance, parallel_direction, self.leaf_distance
        )

    def sphere_in_frustum(self, offset: glm.vec3, radius: float) -> bool:
        """Whether a sphere, centred at an offset from the eye, may reach into the frustum."""
        return min(glm.vec4(offset, 1) * self.planes) > -radius

    def below_ceiling(self, point: glm.dvec3) -> bool:
        """False for a point in the world that the isometric view has cut away."""
        return self.ceiling is None or point.y < self.ceiling


def build_frame(
    world: World, camera: Camera, aspect: float, graphics: Graphics, around: Surroundings
) -> Frame:
    """`aspect` is the picture's width over its height."""
    isometric = camera.view is View.ISOMETRIC
    forward = look_direction(camera.yaw, camera.pitch)
    up = look_direction(camera.yaw, camera.pitch + 90)
    if camera.roll:
        up = up * cos(radians(camera.roll)) + glm.cross(forward, up) * sin(radians(camera.roll))
    view = glm.lookAt(glm.vec3(), glm.vec3(forward), glm.vec3(up))
    near = _projection(camera, aspect, NEAR_PLANE, FAR_PLANE)
    far = _projection(camera, aspect, HORIZON_NEAR_PLANE, HORIZON_FAR_PLANE)
    view_projection = _depth_range(0, FAR_DEPTH) * near * view

    atmosphere = around.atmosphere
    terrain_end = float(around.view_distance * SIZE)
    fluid = None if isometric else fluid_at(world, camera.eye)
    # Underground the fog closes in, so that no far land shows at the end of a long cave.
    horizon = 0.0 if isometric or fluid else around.horizon * around.sky_exposure**2
    clear_distance = max(terrain_end, horizon)
    fog_density = atmosphere.fog_density * (1 - ISOMETRIC_FOG_RELIEF * isometric)
    if fluid:
        fog_density = 1 / (LAVA_VISIBILITY if fluid.light else WATER_VISIBILITY * around.water_sight)
    fog_end = min(clear_distance, 1 / fog_density) if fog_density else clear_distance
    thickness = fog_density * fog_end
    if fluid:
        thickness = 1.0 if fluid.light else 1 / around.water_sight
    fog_start = fog_end * (FOG_START + (THICK_FOG_START - FOG_START) * thickness)
    haze_distance = min(fog_end * HAZE_PER_VIEW, max(HORIZON_HAZE, terrain_end * HAZE_PER_VIEW))
    if camera.widening < 1:
        haze_distance *= 1 + SPYGLASS_HAZE_RELIEF * (1 - camera.widening)

    return Frame(
        eye=camera.eye,
        forward=forward,
        isometric=isometric,
        view_projection=view_projection,
        far_view_projection=_depth_range(FAR_DEPTH, 1) * far * view,
        planes=frustum_planes(view_projection),
        camera_axes=glm.transpose(view),
        fog_start=fog_start,
        fog_end=fog_end,
        haze_distance=haze_distance,
        terrain_end=terrain_end,
        shows_far_land=min(horizon, fog_end) > terrain_end - FADE_BLOCKS,
        plant_distance=camera.detail * SIZE + PLANTS_BEYOND_DETAIL,
        leaf_distance=inf if graphics.lush_leaves or isometric else SEE_THROUGH_LEAVES,
        ceiling=camera.ceiling,
        seconds=world.clock.seconds + (world.clock.fraction - 1) * TICK,
        daylight=atmosphere.daylight(),
        overcast=atmosphere.overcast,
        rain=atmosphere.rain,
        snow=atmosphere.snow,
        has_shadows=graphics.shadows > 0,
        fluid=fluid,
        lamp=around.lamp,
    )


def _projection(camera: Camera, aspect: float, near: float, far: float) -> glm.mat4:
    if camera.view is View.ISOMETRIC:
        half_width, half_height, half_depth = camera.zoom * aspect, camera.zoom, ISOMETRIC_HALF_DEPTH
        return glm.ortho(-half_width, half_width, -half_height, half_height, -half_depth, half_depth)
    return glm.perspective(radians(camera.field_of_view * camera.widening), aspect, near, far)


@cache
def _depth_range(nearest: float, furthest: float) -> glm.mat4:
    """Squeezes a projection's depths, which fill the range from 0 to 1, into a part of it."""
    return glm.translate(glm.vec3(0, 0, nearest + furthest - 1)) * glm.scale(
        glm.vec3(1, 1, furthest - nearest)
    )


def fluid_at(world: World, point: glm.dvec3) -> BlockState | None:
    """The fluid that a point is in. The top block of a fluid is only partly full."""
    x, y, z = cell_at(point)
    block, above = world.blocks.at(x, y, z), world.blocks.at(x, y + 1, z)
    if not (block and above and (fluid := fluid_in(world.content, block))):
        return None
    below_surface = point.y - y < FLUID_SURFACE * fluid.depth
    more = fluid_in(world.content, above)
    return fluid if below_surface or (more and more.name == fluid.name) else None
