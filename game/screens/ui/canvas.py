"""Drawing the interface in units that suit any window and pixel density."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from PIL import Image
from pyglet import gl
from pyglet.graphics import Batch, Group
from pyglet.image import ImageData, Texture
from pyglet.shapes import Rectangle
from pyglet.sprite import Sprite
from pyglet.text import Label

from systems.rendering.fonts import DPI, FAMILIES, as_drawn, font_for, text_width, wrap

Color = tuple[int, int, int, int]
Align = Literal["left", "center", "right"]
CREAM: Color = (255, 246, 224, 255)
MUTED: Color = (200, 186, 160, 255)
GOLD: Color = (255, 208, 92, 255)
ALERT: Color = (255, 138, 116, 255)
SHADOW: Color = (24, 16, 12, 200)
PANEL: Color = (28, 21, 18, 205)

BASE_SIZE = (640, 360)
"""The canvas is at least this many units at 100%, whatever the window."""
TEXT_SIZE = 9
LINE = 13


class Rect(NamedTuple):
    """In canvas units, from the top left."""

    x: float
    y: float
    width: float
    height: float

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def inset(self, by: float) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


@dataclass(slots=True, eq=False)
class Picture:
    """An image that the canvas can draw. It is uploaded when it is first drawn."""

    image: Image.Image
    smooth: bool = False
    texture: Texture | None = None


class Canvas:
    """Say what is on screen each frame, between `begin` and `end`.

    Making a label is slow, so whatever is asked for again on the next frame is kept, not remade.
    A greater `depth` is in front; at one depth, boxes lie under pictures and pictures under text.
    """

    def __init__(self) -> None:
        self.scale = 1.0
        """Pixels for each unit."""
        self.width = self.height = 0.0
        self._pixels = (0, 0)
        self._batch = Batch()
        self._repeats = Counter[Hashable]()
        self._shown: dict[Hashable, Any] = {}
        self._last: dict[Hashable, Any] = {}
        self._parts: dict[str, tuple[object, list[Hashable]]] = {}
        self._part = ""

    def begin(self, pixels: tuple[int, int], percent: int) -> None:
        scale = min(pixels[0] / BASE_SIZE[0], pixels[1] / BASE_SIZE[1]) * percent / 100
        # Pixel art is sharpest at a whole number of pixels for each of its own.
        self.scale = max(int(scale * 2) / 2 if scale >= 1 else scale, 0.25)
        self._pixels, self.width, self.height = pixels, pixels[0] / self.scale, pixels[1] / self.scale
        self._last, self._shown = self._shown, {}
        self._repeats.clear()

    def end(self) -> None:
        for stale in self._last.values():
            stale.delete()
        self._last = {}
        self._batch.draw()

    def reserve_bottom(self, height: float) -> Rect:
        """Take a strip off the bottom until the frame ends. Whatever is laid out later fits above it."""
        self.height -= height
        return Rect(0, self.height, self.width, height)

    def part(self, name: str, looks: object, draw: Callable[[], None]) -> None:
        """Call `draw`, unless it was on the last frame with equal `looks`: all that it depends on."""
        looks, (before, keys) = (looks, self._pixels, self.scale), self._parts.get(name, (None, []))
        if looks == before and keys and keys[0] in self._last:
            self._shown |= {key: self._last.pop(key) for key in keys}
        else:
            self._part, first = name, len(self._shown)
            draw()
            self._part, self._parts[name] = "", (looks, list(self._shown)[first:])

    def box(self, rect: Rect, color: Color, depth: int = 0) -> None:
        place = self._place(rect)
        self._show((place, color, depth), lambda: Rectangle(*place, color=color, **self._layer(depth, 0)))

    def picture(self, picture: Picture, rect: Rect, depth: int = 0) -> None:
        x, y, width, height = place = self._place(rect)

        def make() -> Sprite:
            picture.texture = picture.texture or _upload(picture)
            sprite = Sprite(picture.texture, x, y, **self._layer(depth, 1))
            sprite.update(scale_x=width / picture.image.width, scale_y=height / picture.image.height)
            return sprite

        self._show((picture, place, depth), make)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        color: Color = CREAM,
        align: Align = "left",
        size: float = TEXT_SIZE,
        depth: int = 0,
    ) -> None:
        """One line with a shadow, centred on `y`. It is never read as markup."""
        text, pixels = as_drawn(text), self._font_pixels(size)
        left, bottom, _, _ = self._place(Rect(x, y + size * 0.36, 0, 0))

        def make(ink: Color, order: int) -> Label:
            font_for(text, pixels)
            style: dict[str, Any] = {"font_name": FAMILIES, "font_size": pixels, "weight": "bold", "dpi": DPI}
            return Label(text, color=ink, anchor_x=align, **style, **self._layer(depth, order))

        # Its place is no part of the key, so that a label which moves is not made again.
        key = text, color, align, pixels, depth, self._part
        self._repeats[key] += 1
        for offset, ink, order in ((max(round(self.scale / 2), 1), SHADOW, 2), (0, color, 3)):
            label = self._show((key, self._repeats[key], order), partial(make, ink, order))
            if label.position != (place := (left + offset, bottom - offset, 0)):
                label.position = place

    def measure(self, text: str, size: float = TEXT_SIZE) -> float:
        return text_width(text, self._font_pixels(size)) / self.scale

    def fit(self, text: str, width: float, size: float = TEXT_SIZE) -> str:
        """`text`, cut short with an ellipsis if it is wider than `width`."""
        if self.measure(text, size) <= width:
            return text
        while text and self.measure(text + "…", size) > width:
            text = text[:-1]
        return text + "…"

    def wrap(self, text: str, width: float, size: float = TEXT_SIZE) -> Sequence[str]:
        return wrap(text, width * self.scale, self._font_pixels(size))

    def _font_pixels(self, size: float) -> int:
        return max(round(size * self.scale), 4)

    def _place(self, rect: Rect) -> tuple[int, int, int, int]:
        """The left, bottom, width and height in whole pixels."""
        left, right = round(rect.x * self.scale), round((rect.x + rect.width) * self.scale)
        top, bottom = round(rect.y * self.scale), round((rect.y + rect.height) * self.scale)
        return left, self._pixels[1] - bottom, right - left, bottom - top

    def _layer(self, depth: int, order: int) -> dict[str, Any]:
        return {"batch": self._batch, "group": Group(depth * 4 + order)}

    def _show(self, key: Hashable, make: Callable[[], object]) -> Any:
        key = self._part, key
        if key not in self._shown:
            self._shown[key] = self._last.pop(key, None) or make()
        return self._shown[key]


def _upload(picture: Picture) -> Texture:
    image = picture.image.convert("RGBA")
    texture = ImageData(*image.size, "RGBA", image.tobytes("raw", "RGBA", 0, -1)).get_texture()
    gl.glBindTexture(texture.target, texture.id)
    for option in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(texture.target, option, gl.GL_LINEAR if picture.smooth else gl.GL_NEAREST)
    for option in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(texture.target, option, gl.GL_CLAMP_TO_EDGE)
    return texture
