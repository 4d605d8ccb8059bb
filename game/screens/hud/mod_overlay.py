"""The labels and HUD elements that mods show."""

from collections import defaultdict

from pyglm import glm

from components.overlay import HudElement, Label
from game.screens.ui.canvas import PANEL, Canvas, Rect
from systems.rendering.frame import Frame

MAX_LABELS, MAX_IN_A_CORNER = 32, 12
MARGIN, ROW, BAR_WIDTH = 6.0, 16.0, 110.0


def draw_overlay(canvas: Canvas, shown: list[object], frame: Frame) -> None:
    labels = [thing for thing in shown if isinstance(thing, Label)]
    for label in sorted(labels, key=lambda label: glm.distance(label.at, frame.eye))[:MAX_LABELS]:
        clip = frame.view_projection * glm.vec4(glm.vec3(label.at - frame.eye), 1)
        if 0 < clip.w < frame.sight and max(abs(clip.x), abs(clip.y)) < clip.w:
            x, y = (1 + clip.x / clip.w) * canvas.width / 2, (1 - clip.y / clip.w) * canvas.height / 2
            canvas.text(label.text, x, y, (*label.color, 255), "center")

    corners = defaultdict(list)
    for thing in shown:
        if isinstance(thing, HudElement):
            corners[thing.corner].append(thing)
    for corner, elements in corners.items():
        for row, element in enumerate(elements[:MAX_IN_A_CORNER]):
            text = canvas.fit(element.text, canvas.width / 2)
            width = max(canvas.measure(text) + 10, 0 if element.bar is None else BAR_WIDTH)
            x = MARGIN if corner.endswith("left") else canvas.width - MARGIN - width
            y = MARGIN + row * ROW if corner.startswith("top") else canvas.height - MARGIN - (row + 1) * ROW
            rect = Rect(x, y, width, ROW - 2)
            canvas.box(rect, PANEL)
            if element.bar is not None:
                canvas.box(rect.inset(1)._replace(width=(width - 2) * element.bar), (*element.color, 150), 1)
            canvas.text(
                text,
                x + 5,
                rect.middle[1],
                (*element.color, 255) if element.bar is None else (255,) * 4,
                depth=1,
            )
