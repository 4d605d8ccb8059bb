"""Looking on from another window while a script runs."""

from collections.abc import Callable

from game.screens.ui.canvas import MUTED, PANEL, Canvas, Rect
from game.screens.ui.screen import Screen, Stack


class Watching(Screen):
    """Frees the mouse, and covers nothing. Any press goes back to playing."""

    caption = "Watching"
    keeps_world_running = True

    def __init__(self, stack: Stack, port: int, draw_hud: Callable[[Canvas, float], None]) -> None:
        self._stack, self._draw_hud = stack, draw_hud
        self._note = f"Scripts are running on port {port}. Click to play."

    def draw(self, canvas: Canvas, dt: float) -> None:
        self._draw_hud(canvas, dt)
        width = canvas.measure(self._note, 7.5) + 12
        canvas.box(Rect(canvas.width - width - 6, 6, width, 15), PANEL)
        canvas.text(self._note, canvas.width - 12, 13.5, MUTED, "right", 7.5)

    def press(self, key: str, shift: bool) -> None:
        # Alt and Tab are how the player leaves again.
        if key not in ("lalt", "ralt", "tab"):
            self._stack.pop()
