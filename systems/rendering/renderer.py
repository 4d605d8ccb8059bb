"""One frame, pass by pass."""

from functools import cache, partial

import esper
from pyglet import gl

from components import Appearance, Camera, Dead, Hand, View, Viewer
from components.players.player import MAX_VIEW_DISTANCE
from systems.core.world import World
from systems.rendering.batches.item_batch import Pieces
from systems.rendering.batches.model_batch import Puppets
from systems.rendering.entities.actors import add_actors
from systems.rendering.entities.dropped_items import add_dropped_items, add_loose_blocks
from systems.rendering.entities.sign_text import Signs
from systems.rendering.exposure import Eyes
from systems.rendering.frame import Frame, compose, lamp_of
from systems.rendering.gl.atlas import Atlas
from systems.rendering.gl.program import FRAME_BINDING
from systems.rendering.gl.resources import Gpu, upload
from systems.rendering.passes.block_outline import Selection
from systems.rendering.passes.cutaway import Caps
from systems.rendering.passes.hand import FirstPersonHand
from systems.rendering.passes.particles import Marks
from systems.rendering.passes.sky import Sky
from systems.rendering.system import Display
from systems.rendering.terrain_meshes import Terrain
from systems.shared.chunks.block_models import models_of


class Renderer:
    """Owns everything that one world has on the GPU."""

    def __init__(self, world: World, display: Display) -> None:
        self._world, self._display = world, display
        self._eyes = Eyes()
        self.frame: Frame | None = None
        """The last one drawn."""
        self._gpu, self._art = Gpu(), Gpu()
        self._uniforms = self._gpu.buffer()
        self.terrain, self._hand = Terrain(self._gpu), FirstPersonHand()
        self.load_art()

    def load_art(self) -> None:
        """Upload all that depends on the world's content. The meshes stay."""
        art, models = Gpu(), models_of(self._world.content)
        atlas = Atlas(art, self._world.content, models)
        self._pieces, self._puppets = (
            Pieces(art, self._world.content, models, atlas),
            Puppets(art, self._world.content),
        )
        self._signs, self._marks = Signs(self._puppets), Marks(art, atlas)
        self._sky, self._selection = Sky(art, atlas), Selection(art, atlas)
        self._caps = cache(partial(Caps, art, self._world, atlas))
        self.terrain.make_room_for(models.most_faces)
        self._art.close()
        self._art, self._atlas = art, atlas
        _restore()

    def draw(self, entity: int, camera: Camera, dt: float) -> None:
        world, display = self._world, self._display
        distance = min(esper.component_for_entity(entity, Viewer).distance, MAX_VIEW_DISTANCE)
        self._eyes.adjust(world, camera, dt)
        self.frame = frame = compose(
            world, camera, display, distance, self._eyes, lamp_of(world, entity, camera)
        )
        upload(gl.GL_UNIFORM_BUFFER, self._uniforms, frame.uniforms, gl.GL_STREAM_DRAW)
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, FRAME_BINDING, self._uniforms)
        self._atlas.bind()
        gl.glViewport(0, 0, display.width, display.height)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)  # The sky fills whatever the land leaves.
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDisable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)

        self.terrain.draw_solid(frame)
        if frame.parallel is not None:
            self._draw_from_above(entity, camera, frame)
        add_dropped_items(self._pieces, world, frame)
        add_loose_blocks(self._pieces, world, frame)
        add_actors(self._puppets, self._pieces, world, frame)
        self._signs.add(world, frame)
        self._pieces.flush()
        self._puppets.flush()
        self._marks.draw(world, frame, entity)
        self._sky.draw(frame)
        gl.glDepthMask(False)
        if hand := esper.try_component(entity, Hand):
            self._selection.draw(world.blocks, hand, frame, display.height)
        # A surface of water is one quad, seen from both sides.
        gl.glDisable(gl.GL_CULL_FACE)
        self.terrain.draw_translucent()
        alive = esper.has_components(entity, Hand, Appearance) and not esper.has_component(entity, Dead)
        if alive and camera.view is View.FIRST_PERSON and camera.subject in (None, entity):
            self._draw_hand(entity, camera, frame, dt)
        _restore()

    def close(self) -> None:
        self._art.close()
        self._gpu.close()

    def _draw_from_above(self, entity: int, camera: Camera, frame: Frame) -> None:
        """Cap what has been cut, and show the player through whatever still hides them."""
        self._caps().draw(self._world, frame, camera.zoom)
        gl.glDepthMask(False)
        gl.glDepthFunc(gl.GL_GREATER)
        add_actors(self._puppets, self._pieces, self._world, frame, only=entity)
        self._puppets.flush(silhouette=True)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glDepthMask(True)

    def _draw_hand(self, entity: int, camera: Camera, frame: Frame, dt: float) -> None:
        """It takes the nearest sliver of the depth range, so that it never pokes into a wall."""
        gl.glDepthMask(True)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDepthRange(0, 0.01)
        self._hand.add(self._puppets, self._pieces, self._world, entity, camera, frame, dt)
        self._pieces.flush()
        self._puppets.flush()
        gl.glDepthRange(0, 1)


def _restore() -> None:
    """Leave GL as pyglet's own drawing expects to find it."""
    gl.glDepthMask(True)
    gl.glDisable(gl.GL_DEPTH_TEST)
    gl.glDisable(gl.GL_BLEND)
    gl.glBindVertexArray(0)
    gl.glUseProgram(0)
    gl.glActiveTexture(gl.GL_TEXTURE0)
