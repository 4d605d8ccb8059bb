"""The loading screen and its progress bar, shown while the numba kernels compile or a world loads."""

from collections.abc import Callable
from functools import cache

from game.engine.warm_up import WarmUp
from game.screens.ui.canvas import MUTED, PANEL, Canvas, Picture, Rect
from game.screens.ui.screen import Screen
from systems.rendering.images import TEXTURES, read_image

LOGO_SCALE = 2.5
COMPILING_MESSAGE = "The game is compiling itself for this computer. This happens only once."
TRACK_COLOR, FILL_COLOR = (18, 13, 12, 255), (122, 176, 72, 255)


@cache
def logo() -> Picture:
    return Picture(read_image(TEXTURES / "ui" / "logo.png"))


def draw_logo(canvas: Canvas, middle: float, top: float) -> None:
    width, height = (side * LOGO_SCALE for side in logo().image.size)
    canvas.picture(logo(), Rect(middle - width / 2, top, width, height), 1)


def draw_progress(canvas: Canvas, caption: str, progress: float) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.box(Rect(0, 0, canvas.width, canvas.height), (38, 30, 28, 255))
    draw_logo(canvas, x, y - 80)
    bar = Rect(x - 120, y + 6, 240, 10)
    canvas.box(bar.inset(-2), TRACK_COLOR, 1)
    canvas.box(bar._replace(width=bar.width * progress), FILL_COLOR, 2)
    canvas.text(canvas.fit(caption, canvas.width - 20), x, y + 34, align="center")


def draw_compiling(canvas: Canvas, progress: float) -> None:
    """Show the compiler's progress in a strip along the bottom, under a menu that can be used meanwhile."""
    strip = Rect(0, canvas.height - 22, canvas.width, 22)
    canvas.box(strip, PANEL)
    canvas.box(strip._replace(width=strip.width * progress, height=2), FILL_COLOR, 1)
    canvas.text(COMPILING_MESSAGE, strip.middle[0], strip.middle[1] + 1, MUTED, "center", size=8, depth=1)


class Starting(Screen):
    """Shows the kernels being loaded or compiled, and then calls `proceed`."""

    caption = "Starting"
    has_background = True

    def __init__(self, warm_up: WarmUp, proceed: Callable[[], None]) -> None:
        self._warm_up = warm_up
        self._proceed = proceed

    def draw_background(self, dt: float, on_top: bool) -> None:
        # Waiting here leaves the CPU to the compilers, and ends as soon as they have finished.
        if self._warm_up.wait(0.1):
            self._proceed()

    def draw(self, canvas: Canvas, dt: float) -> None:
        draw_progress(canvas, self._warm_up.title, self._warm_up.progress)
        if self._warm_up.compiling:
            canvas.text(COMPILING_MESSAGE, canvas.width / 2, canvas.height / 2 + 52, MUTED, "center", size=8)
