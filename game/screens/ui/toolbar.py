"""A row of buttons along the bottom of the window, each marked with its key."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.screens.gamepad.labels import Labels
from game.screens.ui.canvas import CREAM, GOLD, Canvas, Color, Rect
from game.screens.ui.frames import Frame, draw_frame
from game.screens.ui.widgets import draw_widget_background

DEPTH = 12
BUTTON_HEIGHT, PADDING, GAP, TEXT_MARGIN = 18, 3, 2, 5
HEIGHT = BUTTON_HEIGHT + 2 * PADDING
WINDOW_MARGIN = 3
STATUS_STEP = 24
"""The room for the status grows by this much at a time, so that a counter does not shake the buttons."""
MIN_CAP_WIDTH = 9
KEY_CAP: Color = (36, 24, 20, 170)
BACKING: Color = (24, 17, 16, 215)


class Tool(NamedTuple):
    """Something that a screen can do, with the key and the gamepad's button that do it."""

    label: str
    key: str
    button: str
    action: Callable[[], object]
    is_on: bool = False


class Toolbar:
    """Draws the tools that it is given on each frame, and passes a click to one of them."""

    def __init__(self, play_click: Callable[[], None]) -> None:
        self._play_click = play_click
        self._drawn: list[tuple[Rect, Tool]] = []

    def draw(
        self,
        canvas: Canvas,
        tools: Sequence[Tool],
        labels: Labels,
        pointer: tuple[float, float],
        status: str = "",
    ) -> Rect:
        """Draw them in the middle, with a `status` at their right. Returns the room that they take.

        In a narrow window the keys are left out, and then the labels are cut short.
        """
        status_width = -(-canvas.measure(status) // STATUS_STEP) * STATUS_STEP + 2 * TEXT_MARGIN * bool(
            status
        )
        room = canvas.width - 2 * (WINDOW_MARGIN + PADDING) - status_width - GAP * len(tools)
        keys = [labels.of_key(tool.key) for tool in tools]
        widths = [canvas.measure(tool.label) + 2 * TEXT_MARGIN for tool in tools]
        with_keys = [width + _cap_width(canvas, key) for width, key in zip(widths, keys, strict=True)]
        if sum(with_keys) <= room:
            widths = with_keys
        else:
            keys = [""] * len(tools)
            share = min(room / max(sum(widths), 1), 1)
            widths = [width * share // 1 for width in widths]
        width = sum(widths) + GAP * (len(tools) - 1) + status_width + 2 * PADDING
        bar = Rect((canvas.width - width) // 2, canvas.height - HEIGHT - WINDOW_MARGIN, width, HEIGHT)
        canvas.box(bar.inset(1), BACKING, DEPTH)
        draw_frame(canvas, Frame.CARD, bar, DEPTH)
        canvas.text(status, bar.right - PADDING - status_width + TEXT_MARGIN, bar.middle[1], depth=DEPTH + 3)
        self._drawn = []
        left = bar.x + PADDING
        for tool, key, width in zip(tools, keys, widths, strict=True):
            rect = Rect(left, bar.y + PADDING, width, BUTTON_HEIGHT)
            _draw_tool(canvas, rect, tool, key, rect.contains(*pointer))
            self._drawn.append((rect, tool))
            left += width + GAP
        return bar

    def click(self, x: float, y: float) -> bool:
        """Use the tool at a point. Returns whether there is one."""
        for rect, tool in self._drawn:
            if rect.contains(x, y):
                self._play_click()
                tool.action()
                return True
        return False


def _cap_width(canvas: Canvas, key: str) -> float:
    return max(canvas.measure(key) + 4, MIN_CAP_WIDTH) if key else 0


def _draw_tool(canvas: Canvas, rect: Rect, tool: Tool, key: str, is_pointed_at: bool) -> None:
    frame = Frame.MAIN_BUTTON if tool.is_on else Frame.BUTTON
    draw_widget_background(canvas, rect, frame, is_pointed_at, DEPTH + 1)
    x, y = rect.middle
    if key:
        canvas.text(tool.label, rect.x + TEXT_MARGIN, y - 1, CREAM, depth=DEPTH + 3)
        width = _cap_width(canvas, key)
        cap = Rect(rect.right - width - 3, rect.y + 3, width, rect.height - 7)
        canvas.box(cap, KEY_CAP, DEPTH + 3)
        canvas.text(key, cap.middle[0] + 0.5, y - 1, GOLD, "center", depth=DEPTH + 3)
    else:
        canvas.text(canvas.fit(tool.label, rect.width - 4), x, y - 1, CREAM, "center", depth=DEPTH + 3)
