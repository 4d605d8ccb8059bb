"""The things that a menu is made of. Each reads its value afresh on every frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from game.screens.ui.canvas import CREAM, GOLD, LINE, MUTED, SHADOW, Align, Canvas, Color, Rect

Words = str | Callable[[], str]
WOOD: Color = (112, 78, 50, 245)
GRASS: Color = (84, 134, 56, 250)
WELL: Color = (20, 15, 13, 235)
HEIGHT = 20.0


def _said(words: Words) -> str:
    return words if isinstance(words, str) else words()


def _lighter(color: Color, by: int) -> Color:
    red, green, blue = (min(max(channel + by, 0), 255) for channel in color[:3])
    return red, green, blue, color[3]


def plaque(canvas: Canvas, rect: Rect, color: Color, focused: bool, raised: bool = True) -> None:
    """The background of a widget: a rim, a face, and a bevel if it can be pressed."""
    face = rect.inset(1)
    canvas.box(rect.inset(-1) if focused else rect, GOLD if focused else SHADOW, 1)
    canvas.box(face, _lighter(color, 16 * focused), 2)
    if raised:
        canvas.box(face._replace(height=1), _lighter(color, 46), 3)
        canvas.box(face._replace(y=face.y + face.height - 2, height=2), _lighter(color, -30), 3)


@dataclass(eq=False)
class Widget:
    """A part of a row. The widgets of a row share its width by their `weight`."""

    weight: float = field(default=1.0, kw_only=True)
    rect: Rect = field(default=Rect(0, 0, 0, 0), init=False)
    takes_focus = True

    def height(self, canvas: Canvas) -> float:
        return HEIGHT

    def draw(self, canvas: Canvas, focused: bool) -> None:
        """Draw within `rect`."""

    def activate(self) -> None:
        """It was clicked, or Enter was pressed on it."""

    def drag(self, x: float) -> None:
        """The left button is down on it, with the pointer at `x`."""

    def type(self, text: str) -> None:
        """Text was typed while it had the focus."""

    def edit(self, motion: str) -> bool:
        """Use an editing key, or give False to let it move the focus."""
        return False


@dataclass(eq=False)
class Text(Widget):
    """Words, wrapped to the width."""

    words: Words
    color: Color = CREAM
    align: Align = "center"
    takes_focus = False

    def height(self, canvas: Canvas) -> float:
        return len(canvas.wrap(_said(self.words), self.rect.width)) * LINE

    def draw(self, canvas: Canvas, focused: bool) -> None:
        lines = canvas.wrap(_said(self.words), self.rect.width)
        x = self.rect.x + self.rect.width * {"left": 0, "center": 0.5, "right": 1}[self.align]
        for number, line in enumerate(lines):
            y = self.rect.middle[1] + (number - (len(lines) - 1) / 2) * LINE
            canvas.text(line, x, y, self.color, self.align, depth=4)


@dataclass(eq=False)
class Button(Widget):
    """Does something when pressed. The `main` one of a menu is green."""

    words: Words
    action: Callable[[], object]
    main: bool = False
    color: Color = CREAM

    @property
    def label(self) -> str:
        return _said(self.words)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        plaque(canvas, self.rect, GRASS if self.main else WOOD, focused)
        words = canvas.fit(self.label, self.rect.width - 8)
        canvas.text(words, *self.rect.middle, self.color, "center", depth=4)

    def activate(self) -> None:
        self.action()


def choice(title: str, target: object, name: str, options: Sequence[tuple[object, str]] = ()) -> Button:
    """A button that steps an attribute through values, each given with its name. By default, on and off."""
    values, names = zip(*(options or ((False, "Off"), (True, "On"))), strict=True)

    def index() -> int:
        return values.index(getattr(target, name))

    return Button(
        lambda: f"{title}: {names[index()]}",
        lambda: setattr(target, name, values[(index() + 1) % len(values)]),
    )


@dataclass(eq=False)
class Slider(Widget):
    """Sets an attribute to one of its `stops`."""

    describe: Callable[[float], str]
    target: object
    name: str
    stops: Sequence[float]

    def draw(self, canvas: Canvas, focused: bool) -> None:
        plaque(canvas, self.rect, WELL, focused, raised=False)
        track = self.rect.inset(1)
        filled = (track.width - 4) * self._index() / (len(self.stops) - 1)
        canvas.box(track._replace(width=filled), (70, 104, 48, 255), 3)
        canvas.box(track._replace(x=track.x + filled, width=4), (150, 196, 98, 255), 3)
        words = canvas.fit(self.describe(getattr(self.target, self.name)), self.rect.width - 8)
        canvas.text(words, *self.rect.middle, align="center", depth=4)

    def drag(self, x: float) -> None:
        self._set(round((x - self.rect.x - 3) / (self.rect.width - 6) * (len(self.stops) - 1)))

    def edit(self, motion: str) -> bool:
        if motion in ("left", "right"):
            self._set(self._index() + (1 if motion == "right" else -1))
        return motion in ("left", "right")

    def _index(self) -> int:
        value = getattr(self.target, self.name)
        return min(range(len(self.stops)), key=lambda index: abs(self.stops[index] - value))

    def _set(self, index: int) -> None:
        setattr(self.target, self.name, self.stops[min(max(index, 0), len(self.stops) - 1)])


@dataclass(eq=False)
class TextField(Widget):
    """One line of typing. `hint` shows while it is empty."""

    text: str = ""
    hint: str = ""
    limit: int = 100
    submit: Callable[[], object] = lambda: None

    def __post_init__(self) -> None:
        self.caret = len(self.text)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        plaque(canvas, self.rect, WELL, focused, raised=False)
        x, y, room, first = self.rect.x + 6, self.rect.middle[1], self.rect.width - 14, 0
        while first < self.caret and canvas.measure(self.text[first : self.caret]) > room - 12:
            first += 1
        canvas.text(
            canvas.fit(self.text[first:] or self.hint, room), x, y, CREAM if self.text else MUTED, depth=4
        )
        if focused:
            canvas.box(Rect(x + canvas.measure(self.text[first : self.caret]) - 0.5, y - 6, 1, 12), GOLD, 5)

    def type(self, text: str) -> None:
        typed = "".join(c for c in text if c.isprintable() or c in "\u200c\u200d\u3000")[
            : self.limit - len(self.text)
        ]
        typed = typed if self.text else typed.lstrip()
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
