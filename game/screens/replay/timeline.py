"""A replay's timeline: a bar to click or drag, with a mark for each message, command and death."""

from collections.abc import Sequence

from components import Phrase
from components.rules import TICKS_PER_SECOND
from game.replays.changes import Mark
from game.screens.ui.canvas import ALERT, CREAM, GOLD, MUTED, SHADOW, Canvas, Color, Rect
from game.screens.ui.frames import Frame, draw_frame
from game.screens.ui.toolbar import BACKING, DEPTH
from game.screens.ui.widgets import FILL_COLOR, TRACK_COLOR

HEIGHT, PADDING = 19, 7
TRACK_HEIGHT, MARK_HEIGHT = 3, 4
SNAP_UNITS = 3
"""The pointer is on a mark if it is this near."""
MAX_TIP_WIDTH = 260
DIVERGED: Color = (196, 74, 58, 255)
MARK_COLORS: dict[str, Color] = {"chat": CREAM, "command": (116, 176, 255, 255), "death": ALERT}
MARK_TEXTS = {
    "death": Phrase("{text} died"),
    "join": Phrase("{text} joined"),
    "leave": Phrase("{text} left"),
}


def clock_time(ticks: int) -> str:
    """Minutes, seconds and tenths, as in 1:05.3."""
    minutes, tenths = divmod(ticks * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class Timeline:
    def __init__(self, marks: Sequence[Mark]) -> None:
        self.rect = Rect(0, 0, 0, 0)
        self._marks = marks
        self._track = Rect(0, 0, 1, 0)
        self._length = 1

    def tick_at(self, x: float) -> int:
        share = (x - self._track.x) / self._track.width
        return round(min(max(share, 0), 1) * self._length)

    def mark_at(self, x: float) -> Mark | None:
        nearest = min(self._marks, key=lambda mark: abs(self._x_of(mark.tick) - x), default=None)
        return nearest if nearest and abs(self._x_of(nearest.tick) - x) <= SNAP_UNITS else None

    def draw(self, canvas: Canvas, rect: Rect, tick: int, length: int, diverged_at: int | None) -> None:
        """The bar is red from where the replay stopped matching its recording."""
        self.rect = rect
        self._length = max(length, 1)
        canvas.box(rect.inset(1), BACKING, DEPTH)
        draw_frame(canvas, Frame.CARD, rect, DEPTH)
        y = rect.middle[1]
        time_width = canvas.measure(clock_time(length).replace("1", "0")) + 2 * PADDING
        canvas.text(clock_time(tick), rect.x + PADDING, y, GOLD, depth=DEPTH + 1)
        canvas.text(clock_time(length), rect.right - PADDING, y, MUTED, "right", depth=DEPTH + 1)
        self._track = track = Rect(
            rect.x + time_width, y // 1, max(rect.width - 2 * time_width, 1), TRACK_HEIGHT
        )
        canvas.box(track, TRACK_COLOR, DEPTH + 1)
        canvas.box(track._replace(width=self._x_of(tick) - track.x), FILL_COLOR, DEPTH + 1)
        if diverged_at is not None:
            left = self._x_of(diverged_at)
            canvas.box(Rect(left, track.y, track.right - left, TRACK_HEIGHT), DIVERGED, DEPTH + 1)
        canvas.cached_part("marks", (track, self._length, self), lambda: self._draw_marks(canvas))
        handle = Rect(self._x_of(tick) - 1.5, track.y - 3, 3, TRACK_HEIGHT + 6)
        canvas.box(handle.inset(-1), SHADOW, DEPTH + 2)
        canvas.box(handle, GOLD, DEPTH + 3)

    def draw_tip(self, canvas: Canvas, x: float) -> None:
        """Show the time under the pointer, and what happened then if it is on a mark."""
        words = clock_time(self.tick_at(x))
        if mark := self.mark_at(x):
            text = MARK_TEXTS[mark.kind].given(text=mark.text) if mark.kind in MARK_TEXTS else mark.text
            words = f"{clock_time(mark.tick)}  {canvas.translate(text)}"
        words = canvas.fit(words, min(MAX_TIP_WIDTH, canvas.width - 2 * PADDING))
        width = canvas.measure(words) + 10
        card = Rect(min(max(x - width // 2, 0), canvas.width - width), self.rect.y - 18, width, 17)
        canvas.box(card.inset(1), BACKING, DEPTH + 4)
        draw_frame(canvas, Frame.CARD, card, DEPTH + 4)
        canvas.text(
            words,
            *card.middle,
            MARK_COLORS.get(mark.kind, GOLD) if mark else MUTED,
            "center",
            depth=DEPTH + 4,
        )

    def _x_of(self, tick: int) -> float:
        return self._track.x + self._track.width * tick / self._length

    def _draw_marks(self, canvas: Canvas) -> None:
        """Of several in one place only one is drawn, and a death before any other."""
        deaths_last = sorted(self._marks, key=lambda mark: mark.kind == "death")
        for x, mark in {round(self._x_of(mark.tick)): mark for mark in deaths_last}.items():
            pin = Rect(x - 1, self._track.y - MARK_HEIGHT - 1, 2, MARK_HEIGHT)
            canvas.box(pin, MARK_COLORS.get(mark.kind, GOLD), DEPTH + 1)
