"""The three passes that draw the terrain, one for each way that a block can let light through.

Each compiles its shaders as it is made, so that a broken one is reported at once. The `LAMP` variants, which
add the light of a held torch to each pixel, are compiled when they are first needed.
"""

from pyglet import gl

from systems.rendering.gl.state import GlState
from systems.rendering.passes.render_pass import DrawContext, RenderPass
from systems.rendering.target import RenderTarget
from systems.rendering.terrain_meshes import TerrainMeshes

OVERLAP = 0.0005
"""Each opaque quad is grown by this share of its distance, to close the pinholes at T-junctions."""


class OpaqueTerrainPass(RenderPass):
    """Draws solid blocks, nearest first, so that hidden pixels fail the depth test before they are shaded."""

    state = GlState(clip_at_ceiling=True)

    def __init__(self, target: RenderTarget, terrain: TerrainMeshes) -> None:
        self.target = target
        self._terrain = terrain
        self._program = terrain.program("block.frag")

    def is_needed(self, context: DrawContext) -> bool:
        return context.visible.opaque.size > 0

    def draw(self, context: DrawContext) -> None:
        program = self._program
        if context.frame.has_lamp:
            program = self._terrain.program("block.frag", LAMP=1)
        program.use(overlap=OVERLAP)
        self._terrain.draw(context.visible.opaque)
        gl.glFlush()  # A software renderer then fills these in while it is handed the later passes.


class CutoutTerrainPass(RenderPass):
    """Draws blocks whose textures have holes, such as leaves and plants, by alpha testing.

    They have a pass of their own because a shader that can discard a pixel turns off early depth testing.
    """

    state = GlState(clip_at_ceiling=True)

    def __init__(self, target: RenderTarget, terrain: TerrainMeshes) -> None:
        self.target = target
        self._terrain = terrain
        self._program = terrain.program("block.frag", CUTOUT=1)

    def is_needed(self, context: DrawContext) -> bool:
        return context.visible.cutout.size > 0

    def draw(self, context: DrawContext) -> None:
        program = self._program
        if context.frame.has_lamp:
            program = self._terrain.program("block.frag", CUTOUT=1, LAMP=1)
        program.use(overlap=0.0)
        self._terrain.draw(context.visible.cutout)


class TranslucentTerrainPass(RenderPass):
    """Draws water and other see-through blocks, furthest first, so that each blends with those behind it."""

    # A surface of water is one quad, seen from both sides.
    state = GlState(blend=True, depth_write=False, cull_back_faces=False, clip_at_ceiling=True)

    def __init__(self, target: RenderTarget, terrain: TerrainMeshes) -> None:
        self.target = target
        self._terrain = terrain
        self._program = terrain.program("water.frag", TRANSLUCENT=1)

    def is_needed(self, context: DrawContext) -> bool:
        return context.visible.translucent.size > 0

    def draw(self, context: DrawContext) -> None:
        furthest_first = context.visible.translucent[:, ::-1]
        self._program.use(overlap=0.0)
        self._terrain.draw(furthest_first)
