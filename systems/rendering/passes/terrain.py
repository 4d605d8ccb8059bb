"""The three passes that draw the terrain, one for each way that a block can let light through.

Each compiles its shaders as it is made, so that a broken one is reported at once. The `LAMP` variants, which
add the light of a held torch to each pixel, are compiled when they are first needed.
"""

from functools import cache, partial

import numpy as np
from pyglet import gl

from systems.rendering.gl import driver
from systems.rendering.gl.program import Program
from systems.rendering.gl.resources import GlResources
from systems.rendering.gl.state import GlState
from systems.rendering.passes.render_pass import DrawContext, RenderPass
from systems.rendering.target import RenderTarget
from systems.rendering.terrain_meshes import TerrainMeshes
from systems.shared.chunks.quads import LAYER_CUTOUT, LAYER_GLASS, LAYER_LEAVES, LAYER_OPAQUE, OVERLAP

NEAREST_RUNS = 16


class SolidTerrainPass(RenderPass):
    """What the opaque pass and the cut-out pass have in common."""

    state = GlState(clip_at_ceiling=True)

    def __init__(
        self, target: RenderTarget, resources: GlResources, terrain: TerrainMeshes, **defines: int
    ) -> None:
        self.target = target
        self._terrain = terrain
        self._variant = cache(
            partial(resources.program, "terrain.vert", "block.frag", None, TERRAIN=1, **defines)
        )
        self._variant()

    def _use_program(self, context: DrawContext) -> Program:
        program = self._variant(LAMP=1) if context.frame.has_lamp else self._variant()
        program.use(overlap=OVERLAP)
        return program


class OpaqueTerrainPass(SolidTerrainPass):
    """Draws solid blocks, nearest first, so that hidden pixels fail the depth test before they are shaded."""

    def __init__(self, target: RenderTarget, resources: GlResources, terrain: TerrainMeshes) -> None:
        super().__init__(target, resources, terrain)
        self._flushes_early = driver.current_driver().is_software

    def is_needed(self, context: DrawContext) -> bool:
        return context.visible.opaque.size > 0 or bool(self._terrain.sliding)

    def draw(self, context: DrawContext) -> None:
        self._terrain.sliding.draw(self._use_program(context), (LAYER_OPAQUE,), context.frame.seconds)
        # The nearest quads have few vertices and many pixels. After a flush, a software renderer's other
        # threads fill those in, while this one culls the rest and works out their vertices.
        if context.shown:
            for numbers in context.shown.opaque_parts():
                self._terrain.draw_each(numbers)
                gl.glFlush()
            return
        runs = context.visible.opaque
        for part in np.hsplit(runs, [NEAREST_RUNS]) if self._flushes_early else [runs]:
            if part.size:
                self._terrain.draw(part)
                gl.glFlush()


class CutoutTerrainPass(SolidTerrainPass):
    """Draws blocks whose textures have holes, such as leaves and plants, by alpha testing.

    They have a pass of their own because a shader that can discard a pixel turns off early depth testing.
    """

    def __init__(self, target: RenderTarget, resources: GlResources, terrain: TerrainMeshes) -> None:
        super().__init__(target, resources, terrain, CUTOUT=1)

    def is_needed(self, context: DrawContext) -> bool:
        return context.visible.cutout.size > 0 or bool(self._terrain.sliding)

    def draw(self, context: DrawContext) -> None:
        program = self._use_program(context)
        if context.shown:
            self._terrain.draw_each(context.shown.cutout())
        elif context.visible.cutout.size:
            self._terrain.draw(context.visible.cutout)
        self._terrain.sliding.draw(program, (LAYER_LEAVES, LAYER_CUTOUT), context.frame.seconds)
        gl.glFlush()


class TranslucentTerrainPass(RenderPass):
    """Draws water and other see-through blocks, furthest first, so that each blends with those behind it."""

    # A surface of water is one quad, seen from both sides.
    state = GlState(blend=True, depth_write=False, cull_back_faces=False, clip_at_ceiling=True)
    can_wait = True

    def __init__(self, target: RenderTarget, resources: GlResources, terrain: TerrainMeshes) -> None:
        self.target = target
        self._terrain = terrain
        self._program = resources.program("terrain.vert", "water.frag", TERRAIN=1, TRANSLUCENT=1)

    def is_needed(self, context: DrawContext) -> bool:
        return context.visible.translucent.size > 0 or bool(self._terrain.sliding)

    def draw(self, context: DrawContext) -> None:
        self._terrain.sort_glass(context.frame.culling_view)
        furthest_first = context.visible.translucent[:, ::-1]
        self._program.use(overlap=0.0)
        sliding, seconds = self._terrain.sliding, context.frame.seconds
        sliding.draw(self._program, (LAYER_GLASS,), seconds, behind_glass=True)
        if furthest_first.size:
            self._terrain.draw(furthest_first)
        sliding.draw(self._program, (LAYER_GLASS,), seconds)
