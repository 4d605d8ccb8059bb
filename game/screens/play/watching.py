"""What shows in place of the pause menu when the window loses the focus while scripts are accepted."""

from collections.abc import Callable

from game.screens.shell import Shell
from game.screens.ui.canvas import MUTED, PANEL, Canvas, Rect
from game.screens.ui.screen import Screen


class Watching(Screen):
    """Frees the mouse, but keeps the world running and in view. Any press goes back to playing."""

    caption = "Watching"
    keeps_world_running = True

    def __init__(self, shell: Shell, port: int, draw_hud: Callable[[Canvas, float], None]) -> None:
        self._stack = shell.stack
        self._labels = shell.labels
        self._draw_hud = draw_hud
        self._port = port

    def draw(self, canvas: Canvas, dt: float) -> None:
        self._draw_hud(canvas, dt)
        way_back = "Come back and press a button" if self._labels.on_gamepad else "Click"
        note = f"Scripts are running on port {self._port}. {way_back} to play."
        width = canvas.measure(note, 7.5) + 12
        canvas.box(Rect(canvas.width - width - 6, 6, width, 15), PANEL)
        canvas.text(note, canvas.width - 12, 13.5, MUTED, "right", 7.5)

    def press(self, key: str, shift: bool) -> None:
        # Alt and Tab are how the player leaves again.
        if key not in ("lalt", "ralt", "tab"):
            self._stack.pop()

    def press_button(self, button: str) -> None:
        self._stack.pop()

    def navigate(self, direction: str) -> None:
        self._stack.pop()
