"""The passes that draw the far land. It has depths of its own, behind all of the loaded terrain.

So the two can overlap, which leaves no gap, and the far land shows only where the terrain does not.
"""

from math import hypot

from components.voxels.grid import SIZE, ColumnKey, column_at
from systems.rendering.frame import FADE_BLOCKS, FAR_DEPTH, Frame
from systems.rendering.gl.resources import GlResources
from systems.rendering.gl.state import GlState
from systems.rendering.horizon.meshes import FarMeshes
from systems.rendering.passes.render_pass import DrawContext, RenderPass
from systems.rendering.target import RenderTarget
from systems.rendering.terrain_meshes import TerrainMeshes
from systems.shared.chunks.view_range import columns_in

WATER_ALPHA = 0.8
"""About that of the texture of water."""
BEHIND_TERRAIN = GlState(depth_range=(FAR_DEPTH, 1.0), depth_clamp=True)
"""Clamping keeps even the far land that is right beside the camera behind the loaded terrain."""


class InnerRadius:
    """How far from the camera the loaded terrain has no holes, so that no far land is needed."""

    def __init__(self, terrain: TerrainMeshes) -> None:
        self._terrain = terrain
        self._key: tuple[ColumnKey, float, int] | None = None
        self._nearest_hole = 0.0

    def of(self, frame: Frame) -> float:
        middle = column_at(frame.eye)
        if self._key != (key := (middle, frame.terrain_end, self._terrain.version)):
            self._key = key
            columns = columns_in((middle, int(frame.terrain_end) // SIZE), margin=0)
            hole = next((column for column in columns if column not in self._terrain), None)
            self._nearest_hole = frame.terrain_end
            if hole:
                self._nearest_hole = (hypot(hole[0] - middle[0], hole[1] - middle[1]) - 1.5) * SIZE
        return min(self._nearest_hole, frame.terrain_end - FADE_BLOCKS)


class FarLandPass(RenderPass):
    """Draws the far ground and trees, nearest first."""

    state = BEHIND_TERRAIN

    def __init__(self, target: RenderTarget, resources: GlResources, meshes: FarMeshes) -> None:
        self.target = target
        self._meshes = meshes
        self._program = resources.program("horizon.vert", "horizon.frag")

    def is_needed(self, context: DrawContext) -> bool:
        return context.far.land.size > 0

    def draw(self, context: DrawContext) -> None:
        self._program.use(inner_radius=context.inner_radius)
        if context.shown:
            self._meshes.draw_each(context.shown.far_land())
        else:
            self._meshes.draw(context.far.land)


class FarWaterPass(RenderPass):
    """Draws the far seas and rivers. They are opaque, with the colour of their beds mixed in."""

    state = BEHIND_TERRAIN

    def __init__(self, target: RenderTarget, resources: GlResources, meshes: FarMeshes) -> None:
        self.target = target
        self._meshes = meshes
        self._program = resources.program(
            "horizon.vert", "horizon.frag", WATER=1, FAR_WATER_ALPHA=WATER_ALPHA
        )

    def is_needed(self, context: DrawContext) -> bool:
        return context.far.water.size > 0

    def draw(self, context: DrawContext) -> None:
        self._program.use()
        if context.shown:
            self._meshes.draw_each(context.shown.far_water())
        else:
            self._meshes.draw(context.far.water)
