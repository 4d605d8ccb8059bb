"""A screen of widgets in rows, worked by mouse, keyboard or gamepad."""

import time
from collections.abc import Callable, Mapping, Sequence

from game.screens.gamepad.icons import RIGHT_STICK_TILT
from game.screens.ui.canvas import GOLD, MUTED, PANEL, Canvas, Rect
from game.screens.ui.screen import Prompts, Screen, ScreenStack
from game.screens.ui.widgets import Button, Slider, Text, TextField, Widget
from game.settings.buttons import Pad

Row = Sequence[Widget]
DOUBLE_CLICK = 0.5
GAP, PADDING, HEADING = 4.0, 12.0, 26.0


class Menu(Screen):
    """A panel in the middle of the window. `rows` scroll if they do not fit, and `footer` stays."""

    width = 300.0
    back_prompt: str | None = "Back"
    """What the legend calls going back, or None if there is no way back."""

    def __init__(
        self, stack: ScreenStack, caption: str, rows: Sequence[Row] = (), footer: Sequence[Row] = ()
    ) -> None:
        self.stack, self.caption = stack, caption
        self.rows, self.footer = list(rows), list(footer)
        self._focus: Widget | None = None
        self._shown: list[Widget] = []
        self._first_row = 0
        self.deaf_until = 0.0
        """Clicks before this time are ignored."""
        self._follow_focus = True
        self._pointer = (-1.0, -1.0)
        self._held: Widget | None = None
        self._overflows = False
        self.typing_in: TextField | None = None
        """The field that the on-screen keyboard was opened for."""

    @property
    def focus(self) -> Widget | None:
        """The widget that the keyboard works. At first, and when it has gone, the first one."""
        stops = self._stops()
        return self._focus if self._focus in stops else next(iter(stops), None)

    @focus.setter
    def focus(self, widget: Widget | None) -> None:
        self._focus = widget

    @property
    def typing(self) -> bool:
        return self.typing_in is not None and self.typing_in is self.focus

    @property
    def takes_text(self) -> bool:
        return isinstance(self.focus, TextField)

    def back(self) -> None:
        """Escape was pressed, or a gamepad's B."""
        self.stack.pop()

    def heading_height(self) -> float:
        return HEADING

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        canvas.box(panel, PANEL)
        canvas.text(self.caption, panel.middle[0], panel.y + PADDING + 7, GOLD, "center", size=14)

    def draw(self, canvas: Canvas, dt: float) -> None:
        width = min(self.width, canvas.width - 2 * PADDING - 8)
        left, frame = (canvas.width - width) / 2, 2 * PADDING + self.heading_height() - GAP
        heights = [_spread(canvas, row, left, width) + GAP for row in self.rows]
        footer = [_spread(canvas, row, left, width) + GAP for row in self.footer]
        room = min(canvas.height - 8 - frame - sum(footer), sum(heights))
        visible = self._visible_rows(heights, room)

        top = (canvas.height - frame - room - sum(footer)) / 2
        self.draw_heading(canvas, Rect(left - PADDING, top, width + 2 * PADDING, frame + room + sum(footer)))
        top += PADDING + self.heading_height()
        self._overflows = len(visible) < len(heights)
        if self._overflows:
            share = (room - GAP) / len(heights)
            canvas.box(Rect(left + width + 4, top + visible.start * share, 3, len(visible) * share), MUTED, 1)
        if not self._follow_focus and any(
            self.focus in row for row in self.rows[: visible.start] + self.rows[visible.stop :]
        ):
            self.focus = next((w for index in visible for w in self.rows[index] if w.takes_focus), self.focus)
        self._shown = []
        self._draw_rows(canvas, [(self.rows[index], heights[index]) for index in visible], top)
        self._draw_rows(canvas, list(zip(self.footer, footer, strict=True)), top + room)

    def press(self, key: str, shift: bool) -> None:
        if key == "mouse_left":
            self._held = self._pointed_at() if time.monotonic() >= self.deaf_until else None
            self.focus = self._held or self.focus
            self.point(*self._pointer)
        elif key == "escape":
            self.back()
        elif key == "tab":
            self._step_focus(-1 if shift else 1)
        elif key in ("enter", "num_enter") and isinstance(self.focus, TextField):
            self.focus.submit()
        elif key in ("enter", "num_enter", "space") and self.focus:
            self._activate(self.focus)

    def release(self, key: str) -> None:
        if key == "mouse_left":
            held, self._held = self._held, None
            if held and held is self._pointed_at():
                self._activate(held)

    def type(self, text: str) -> None:
        if self.focus:
            self.focus.type(text)

    def edit(self, motion: str) -> None:
        if self.focus and not self.focus.edit(motion):
            self._move_focus(motion)

    def navigate(self, direction: str) -> None:
        self.typing_in = None
        # A field's caret is moved from the on-screen keyboard, so here the focus passes through it.
        if isinstance(self.focus, TextField):
            self._move_focus(direction)
        else:
            self.edit(direction)

    def press_button(self, button: str) -> None:
        focus = self.focus
        if button == Pad.A and isinstance(focus, TextField):
            self.typing_in, self._follow_focus = focus, True
        elif button == Pad.A and focus:
            self._activate(focus)
        elif button == Pad.B:
            self.back()
        elif button == Pad.START and (main := self._main_button()):
            self._activate(main)
        elif button in (Pad.LEFT_SHOULDER, Pad.RIGHT_SHOULDER):
            self._step_focus(1 if button == Pad.RIGHT_SHOULDER else -1)

    def finish_typing(self, accepted: bool) -> None:
        self.typing_in = None
        if accepted:
            self._step_focus(1)

    def prompts(self) -> Prompts:
        if self.typing:
            return {}
        focus, prompts = self.focus, Prompts()
        if isinstance(focus, Slider):
            prompts["Adjust"] = [Pad.DPAD_LEFT, Pad.DPAD_RIGHT]
            prompts["Previous, next"] = [Pad.LEFT_SHOULDER, Pad.RIGHT_SHOULDER]
        else:
            prompts["Type" if isinstance(focus, TextField) else "Select"] = [Pad.A]
        if self._overflows:
            prompts["Scroll"] = [RIGHT_STICK_TILT]
        if main := self._main_button():
            prompts[main.label] = [Pad.START]
        if self.back_prompt:
            prompts[self.back_prompt] = [*prompts.get(self.back_prompt, ()), Pad.B]
        return prompts

    def point(self, x: float, y: float) -> None:
        self._pointer = x, y
        if self._held:
            self._held.drag(x)
        elif not isinstance(self.focus, TextField):
            self.focus = self._pointed_at() or self.focus

    def scroll(self, steps: int) -> None:
        self._first_row, self._follow_focus = self._first_row + steps, False

    def _main_button(self) -> Button | None:
        """The green button of the footer, which Start presses."""
        buttons = (widget for row in self.footer for widget in row if isinstance(widget, Button))
        return next((button for button in buttons if button.main), None)

    def _move_focus(self, motion: str) -> None:
        if motion in ("left", "right"):
            self._step_focus(1 if motion == "right" else -1)
        elif motion in ("up", "down") and self.focus:
            rows = [stops for row in self.rows + self.footer if (stops := [w for w in row if w.takes_focus])]
            if (index := next((i for i, row in enumerate(rows) if self.focus in row), None)) is not None:
                row = rows[(index + (1 if motion == "down" else -1)) % len(rows)]
                self.focus, self._follow_focus = row[min(rows[index].index(self.focus), len(row) - 1)], True

    def _activate(self, widget: Widget) -> None:
        if not isinstance(widget, TextField):
            self.stack.click()
        widget.activate()

    def _stops(self) -> list[Widget]:
        return [widget for row in self.rows + self.footer for widget in row if widget.takes_focus]

    def _step_focus(self, step: int) -> None:
        stops = self._stops()
        if self.focus in stops:
            self.focus, self._follow_focus = stops[(stops.index(self.focus) + step) % len(stops)], True

    def _pointed_at(self) -> Widget | None:
        return next((w for w in self._shown if w.takes_focus and w.rect.contains(*self._pointer)), None)

    def _visible_rows(self, heights: list[float], room: float) -> range:
        def first_to_show(last: int) -> int:
            return next(
                (first for first in range(last) if sum(heights[first : last + 1]) <= room + 0.01), last
            )

        first, focus = self._first_row, self.focus
        if self._follow_focus:
            for index, row in enumerate(self.rows):
                if focus in row:
                    first = max(min(first, index), first_to_show(index))
        self._first_row = first = max(min(first, first_to_show(len(heights) - 1)), 0)
        fitting = sum(sum(heights[first : last + 1]) <= room + 0.01 for last in range(first, len(heights)))
        return range(first, first + fitting)

    def _draw_rows(self, canvas: Canvas, rows: list[tuple[Row, float]], top: float) -> None:
        focus = self.focus
        for row, height in rows:
            for widget in row:
                widget.rect = widget.rect._replace(y=top, height=height - GAP)
                widget.draw(canvas, widget is focus)
            self._shown += row
            top += height


def _spread(canvas: Canvas, row: Row, left: float, width: float) -> float:
    """Share out a row's width, and give its height."""
    unit = (width - GAP * (len(row) - 1)) / sum(widget.weight for widget in row)
    for widget in row:
        widget.rect = Rect(left, widget.rect.y, unit * widget.weight, widget.rect.height)
        left += unit * widget.weight + GAP
    return max(widget.height(canvas) for widget in row)


def ask(
    stack: ScreenStack, caption: str, question: str, answers: Mapping[str, Callable[[], object] | None]
) -> None:
    """Show a question. Any answer closes it; the first has the focus, so it should be the harmless one."""

    def answer(action: Callable[[], object] | None) -> Callable[[], None]:
        def choose() -> None:
            stack.pop()
            if action:
                action()

        return choose

    buttons = [Button(words, answer(action)) for words, action in answers.items()]
    menu = Menu(stack, caption, [[Text(question)]], [buttons])
    # The second half of a double click must not answer the question that the first half asked.
    menu.width, menu.deaf_until = 360, time.monotonic() + DOUBLE_CLICK
    stack.push(menu)
