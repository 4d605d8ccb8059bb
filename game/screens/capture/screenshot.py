"""A picture of a world, taken with no window."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import esper
from PIL import Image

from components import Camera, GameError, Intent, Position, Viewer
from game.engine.simulation import Simulation
from game.scheduling.schedule import create
from game.screens.window.context import offscreen_window
from systems import AnimationSystem, LightingSystem, MeshingSystem, RenderSystem, StreamingSystem
from systems.rendering.system import Display

MAX_SIDE = 8192


def take_screenshot(
    simulation: Simulation, camera: Camera, size: tuple[int, int], distance: int
) -> Image.Image:
    """Load all that a camera can see and draw it. No time passes. The simulation must be active."""
    if not all(1 <= side <= MAX_SIDE for side in size):
        raise GameError(f"a picture's sides must be from 1 to {MAX_SIDE} pixels")
    offscreen_window().switch_to()
    world, services = simulation.world, simulation.services | {Display: Display(*size)}
    entity = esper.create_entity(Position(camera.eye), Viewer(distance), Intent(yaw=camera.yaw), camera)
    streaming = simulation.system(StreamingSystem)
    # Unloading would put entities away, and taking a picture should disturb nothing.
    streaming.unloading = False
    try:
        with closing(create(RenderSystem, world, services)) as rendering, framebuffer(size):
            loading = [streaming, simulation.system(LightingSystem)]
            simulation.settle([*loading, create(MeshingSystem, world, services)])
            while rendering.pending:
                rendering.upload()
            create(AnimationSystem, world, services).process(0.0)
            rendering.renderer.draw(entity, camera, 0.0)
            return read_pixels(size)
    finally:
        streaming.unloading = True
        esper.delete_entity(entity, immediate=True)


def read_pixels(size: tuple[int, int]) -> Image.Image:
    """What has been drawn in the bound framebuffer."""
    from pyglet import gl

    pixels = (gl.GLubyte * (size[0] * size[1] * 4))()
    gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
    return Image.frombytes("RGB", size, bytes(pixels), "raw", "RGBX", 0, -1)


@contextmanager
def framebuffer(size: tuple[int, int]) -> Iterator[None]:
    from pyglet import gl

    from systems.rendering.gl import driver
    from systems.rendering.gl.resources import Gpu

    if max(size) > (limit := driver.current_driver().max_picture_side):
        raise GameError(f"this graphics driver draws pictures of at most {limit} pixels a side")
    with Gpu() as gpu:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, gpu.own(gl.glGenFramebuffers, gl.glDeleteFramebuffers))
        for point, kind in (
            (gl.GL_COLOR_ATTACHMENT0, gl.GL_RGBA8),
            (gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT24),
        ):
            buffer = gpu.own(gl.glGenRenderbuffers, gl.glDeleteRenderbuffers)
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, buffer)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, kind, *size)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, point, gl.GL_RENDERBUFFER, buffer)
        yield
