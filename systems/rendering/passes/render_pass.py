"""What a render pass is, and the loop that runs a list of them.

A pass is one step of drawing a frame. It names the target that it draws to and declares the OpenGL state
that it needs, and the loop sets up both. So a pass can be added or moved without breaking the next one.
"""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from components import Camera
from systems.rendering.culling import VisibleQuads
from systems.rendering.frame import Frame
from systems.rendering.gl.state import PYGLET_STATE, GlState, GlStateCache, unbind_for_pyglet
from systems.rendering.horizon.meshes import VisibleFarLand
from systems.rendering.quad_culling.culler import ShownQuads
from systems.rendering.target import RenderTarget

SLOW_FRAME_SECONDS = 0.15


@dataclass(slots=True, frozen=True)
class DrawContext:
    """What every pass is told about the frame that is being drawn."""

    frame: Frame
    visible: VisibleQuads
    """The terrain that the camera can see."""
    far: VisibleFarLand
    inner_radius: float
    """Blocks from the camera within which no far land is needed."""
    shown: ShownQuads | None
    """Which quads of `visible` and `far` show, or None if they are all to be drawn."""
    sky_exposure: float
    viewer: int
    """The entity that has the camera."""
    camera: Camera
    dt: float
    """Seconds since the last frame."""


class RenderPass(Protocol):
    """One step of drawing a frame."""

    target: RenderTarget
    state: GlState
    can_wait: bool = False
    """Whether the picture is worth showing without it, in a world's first frame."""

    def is_needed(self, context: DrawContext) -> bool:
        """Whether to run in this frame. A pass that is skipped costs no OpenGL call."""
        return True

    def draw(self, context: DrawContext) -> None:
        """Draw, with `target` bound and `state` set. A pass must change neither."""


def for_a_first_frame(passes: Iterable[RenderPass]) -> Iterator[RenderPass]:
    """The passes, less those that can wait, once the frame has proved slow.

    A driver finishes compiling a shader as it is first drawn with. On a first launch, doing so for every pass
    would keep the loading screen up for a second.
    """
    deadline = time.perf_counter() + SLOW_FRAME_SECONDS
    return (each for each in passes if not each.can_wait or time.perf_counter() < deadline)


def run_passes(passes: Iterable[RenderPass], context: DrawContext, output: RenderTarget) -> None:
    """Run some passes in order. Then leave `output` bound, ready for pyglet to draw the interface on."""
    cache = GlStateCache(has_ceiling=context.frame.ceiling is not None)
    for render_pass in passes:
        if render_pass.is_needed(context):
            cache.bind_target(render_pass.target)
            cache.apply(render_pass.state)
            render_pass.draw(context)
    cache.bind_target(output)
    cache.apply(PYGLET_STATE)
    unbind_for_pyglet()
