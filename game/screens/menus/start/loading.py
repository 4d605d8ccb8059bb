"""The loading screen and its progress bar, shown while the numba kernels compile or a world loads."""

from collections.abc import Callable

from components import Phrase
from game.engine.warm_up import WarmUp
from game.screens.ui.canvas import MUTED, Canvas, Rect
from game.screens.ui.frames import Frame, draw_frame, ui_picture
from game.screens.ui.screen import Screen
from game.screens.ui.widgets import draw_bar
from systems.rendering.gl.driver import current_driver

LOGO_SCALE = 2.5
COMPILING_MESSAGE = Phrase("The game is compiling itself for this computer. This happens only once.")
BACKGROUND = (38, 30, 28, 255)
FRAME_SECONDS, SOFTWARE_FRAME_SECONDS = 0.1, 0.3
"""Between two frames of the progress screen. With no graphics card, each takes CPU from the compilers."""


def draw_logo(canvas: Canvas, middle: float, top: float) -> None:
    logo = ui_picture("logo")
    width, height = (side * LOGO_SCALE for side in logo.image.size)
    canvas.picture(logo, Rect(middle - width / 2, top, width, height), 1)


def draw_progress(canvas: Canvas, caption: str, progress: float) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.box(Rect(0, 0, canvas.width, canvas.height), BACKGROUND, -1)
    draw_logo(canvas, x, y - 80)
    panel = Rect(x // 1 - 130, y // 1 + 2, 260, 28)
    draw_frame(canvas, Frame.PANEL, panel)
    draw_bar(canvas, panel.inset(8), progress)
    canvas.text(canvas.fit(caption, canvas.width - 20), x, y + 44, align="center")


def draw_compiling(canvas: Canvas, progress: float) -> None:
    """Show the compiler's progress on a card at the bottom, under a menu that can be used meanwhile."""
    width = min(canvas.measure(COMPILING_MESSAGE) + 16, canvas.width)
    card = Rect((canvas.width - width) // 2, canvas.height - 32, width, 28)
    draw_frame(canvas, Frame.CARD, card)
    canvas.text(canvas.fit(COMPILING_MESSAGE, width - 8), card.middle[0], card.y + 10, MUTED, "center")
    draw_bar(canvas, Rect(card.x + 6, card.bottom - 10, width - 12, 5), progress)


class Starting(Screen):
    """Shows the kernels being loaded or compiled, and then calls `proceed`."""

    caption = Phrase("Starting")
    has_background = True

    def __init__(self, warm_up: WarmUp, proceed: Callable[[], None]) -> None:
        self._warm_up = warm_up
        self._proceed = proceed

    def draw_background(self, dt: float, on_top: bool) -> None:
        # Waiting here leaves the CPU to the compilers, and ends as soon as they have finished.
        if self._warm_up.wait(SOFTWARE_FRAME_SECONDS if current_driver().is_software else FRAME_SECONDS):
            self._proceed()

    def draw(self, canvas: Canvas, dt: float) -> None:
        draw_progress(canvas, self._warm_up.title, self._warm_up.progress)
        if self._warm_up.compiling:
            canvas.text(COMPILING_MESSAGE, canvas.width / 2, canvas.height / 2 + 60, MUTED, "center")
