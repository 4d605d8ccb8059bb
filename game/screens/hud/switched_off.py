"""The card that names the systems which the inspector has switched off, for as long as any is."""

from components import Phrase
from game.scheduling.schedule import Schedule
from game.screens.hud.layout import HudLayout
from game.screens.ui.canvas import ALERT, Canvas, Rect
from game.screens.ui.frames import Frame, draw_frame

HEIGHT, MAX_WIDTH, PADDING = 17, 200, 6
MAX_NAMED = 2
DEPTH = 4


def draw_switched_off(canvas: Canvas, schedule: Schedule, layout: HudLayout) -> None:
    """Draw it at the top left, or under whatever is there."""
    if not (places := [place for place in schedule.switched_off if place in schedule.systems]):
        return
    names = sorted(place.__name__.removesuffix("System") for place in places)
    words = Phrase("Switched off: {names}", names=", ".join(names))
    if len(names) > MAX_NAMED:
        words = Phrase("Switched off: {count} systems", count=len(names))
    text = canvas.fit(words, MAX_WIDTH - 2 * PADDING)
    width = canvas.measure(text) + 2 * PADDING
    card = layout.place("top-left", width, HEIGHT) or Rect(PADDING, PADDING, width, HEIGHT)
    canvas.box(card.inset(1), (90, 24, 18, 230), DEPTH)
    draw_frame(canvas, Frame.CARD, card, DEPTH)
    canvas.text(text, *card.middle, ALERT, "center", depth=DEPTH)
