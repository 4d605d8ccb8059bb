"""Drawing one frame: work out the view, cull the terrain, and run the render passes in order."""

from contextlib import ExitStack

import esper
from pyglet import gl

from components import Camera, GameError, Sky, Viewer
from components.land import FarView
from components.players.player import MAX_VIEW_DISTANCE
from systems.core.workers import Workers
from systems.core.world import World
from systems.rendering import clouds
from systems.rendering.display import Display
from systems.rendering.frame import FADE_BLOCKS, FAR_DEPTH, Frame, Surroundings, build_frame
from systems.rendering.gl.atlas import Atlas
from systems.rendering.gl.program import FRAME_BINDING
from systems.rendering.gl.resources import GlResources, upload
from systems.rendering.gl.state import unbind_for_pyglet
from systems.rendering.graphics import Graphics
from systems.rendering.horizon.meshes import NOTHING, FarMeshes
from systems.rendering.light.atmosphere import NIGHT_SIGHT_BRIGHTNESS, Atmosphere
from systems.rendering.light.exposure import AutoExposure
from systems.rendering.light.light_sampling import held_lamp
from systems.rendering.light.shadow_views import ShadowViews
from systems.rendering.passes.hand import ItemSwap
from systems.rendering.passes.horizon import InnerRadius
from systems.rendering.passes.pipeline import Shared, build_passes
from systems.rendering.passes.render_pass import DrawContext, for_a_first_frame, run_passes
from systems.rendering.quad_culling.culler import QuadCuller, ShownQuads
from systems.rendering.report import RenderReport
from systems.rendering.scene_buffers import SceneBuffers
from systems.rendering.terrain_meshes import TerrainMeshes
from systems.rendering.uniforms import pack_uniforms
from systems.shared.chunks.block_models import models_of
from systems.shared.instruments import diving_gear

SHADOW_LIFT_TEXELS = 1.3
"""How far above a surface its shadow is looked up."""
CLEAR_SKY, NO_FAR_VIEW = Sky(), FarView()


class Renderer:
    """Owns everything that one world has on the GPU, and draws with it."""

    def __init__(self, world: World, display: Display, report: RenderReport, workers: Workers) -> None:
        self._world = world
        self._display = display
        self._report = report
        self._exposure = AutoExposure()
        self._atmosphere = Atmosphere()
        self._item_swap = ItemSwap()
        self._has_drawn = False
        self._world_resources = GlResources()
        """Kept until the world closes."""
        self._content_resources = GlResources()
        """Replaced whenever a mod is reloaded, or an effect is switched on or off."""
        self._uniform_buffer = self._world_resources.buffer()
        self._buffers = SceneBuffers(display.target)
        self.terrain = TerrainMeshes(self._world_resources, report)
        self._inner_radius = InnerRadius(self.terrain)
        self.far_meshes = FarMeshes(self._world_resources, world, workers, report)
        self._quad_culler = QuadCuller(self.terrain, self.far_meshes)
        self.load_content()

    def load_content(self) -> None:
        """Upload the textures and models of the world's content, and make the passes. The meshes stay."""
        try:
            self._make_passes()
        except GameError as error:
            self._give_up_effects(error)

    def _give_up_effects(self, error: GameError) -> None:
        """If the driver has refused an effect, draw the window without any. `Display.refusal` says why."""
        display = self._display
        if display.offscreen or display.graphics == Graphics():
            raise error
        display.refusal = str(error)
        display.graphics = Graphics()
        self._make_passes()

    def _make_passes(self) -> None:
        world, graphics = self._world, self._display.graphics
        shadows = ShadowViews(graphics.shadows) if graphics.shadows else None
        texel_blocks = 2 * shadows.radius / shadows.texels if shadows else 0.1
        constants = {
            "FAR_DEPTH": FAR_DEPTH,
            "FADE_BLOCKS": FADE_BLOCKS,
            "CLOUD_PERIOD": clouds.PERIOD,
            "SHADOW_LIFT": SHADOW_LIFT_TEXELS * texel_blocks,
        }
        models = models_of(world.content)
        with ExitStack() as on_error:
            resources = on_error.enter_context(GlResources(graphics.defines | constants))
            atlas = Atlas(resources, world.content, models, graphics.smooth_textures)
            shared = Shared(graphics, atlas, self._item_swap, self.far_meshes, shadows)
            self._passes = build_passes(self._buffers, resources, world, self.terrain, shared)
            on_error.pop_all()
        self.far_meshes.use_textures(atlas)
        self._shared = shared
        self._graphics = graphics
        self._content_resources.close()
        self._content_resources = resources
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._buffers.output.framebuffer)
        unbind_for_pyglet()

    def draw(self, viewer: int, camera: Camera, dt: float) -> None:
        """Draw the world through `camera`, which belongs to the entity `viewer`."""
        self._follow_settings()
        try:
            self._draw(viewer, camera, dt)
        except GameError as error:  # Some shaders and framebuffers are made only when they are first needed.
            self._give_up_effects(error)
            self._draw(viewer, camera, dt)

    def _draw(self, viewer: int, camera: Camera, dt: float) -> None:
        frame = self._build_frame(viewer, camera, dt)
        graphics, shadows = self._graphics, self._shared.shadow_views
        if shadows:
            shadows.update(frame.eye, self._atmosphere.hour, self.terrain.version)
        effects = graphics.rich_water, graphics.bloom, graphics.light_shafts, self._world.content.post_passes
        self._buffers.prepare(frame.isometric or any(effects), graphics.render_scale, graphics.anti_aliasing)

        brightness = self._display.brightness + NIGHT_SIGHT_BRIGHTNESS * self._atmosphere.night_sight
        uniforms = pack_uniforms(frame, self._exposure, brightness, shadows)
        upload(gl.GL_UNIFORM_BUFFER, self._uniform_buffer, uniforms, gl.GL_STREAM_DRAW)
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, FRAME_BINDING, self._uniform_buffer)
        self._shared.atlas.animate(frame.seconds)
        self._shared.atlas.bind()

        self._report.frame = frame
        self._report.quads_drawn = self._report.far_quads_drawn = self._report.draw_calls = 0
        visible = self.terrain.cull(frame.culling_view)
        far, inner_radius = NOTHING, 0.0
        if frame.shows_far_land:
            inner_radius = self._inner_radius.of(frame)
            far = self.far_meshes.cull(frame.eye, frame.planes, inner_radius, frame.fog_end)
        shown = None
        if self._display.culls_each_quad and self._quad_culler.can_cull(graphics, frame, far):
            self._quad_culler.prepare(frame, self._buffers.scene.size, self._shared.atlas.corners)
            shown = ShownQuads(self._quad_culler, frame, visible, far, inner_radius)
        context = DrawContext(
            frame, visible, far, inner_radius, shown, self._exposure.sky_exposure, viewer, camera, dt
        )

        # A screenshot has only the one frame.
        is_whole = self._has_drawn or self._display.offscreen
        self._has_drawn = True
        run_passes(
            self._passes if is_whole else for_a_first_frame(self._passes), context, self._buffers.output
        )

    def close(self) -> None:
        self._buffers.close()
        self._content_resources.close()
        self._world_resources.close()

    def _follow_settings(self) -> None:
        graphics = self._display.graphics
        if graphics != self._graphics:
            if graphics.as_compiled != self._graphics.as_compiled:
                self.load_content()
            self._graphics = self._display.graphics

    def _build_frame(self, viewer: int, camera: Camera, dt: float) -> Frame:
        world, display = self._world, self._display
        self._atmosphere.update(esper.try_component(viewer, Sky) or CLEAR_SKY, world.clock.hour, dt)
        self._exposure.update(world, camera, self._atmosphere.hour, dt)
        far_view = esper.try_component(viewer, FarView) if self._graphics.horizon else None
        self.far_meshes.lift_fog(far_view or NO_FAR_VIEW, camera.eye, dt)
        self._report.horizon = self.far_meshes.reach
        surroundings = Surroundings(
            view_distance=min(esper.component_for_entity(viewer, Viewer).distance, MAX_VIEW_DISTANCE),
            horizon=self.far_meshes.reach,
            sky_exposure=self._exposure.sky_exposure,
            atmosphere=self._atmosphere,
            lamp=held_lamp(world, viewer, camera),
            water_sight=diving_gear(world.content, viewer).sight,
        )
        return build_frame(world, camera, display.width / display.height, self._graphics, surroundings)
