"""The widgets that a menu is made of: text, buttons, sliders and text fields.

A widget reads the value that it shows on every frame, so nothing has to tell it that the value has changed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from game.screens.ui.canvas import CREAM, GOLD, LINE_HEIGHT, MUTED, SHADOW, Align, Canvas, Color, Rect

TextSource = str | Callable[[], str]
"""Fixed text, or a function that gives the text for this frame."""
BUTTON_COLOR: Color = (112, 78, 50, 245)
MAIN_BUTTON_COLOR: Color = (84, 134, 56, 250)
FIELD_COLOR: Color = (20, 15, 13, 235)
SLIDER_FILL_COLOR: Color = (70, 104, 48, 255)
SLIDER_HANDLE_COLOR: Color = (150, 196, 98, 255)
HEIGHT = 20.0
HANDLE_WIDTH = 4
TEXT_DEPTH = 4
"""A widget's background takes the depths from 1 to 3."""
TYPED_INVISIBLES = "\u200c\u200d\u3000"
"""The zero-width non-joiner and joiner, and the ideographic space. They are not printable, but are typed."""
OFF_ON = ((False, "Off"), (True, "On"))


def _text_of(source: TextSource) -> str:
    return source if isinstance(source, str) else source()


def _lighter(color: Color, by: int) -> Color:
    red, green, blue = (min(max(channel + by, 0), 255) for channel in color[:3])
    return red, green, blue, color[3]


def draw_widget_background(
    canvas: Canvas, rect: Rect, color: Color, focused: bool, raised: bool = True
) -> None:
    """The background of a widget: a rim, a face, and a bevel if it can be pressed."""
    face = rect.inset(1)
    if focused:
        canvas.box(rect.inset(-1), GOLD, 1)
        canvas.box(face, _lighter(color, 16), 2)
    else:
        canvas.box(rect, SHADOW, 1)
        canvas.box(face, color, 2)
    if raised:
        canvas.box(face._replace(height=1), _lighter(color, 46), 3)
        canvas.box(face._replace(y=face.y + face.height - 2, height=2), _lighter(color, -30), 3)


@dataclass(eq=False)
class Widget:
    """The base class of what a menu's rows hold. The widgets of a row share its width by `weight`."""

    weight: float = field(default=1.0, kw_only=True)
    rect: Rect = field(default=Rect(0, 0, 0, 0), init=False)
    takes_focus = True

    def height(self, canvas: Canvas) -> float:
        return HEIGHT

    def draw(self, canvas: Canvas, focused: bool) -> None:
        """Draw within `rect`."""

    def activate(self) -> None:
        """The widget was clicked, or Enter was pressed while it had the focus."""

    def drag(self, x: float) -> None:
        """The left mouse button is held on the widget, with the pointer at `x`."""

    def type(self, text: str) -> None:
        """Text was typed while it had the focus."""

    def edit(self, motion: str) -> bool:
        """Handle an arrow or another editing key. Returning False lets the menu move the focus with it."""
        return False


@dataclass(eq=False)
class Text(Widget):
    """A label, wrapped to the widget's width."""

    words: TextSource
    color: Color = CREAM
    align: Align = "center"
    takes_focus = False

    def height(self, canvas: Canvas) -> float:
        return len(canvas.wrap(_text_of(self.words), self.rect.width)) * LINE_HEIGHT

    def draw(self, canvas: Canvas, focused: bool) -> None:
        lines = canvas.wrap(_text_of(self.words), self.rect.width)
        x = self.rect.x + self.rect.width * {"left": 0, "center": 0.5, "right": 1}[self.align]
        for number, line in enumerate(lines):
            y = self.rect.middle[1] + (number - (len(lines) - 1) / 2) * LINE_HEIGHT
            canvas.text(line, x, y, self.color, self.align, depth=TEXT_DEPTH)


@dataclass(eq=False)
class Button(Widget):
    """Calls `action` when pressed. A menu's `main` button is green."""

    words: TextSource
    action: Callable[[], object]
    main: bool = False
    color: Color = CREAM

    @property
    def label(self) -> str:
        return _text_of(self.words)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        draw_widget_background(canvas, self.rect, MAIN_BUTTON_COLOR if self.main else BUTTON_COLOR, focused)
        words = canvas.fit(self.label, self.rect.width - 8)
        canvas.text(words, *self.rect.middle, self.color, "center", depth=TEXT_DEPTH)

    def activate(self) -> None:
        self.action()


def cycle_button(
    title: str, target: object, attribute: str, options: Sequence[tuple[object, str]] = ()
) -> Button:
    """A button that steps an attribute of `target` through (value, name) `options`, or off and on."""
    values, names = zip(*(options or OFF_ON), strict=True)

    def index() -> int:
        return values.index(getattr(target, attribute))

    def step() -> None:
        setattr(target, attribute, values[(index() + 1) % len(values)])

    return Button(lambda: f"{title}: {names[index()]}", step)


@dataclass(eq=False)
class Slider(Widget):
    """Sets an attribute of `target` to one of the values in `stops`.

    `describe` makes the label from a value.
    """

    describe: Callable[[float], str]
    target: object
    attribute: str
    stops: Sequence[float]

    def draw(self, canvas: Canvas, focused: bool) -> None:
        draw_widget_background(canvas, self.rect, FIELD_COLOR, focused, raised=False)
        track = self.rect.inset(1)
        filled = (track.width - HANDLE_WIDTH) * self._index() / (len(self.stops) - 1)
        canvas.box(track._replace(width=filled), SLIDER_FILL_COLOR, 3)
        canvas.box(track._replace(x=track.x + filled, width=HANDLE_WIDTH), SLIDER_HANDLE_COLOR, 3)
        words = canvas.fit(self.describe(getattr(self.target, self.attribute)), self.rect.width - 8)
        canvas.text(words, *self.rect.middle, align="center", depth=TEXT_DEPTH)

    def drag(self, x: float) -> None:
        margin = 1 + HANDLE_WIDTH / 2  # The middle of the handle stays this far from each end.
        share = (x - self.rect.x - margin) / (self.rect.width - 2 * margin)
        self._set(round(share * (len(self.stops) - 1)))

    def edit(self, motion: str) -> bool:
        if motion not in ("left", "right"):
            return False
        self._set(self._index() + (1 if motion == "right" else -1))
        return True

    def _index(self) -> int:
        """The index of the stop that is nearest to the attribute's value."""
        value = getattr(self.target, self.attribute)
        return min(range(len(self.stops)), key=lambda index: abs(self.stops[index] - value))

    def _set(self, index: int) -> None:
        setattr(self.target, self.attribute, self.stops[min(max(index, 0), len(self.stops) - 1)])


@dataclass(eq=False)
class TextField(Widget):
    """One line of editable text. `hint` shows while it is empty, and Enter calls `submit`."""

    text: str = ""
    hint: str = ""
    limit: int = 100
    submit: Callable[[], object] = lambda: None

    def __post_init__(self) -> None:
        self.caret = len(self.text)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        draw_widget_background(canvas, self.rect, FIELD_COLOR, focused, raised=False)
        x, y = self.rect.x + 6, self.rect.middle[1]
        room = self.rect.width - 14
        # Scroll a long line: leave characters out at the left until the caret is in view.
        first = 0
        while first < self.caret and canvas.measure(self.text[first : self.caret]) > room - 12:
            first += 1
        canvas.text(
            canvas.fit(self.text[first:] or self.hint, room),
            x,
            y,
            CREAM if self.text else MUTED,
            depth=TEXT_DEPTH,
        )
        if focused:
            canvas.box(Rect(x + canvas.measure(self.text[first : self.caret]) - 0.5, y - 6, 1, 12), GOLD, 5)

    def type(self, text: str) -> None:
        typed = "".join(each for each in text if each.isprintable() or each in TYPED_INVISIBLES)
        typed = typed[: self.limit - len(self.text)]
        if not self.text:
            typed = typed.lstrip()
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def edit(self, motion: str) -> bool:
        if motion == "backspace" and self.caret:
            self.caret -= 1
            motion = "delete"
        if motion == "delete":
            self.text = self.text[: self.caret] + self.text[self.caret + 1 :]
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        self.caret = min(max(moves.get(motion, self.caret), 0), len(self.text))
        return motion not in ("up", "down")
