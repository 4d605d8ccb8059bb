"""Lines of text that show for a while, over any screen."""

from dataclasses import dataclass

from game.screens.ui.canvas import ALERT, CREAM, LINE, PANEL, Canvas, Rect

SECONDS, WARNING_SECONDS = 4.0, 12.0
MOST, MAX_WAITING, MAX_TEXT = 4, 64, 400
DEPTH = 20


@dataclass(slots=True)
class _Shown:
    text: str
    warning: bool
    seconds_left: float


class Notices:
    """A queue of messages, of which the oldest few are on screen."""

    def __init__(self) -> None:
        self._queue: list[_Shown] = []

    @property
    def showing(self) -> bool:
        return bool(self._queue)

    def show(self, text: str, warning: bool = False) -> None:
        if all(shown.text != text for shown in self._queue):
            self._queue.append(_Shown(text[:MAX_TEXT], warning, WARNING_SECONDS if warning else SECONDS))
        # A mod that talks on every tick must not bury a warning, or fall ever further behind.
        for stale in [shown for shown in self._queue if not shown.warning][:-MOST]:
            self._queue.remove(stale)
        del self._queue[MAX_WAITING:]

    def draw(self, canvas: Canvas, dt: float, over_a_menu: bool) -> None:
        """Over a menu they take turns, so as not to cover its buttons."""
        top = 6.0
        for shown in self._queue[: 1 if over_a_menu else MOST]:
            shown.seconds_left -= dt
            lines = canvas.wrap(shown.text, min(canvas.width - 30, 420))
            width = max(map(canvas.measure, lines)) + 14
            canvas.box(
                Rect((canvas.width - width) / 2, top, width, len(lines) * LINE + 6), (*PANEL[:3], 240), DEPTH
            )
            for number, line in enumerate(lines):
                y = top + 3 + (number + 0.5) * LINE
                canvas.text(
                    line, canvas.width / 2, y, ALERT if shown.warning else CREAM, "center", depth=DEPTH
                )
            top += len(lines) * LINE + 9
        self._queue = [shown for shown in self._queue if shown.seconds_left > 0]
