"""The pass that starts a frame."""

from pyglet import gl

from systems.rendering.gl.state import GlState
from systems.rendering.passes.render_pass import DrawContext, RenderPass
from systems.rendering.target import RenderTarget


class ClearDepthPass(RenderPass):
    """Clears the depth buffer. The colours need no clearing, because the sky fills every pixel left over."""

    state = GlState(depth_write=True)

    def __init__(self, target: RenderTarget) -> None:
        self.target = target

    def draw(self, context: DrawContext) -> None:
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
