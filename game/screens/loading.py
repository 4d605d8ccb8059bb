"""The progress screen, which the first launch compiles behind."""

import time
from collections.abc import Callable
from functools import cache

from game.screens.ui.canvas import MUTED, Canvas, Picture, Rect
from game.screens.ui.screen import Screen
from game.warm_up import WarmUp
from systems.rendering.pictures import TEXTURES, read_picture

LOGO_SCALE = 2.5
SLOW_START = 2.0
"""Seconds after which the wait must be a compile, and is explained."""


@cache
def logo() -> Picture:
    return Picture(read_picture(TEXTURES / "ui" / "logo.png"))


def draw_logo(canvas: Canvas, middle: float, top: float) -> None:
    width, height = (side * LOGO_SCALE for side in logo().image.size)
    canvas.picture(logo(), Rect(middle - width / 2, top, width, height), 1)


def draw_progress(canvas: Canvas, doing: str, done: float) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.box(Rect(0, 0, canvas.width, canvas.height), (38, 30, 28, 255))
    draw_logo(canvas, x, y - 80)
    bar = Rect(x - 120, y + 6, 240, 10)
    canvas.box(bar.inset(-2), (18, 13, 12, 255), 1)
    canvas.box(bar._replace(width=bar.width * done), (122, 176, 72, 255), 2)
    canvas.text(canvas.fit(doing, canvas.width - 20), x, y + 34, align="center")


class Starting(Screen):
    """Shows the kernels being loaded or compiled, and then calls `proceed`."""

    caption = "Starting"
    has_scenery = True

    def __init__(self, warm_up: WarmUp, proceed: Callable[[], None]) -> None:
        self._warm_up, self._proceed = warm_up, proceed
        self._began = time.monotonic()
        self._shown = 0.0

    def draw_scenery(self, dt: float, on_top: bool) -> None:
        # Waiting here leaves the GIL to the compiler, and ends the moment that it is done.
        if self._warm_up.wait(0.1):
            self._proceed()

    def draw(self, canvas: Canvas, dt: float) -> None:
        # The bar creeps towards the end of the current step, so that it is never still.
        self._shown += (self._warm_up.progress - self._shown) * min(dt * 0.7, 1.0)
        draw_progress(canvas, self._warm_up.title, self._shown)
        if time.monotonic() - self._began > SLOW_START:
            note = "The game is compiling itself for this computer. This happens only once."
            canvas.text(note, canvas.width / 2, canvas.height / 2 + 52, MUTED, "center", size=8)
