"""The 2D things that mods show: labels over points in the world, and HUD elements in the screen's corners."""

from collections import defaultdict

from pyglm import glm

from components.overlay import HudElement, Label
from game.screens.ui.canvas import PANEL, Canvas, Rect
from systems.rendering.frame import Frame

MAX_LABELS = 32
MAX_ELEMENTS_PER_CORNER = 12
# These are in the canvas's units.
MARGIN = 6.0
ROW_HEIGHT = 16.0
MIN_BAR_WIDTH = 110.0
TEXT_PADDING = 5
BAR_ALPHA = 150
WHITE = (255, 255, 255, 255)


def draw_overlay(canvas: Canvas, shown: list[object], frame: Frame) -> None:
    """Draw each `Label` and `HudElement` in `shown`. `frame` is the view that the world was drawn with."""
    labels = [thing for thing in shown if isinstance(thing, Label)]
    labels.sort(key=lambda label: glm.distance(label.at, frame.eye))
    for label in labels[:MAX_LABELS]:
        _draw_label(canvas, label, frame)

    by_corner = defaultdict(list)
    for thing in shown:
        if isinstance(thing, HudElement):
            by_corner[thing.corner].append(thing)
    for elements in by_corner.values():
        for row, element in enumerate(elements[:MAX_ELEMENTS_PER_CORNER]):
            _draw_element(canvas, element, row)


def _draw_label(canvas: Canvas, label: Label, frame: Frame) -> None:
    """Project the label's point onto the screen, as a vertex shader would, and write its text there."""
    clip = frame.view_projection * glm.vec4(glm.vec3(label.at - frame.eye), 1)
    # In perspective, w is the distance in front of the camera.
    if 0 < clip.w < frame.fog_end and max(abs(clip.x), abs(clip.y)) < clip.w:
        x = (1 + clip.x / clip.w) * canvas.width / 2
        y = (1 - clip.y / clip.w) * canvas.height / 2
        canvas.text(label.text, x, y, (*label.color, 255), "center")


def _draw_element(canvas: Canvas, element: HudElement, row: int) -> None:
    """A line of text on a panel, over a progress bar if it has one. Rows count away from the corner."""
    text = canvas.fit(element.text, canvas.width / 2)
    width = canvas.measure(text) + 2 * TEXT_PADDING
    if element.bar is not None:
        width = max(width, MIN_BAR_WIDTH)
    x = MARGIN if element.corner.endswith("left") else canvas.width - MARGIN - width
    if element.corner.startswith("top"):
        y = MARGIN + row * ROW_HEIGHT
    else:
        y = canvas.height - MARGIN - (row + 1) * ROW_HEIGHT
    panel = Rect(x, y, width, ROW_HEIGHT - 2)
    canvas.box(panel, PANEL)

    text_color = (*element.color, 255)
    if element.bar is not None:
        filled = panel.inset(1)._replace(width=(width - 2) * element.bar)
        canvas.box(filled, (*element.color, BAR_ALPHA), 1)
        text_color = WHITE
    canvas.text(text, x + TEXT_PADDING, panel.middle[1], text_color, depth=1)
