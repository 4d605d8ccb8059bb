"""The pass that outlines the block that the player points at, and cracks it as it is mined."""

import esper
from pyglet import gl
from pyglm import glm

from components import Hand
from systems.core.world import World
from systems.rendering.gl.atlas import Atlas
from systems.rendering.gl.resources import CUBE_VERTICES, GlResources
from systems.rendering.gl.state import GlState
from systems.rendering.images import CRACK_TEXTURES
from systems.rendering.passes.render_pass import DrawContext, RenderPass
from systems.rendering.target import RenderTarget

LINE_WIDTH_SHARE = 1 / 480
"""The outline's width, as a share of the picture's height."""
NO_CRACKS = -1


class BlockOutlinePass(RenderPass):
    """Draws a see-through cube over each box of the block that the viewer's `Hand` has as its target."""

    state = GlState(blend=True, depth_write=False)

    def __init__(self, target: RenderTarget, resources: GlResources, world: World, atlas: Atlas) -> None:
        self.target = target
        self._world = world
        self._program = resources.program("block_outline.vert", "block_outline.frag")
        self._empty_vertex_array = resources.vertex_array()
        self._crack_layers = [atlas.layer(name) for name in CRACK_TEXTURES]

    def is_needed(self, context: DrawContext) -> bool:
        hand = esper.try_component(context.viewer, Hand)
        return hand is not None and hand.target is not None

    def draw(self, context: DrawContext) -> None:
        hand = esper.component_for_entity(context.viewer, Hand)
        if hand.target is None or (block := self._world.blocks.at(*hand.target.cell)) is None:
            return
        x, y, z = glm.dvec3(*hand.target.cell) - context.frame.eye
        _, height = self.target.size
        self._program.use(
            cell=(x, y, z),
            crack_layer=self._crack_layer(hand.progress),
            line_pixels=height * LINE_WIDTH_SHARE,
        )
        gl.glBindVertexArray(self._empty_vertex_array)
        for box in block.outline:
            self._program.use(low=box[:3], high=box[3:])
            gl.glDrawArrays(gl.GL_TRIANGLES, 0, CUBE_VERTICES)

    def _crack_layer(self, mining_progress: float) -> int:
        if not mining_progress:
            return NO_CRACKS
        stages = len(self._crack_layers)
        return self._crack_layers[min(int(mining_progress * stages), stages - 1)]
