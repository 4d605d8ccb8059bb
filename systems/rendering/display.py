"""The service that tells `RenderSystem` where to draw."""

from dataclasses import dataclass, field

from systems.rendering.graphics import Graphics
from systems.rendering.target import WINDOW_FRAMEBUFFER, RenderTarget


@dataclass(slots=True)
class Display:
    """Where the finished picture goes. Whoever provides this service keeps an OpenGL context current."""

    width: int
    height: int
    """In pixels."""
    brightness: float = 0.5
    """How much can be seen with no light at all, from 0 to 1."""
    offscreen: RenderTarget | None = None
    """A framebuffer of the same size, to draw to in place of the window. Screenshots have one."""
    viewer: int | None = None
    """If set, only this entity's `Camera` is drawn, however many the world has."""
    graphics: Graphics = field(default_factory=Graphics)
    culls_each_quad: bool = False
    """Whether to find out which quads are hidden before drawing them. It pays only with no graphics card."""
    refusal: str | None = None
    """Set by the renderer when the driver has refused some effect, and it has switched them all off."""

    @property
    def target(self) -> RenderTarget:
        return self.offscreen or WindowTarget(self)


@dataclass(slots=True, frozen=True)
class WindowTarget:
    """The window as a render target. Its size follows the display's as the window is resized."""

    display: Display
    framebuffer: int = WINDOW_FRAMEBUFFER

    @property
    def size(self) -> tuple[int, int]:
        return self.display.width, self.display.height
