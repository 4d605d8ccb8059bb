"""The outline of the block that the player points at, and its cracks."""

from pyglet import gl
from pyglm import glm

from components import Blocks, Hand
from systems.rendering.frame import Frame
from systems.rendering.gl.atlas import CRACKS, Atlas
from systems.rendering.gl.resources import Gpu

LINE_SHARE = 1 / 480
"""The outline's width, as a share of the screen's height."""


class Selection:
    """Draws a `Hand`'s target."""

    def __init__(self, gpu: Gpu, atlas: Atlas) -> None:
        self._program = gpu.program("block_outline.vert", "block_outline.frag")
        self._no_vertices = gpu.vertex_array()
        self._cracks = [atlas.layers[name] for name in CRACKS]

    def draw(self, blocks: Blocks, hand: Hand, frame: Frame, screen_height: int) -> None:
        if hand.target is None or (block := blocks.at(*hand.target.cell)) is None:
            return
        stage = min(int(hand.progress * len(CRACKS)), len(CRACKS) - 1)
        x, y, z = glm.dvec3(*hand.target.cell) - frame.eye
        self._program.use(
            cell=(x, y, z),
            crack_layer=self._cracks[stage] if hand.progress else -1,
            line_pixels=screen_height * LINE_SHARE,
        )
        gl.glBindVertexArray(self._no_vertices)
        for box in block.outline:
            self._program.use(low=box[:3], high=box[3:])
            gl.glDrawArrays(gl.GL_TRIANGLES, 0, 36)
