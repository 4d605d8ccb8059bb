"""The passes that draw the sky: its gradient of colour, and then the sun, moon and stars.

Both draw at the far plane, after the terrain, so only the pixels that the terrain left are shaded.
"""

from itertools import product

from pyglet import gl

from systems.rendering.gl.atlas import MOON, SUN, Atlas
from systems.rendering.gl.resources import GlResources
from systems.rendering.gl.state import GlState
from systems.rendering.gl.static_mesh import StaticMesh, Vertex
from systems.rendering.light.daylight import SKY_POLE
from systems.rendering.passes.render_pass import DrawContext, RenderPass
from systems.rendering.target import RenderTarget

GRID_COLUMNS, GRID_ROWS = 14, 12
CELL_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
"""The two triangles of one cell of the grid."""
STARS = 1100
VERTICES_PER_BODY = 6


class SkyGradientPass(RenderPass):
    """Fills the background. The colour is worked out only at the corners of a grid over the screen."""

    state = GlState(depth_write=False)

    def __init__(self, target: RenderTarget, resources: GlResources) -> None:
        self.target = target
        self._program = resources.program("sky.vert", "vertex_color.frag")
        self._grid = StaticMesh(resources, _screen_grid())

    def draw(self, context: DrawContext) -> None:
        self._program.use()
        hidden_rows = int(context.shown.covered_share() * GRID_ROWS) if context.shown else 0
        self._grid.draw(first_vertex=hidden_rows * GRID_COLUMNS * len(CELL_CORNERS))


class CelestialPass(RenderPass):
    """Draws the moon, the sun and, at night, the stars. Each is a billboard that the shader places."""

    state = GlState(blend=True)
    can_wait = True

    def __init__(self, target: RenderTarget, resources: GlResources, atlas: Atlas) -> None:
        self.target = target
        pole = f"vec3{tuple(SKY_POLE)}"
        self._program = resources.program("celestial.vert", "celestial.frag", SKY_POLE=pole)
        self._program.use(sun_layer=atlas.layer(SUN), moon_layer=atlas.layer(MOON))
        self._empty_vertex_array = resources.vertex_array()

    def is_needed(self, context: DrawContext) -> bool:
        return context.frame.sees_sky

    def draw(self, context: DrawContext) -> None:
        bodies = 2  # The moon and the sun.
        if context.frame.daylight.night > 0:
            bodies += STARS
        self._program.use()
        gl.glBindVertexArray(self._empty_vertex_array)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, bodies * VERTICES_PER_BODY)


def _screen_grid() -> list[Vertex]:
    """Triangles that cover the screen at the far plane, in clip coordinates, from the bottom row up."""
    return [
        ((x + dx) / GRID_COLUMNS * 2 - 1, (y + dy) / GRID_ROWS * 2 - 1, 1, 1)
        for y, x in product(range(GRID_ROWS), range(GRID_COLUMNS))
        for dx, dy in CELL_CORNERS
    ]
