"""What mods show, as data, so that a mod needs no GL."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, get_args

from PIL import ImageColor
from pyglm import glm

from components.rules import TICK, Clock
from components.voxels.grid import Point

Corner = Literal["top-left", "top-right", "bottom-left", "bottom-right"]
Rgb = tuple[int, int, int]
MAX_SHOWN = 4096
"""Past this many things at once, the oldest go."""
MAX_TEXT = 200
MAX_PARTICLES = 1000


@dataclass(slots=True, frozen=True)
class Line:
    """What `show.line` shows."""

    start: glm.dvec3
    end: glm.dvec3
    color: Rgb
    width: float
    to: int | None = None


@dataclass(slots=True, frozen=True)
class Label:
    """What `show.label` shows."""

    at: glm.dvec3
    text: str
    color: Rgb
    to: int | None = None


@dataclass(slots=True, frozen=True)
class HudElement:
    """What `show.hud` shows."""

    text: str
    bar: float | None
    color: Rgb
    corner: Corner
    to: int | None = None


@dataclass(slots=True, frozen=True)
class Particles:
    """One burst. Where each particle is follows from the time since it `began`."""

    at: glm.dvec3
    color: Rgb
    count: int
    speed: float
    began: float
    seconds: float
    size: float = 0.11
    weight: float = 1.0
    texture_of: str | None = None
    """The block or item whose colours they have."""


@dataclass(slots=True, frozen=True)
class Form:
    """Emit this to open a simple screen. The button that is pressed comes back as `FormAnswered`."""

    player: int
    name: str
    title: str
    text: str = ""
    buttons: Sequence[str] = ("OK",)

    def __post_init__(self) -> None:
        if isinstance(self.buttons, str):
            raise TypeError(f'a form\'s buttons are a list, such as ["{self.buttons}"]')
        if not all(isinstance(words, str) for words in (self.title, self.text, *self.buttons)):
            raise TypeError("a form's title, text and buttons are strings")


@dataclass(slots=True)
class Overlay:
    """`world.show`. A thing lasts until its system runs again, so a system shows it afresh each time.

    Give `seconds` to show it once for longer, and `to` to show it to one player.
    Colours are names or `#rrggbb`.
    """

    clock: Clock
    _timed: list[tuple[float, object]] = field(default_factory=list)
    _framed: list[object] = field(default_factory=list)
    _in_frame: bool = False
    _ticks: int = 1

    def line(
        self,
        start: Point,
        end: Point,
        color: str = "white",
        width: float = 0.04,
        seconds: float = 0,
        to: int | None = None,
    ) -> None:
        """A line in the world, `width` blocks thick."""
        self._add(Line(glm.dvec3(*start), glm.dvec3(*end), _rgb(color), float(width), to), seconds)

    def label(
        self, at: Point, text: object, color: str = "white", seconds: float = 0, to: int | None = None
    ) -> None:
        """Text at a point in the world. It shows through blocks."""
        self._add(Label(glm.dvec3(*at), str(text)[:MAX_TEXT], _rgb(color), to), seconds)

    def hud(
        self,
        text: object,
        bar: float | None = None,
        color: str = "white",
        corner: Corner = "bottom-left",
        seconds: float = 0,
        to: int | None = None,
    ) -> None:
        """A line of text in a corner of the screen, over a bar that is filled from 0 to 1 if one is given."""
        if corner not in get_args(Corner):
            raise ValueError(f"corner is one of {', '.join(get_args(Corner))}, not {corner!r}")
        share = None if bar is None else min(1.0, max(0.0, float(bar)))
        self._add(HudElement(str(text)[:MAX_TEXT], share, _rgb(color), corner, to), seconds)

    def particles(
        self,
        at: Point,
        color: str = "white",
        count: int = 16,
        speed: float = 3,
        seconds: float = 0.7,
        *,
        size: float = 0.11,
        weight: float = 1,
        like: str | None = None,
    ) -> None:
        """Specks that fly out, fall and shrink away. They may be coloured `like` a block or an item."""
        count = min(max(int(count), 0), MAX_PARTICLES)
        burst = Particles(
            glm.dvec3(*at),
            _rgb(color),
            count,
            float(speed),
            self.clock.seconds,
            max(seconds, 0.01),
            float(size),
            float(weight),
            like and str(like),
        )
        self._add(burst, burst.seconds)

    def puff(self, at: Point, color: str = "gainsboro") -> None:
        """The little cloud that something vanishes in."""
        self.particles(at, color, 24, 1.3, 0.7, size=0.14, weight=-0.25)

    def shown(self, to: int | None = None) -> list[object]:
        """Everything, or what one player sees."""
        things = [thing for _, thing in self._timed] + self._framed
        return things if to is None else [each for each in things if getattr(each, "to", None) in (None, to)]

    def begin(self, frame: bool) -> None:
        """Forget what has run out, as a tick or a frame begins."""
        self._in_frame = frame
        if frame:
            self._framed.clear()
        elif self._timed:
            self._timed = [
                entry for entry in self._timed[-MAX_SHOWN:] if entry[0] > self.clock.seconds + 1e-6
            ]

    @contextmanager
    def lasting(self, ticks: int) -> Iterator[None]:
        """What a system that runs once in so many ticks shows stays for as long, and does not flicker."""
        self._ticks = ticks
        try:
            yield
        finally:
            self._ticks = 1

    def _add(self, thing: object, seconds: float) -> None:
        if self._in_frame and not seconds:
            self._framed.append(thing)
        else:
            self._timed.append((self.clock.seconds + (seconds or self._ticks * TICK), thing))


def _rgb(color: str) -> Rgb:
    if not isinstance(color, str):
        raise TypeError(f'a color is a name such as "gold", or "#rrggbb", not {color!r}')
    red, green, blue, *_ = ImageColor.getrgb(color)
    return red, green, blue
