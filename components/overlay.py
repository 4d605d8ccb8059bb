"""Lines, labels, HUD text, particles and forms, as plain data, so that a mod can show them without OpenGL.

`Overlay` is an immediate-mode API: a system calls it on every run for whatever should be visible, and
never has to remove anything. The renderer draws the current list.
"""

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
"""With more things than this shown at once, the oldest are dropped."""
MAX_TEXT_LENGTH = 200
MAX_PARTICLES = 1000


@dataclass(slots=True, frozen=True)
class Line:
    """A line in the world, made by `world.show.line`."""

    start: glm.dvec3
    end: glm.dvec3
    color: Rgb
    width: float
    to: int | None = None


@dataclass(slots=True, frozen=True)
class Label:
    """Text at a point in the world, made by `world.show.label`."""

    at: glm.dvec3
    text: str
    color: Rgb
    to: int | None = None


@dataclass(slots=True, frozen=True)
class HudElement:
    """Text, and perhaps a bar, in a corner of the screen, made by `world.show.hud`."""

    text: str
    bar: float | None
    color: Rgb
    corner: Corner
    to: int | None = None


@dataclass(slots=True, frozen=True)
class Particles:
    """One burst of particles.

    They have no state: each one's place is computed from the time since `began`.
    """

    at: glm.dvec3
    color: Rgb
    count: int
    speed: float
    began: float
    seconds: float
    size: float = 0.11
    weight: float = 1.0
    texture_of: str | None = None
    """The block or item whose texture gives the particles their colours."""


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
    """The type of `world.show`. By default a thing is shown only until the calling system runs again.

    Give `seconds` to show it for longer with one call, and `to` to show it to one player. Colours are
    names or `#rrggbb`.
    """

    clock: Clock
    _timed: list[tuple[float, object]] = field(default_factory=list)
    """Each thing with the clock time, in seconds, at which it expires."""
    _this_frame: list[object] = field(default_factory=list)
    """What was shown while a frame was being drawn, which lasts for that frame only."""
    _in_frame: bool = False
    _default_ticks: int = 1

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
        self._add(Label(glm.dvec3(*at), str(text)[:MAX_TEXT_LENGTH], _rgb(color), to), seconds)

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
        self._add(HudElement(str(text)[:MAX_TEXT_LENGTH], share, _rgb(color), corner, to), seconds)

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
            str(like) if like else like,
        )
        self._add(burst, burst.seconds)

    def puff(self, at: Point, color: str = "gainsboro") -> None:
        """The small cloud of smoke that is shown where an entity vanishes."""
        self.particles(at, color, 24, 1.3, 0.7, size=0.14, weight=-0.25)

    def shown(self, to: int | None = None) -> list[object]:
        """All that is being shown, or only what the player `to` can see."""
        things = [thing for _, thing in self._timed] + self._this_frame
        return things if to is None else [each for each in things if getattr(each, "to", None) in (None, to)]

    def begin(self, frame: bool) -> None:
        """Drop what has expired. The scheduler calls this at the start of each tick and each frame."""
        self._in_frame = frame
        if frame:
            self._this_frame.clear()
        elif self._timed:
            now = self.clock.seconds + 1e-6  # A little late, to allow for rounding.
            self._timed = [(expiry, thing) for expiry, thing in self._timed[-MAX_SHOWN:] if expiry > now]

    @contextmanager
    def lasting(self, ticks: int) -> Iterator[None]:
        """Make things last for `ticks` by default, so that a system which skips ticks does not flicker."""
        self._default_ticks = ticks
        try:
            yield
        finally:
            self._default_ticks = 1

    def _add(self, thing: object, seconds: float) -> None:
        if self._in_frame and not seconds:
            self._this_frame.append(thing)
        else:
            self._timed.append((self.clock.seconds + (seconds or self._default_ticks * TICK), thing))


def _rgb(color: str) -> Rgb:
    if not isinstance(color, str):
        raise TypeError(f'a color is a name such as "gold", or "#rrggbb", not {color!r}')
    red, green, blue, *_ = ImageColor.getrgb(color)
    return red, green, blue
