"""An immediate-mode 2D canvas, measured in units that suit any window size and pixel density.

Immediate mode means that a screen keeps no drawing objects: on every frame it calls `box`, `picture` and
`text` for all that should show. pyglet's shapes, sprites and labels are slow to make, so the canvas caches
them by their arguments. One that is asked for again on the next frame is reused, and any other is deleted.
"""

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

from systems.rendering.fonts import DPI, FAMILIES, font_for, text_width, visual_order, wrap

Color = tuple[int, int, int, int]
Align = Literal["left", "center", "right"]
CREAM: Color = (255, 246, 224, 255)
MUTED: Color = (200, 186, 160, 255)
GOLD: Color = (255, 208, 92, 255)
ALERT: Color = (255, 138, 116, 255)
SHADOW: Color = (24, 16, 12, 200)
PANEL: Color = (28, 21, 18, 205)

BASE_SIZE = (640, 360)
"""With the interface size at 100%, the canvas is at least this many units wide and high in any window."""
TEXT_SIZE = 9
LINE_HEIGHT = 13
"""The distance between lines of text of the usual size, in canvas units."""
MIN_SCALE, MIN_FONT_PIXELS = 0.25, 4
BASELINE_OFFSET = 0.36
"""How far a line's baseline is below its middle, as a share of the text size."""
BOX_ORDER, PICTURE_ORDER, SHADOW_ORDER, TEXT_ORDER = DRAW_ORDERS = range(4)
"""The order of drawing within one depth."""


class Rect(NamedTuple):
    """A rectangle in canvas units. `x` and `y` are its top left corner, and y grows downward."""

    x: float
    y: float
    width: float
    height: float

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def inset(self, by: float) -> "Rect":
        """This rectangle with each side moved inward, or outward if `by` is negative."""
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
    """Collects one frame of the interface, between `begin` and `end`.

    A greater `depth` is in front. At one depth, boxes lie under pictures and pictures under text.
    """

    def __init__(self) -> None:
        self.scale = 1.0
        """Pixels for each unit."""
        self.width = self.height = 0.0
        self._pixels = (0, 0)
        self._batch = Batch()
        self._repeats = Counter[Hashable]()
        """How often each text has been drawn in this frame, so that equal texts get a label each."""
        self._shown: dict[Hashable, Any] = {}
        """The pyglet objects of this frame, by the arguments that describe them."""
        self._previous: dict[Hashable, Any] = {}
        """The objects of the previous frame that have not been reused yet."""
        self._parts: dict[str, tuple[object, list[Hashable]]] = {}
        """For each name given to `cached_part`: its inputs, and the keys of the objects that it drew."""
        self._current_part = ""

    def begin(self, pixels: tuple[int, int], percent: int) -> None:
        """Start a frame, for a framebuffer of the size `pixels` and an interface size of `percent`."""
        scale = min(pixels[0] / BASE_SIZE[0], pixels[1] / BASE_SIZE[1]) * percent / 100
        if scale >= 1:
            # Pixel art is sharpest when its texels cover whole pixels, so round down to a half step.
            scale = int(scale * 2) / 2
        self.scale = max(scale, MIN_SCALE)
        self._pixels = pixels
        self.width, self.height = pixels[0] / self.scale, pixels[1] / self.scale
        self._previous = self._shown
        self._shown = {}
        self._repeats.clear()

    def end(self) -> None:
        """Delete the objects that this frame did not reuse, and draw the frame."""
        for stale in self._previous.values():
            stale.delete()
        self._previous = {}
        self._batch.draw()

    def reserve_bottom(self, height: float) -> Rect:
        """Take a strip off the bottom until the frame ends. Whatever is laid out later fits above it."""
        self.height -= height
        return Rect(0, self.height, self.width, height)

    def cached_part(self, name: str, inputs: object, draw: Callable[[], None]) -> None:
        """Call `draw`, or reuse all that it drew on the previous frame if `inputs` are equal to that frame's.

        `inputs` must hold every value that the drawing depends on.
        """
        inputs = (inputs, self._pixels, self.scale)
        previous_inputs, keys = self._parts.get(name, (None, []))
        if inputs == previous_inputs and keys and keys[0] in self._previous:
            self._shown |= {key: self._previous.pop(key) for key in keys}
        else:
            first = len(self._shown)
            self._current_part = name
            draw()
            self._current_part = ""
            self._parts[name] = inputs, list(self._shown)[first:]

    def box(self, rect: Rect, color: Color, depth: int = 0) -> None:
        place = self._to_pixels(rect)
        self._reuse_or_make(
            (place, color, depth), lambda: Rectangle(*place, color=color, **self._layer(depth, BOX_ORDER))
        )

    def picture(self, picture: Picture, rect: Rect, depth: int = 0) -> None:
        x, y, width, height = place = self._to_pixels(rect)

        def make() -> Sprite:
            picture.texture = picture.texture or _upload(picture)
            sprite = Sprite(picture.texture, x, y, **self._layer(depth, PICTURE_ORDER))
            sprite.update(scale_x=width / picture.image.width, scale_y=height / picture.image.height)
            return sprite

        self._reuse_or_make((picture, place, depth), make)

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
        """Draw one line with a shadow, centred vertically on `y`. The text is never read as markup."""
        text = visual_order(text)
        pixels = self._font_pixels(size)
        left, bottom, _, _ = self._to_pixels(Rect(x, y + size * BASELINE_OFFSET, 0, 0))

        def make(ink: Color, order: int) -> Label:
            font_for(text, pixels)
            style: dict[str, Any] = {"font_name": FAMILIES, "font_size": pixels, "weight": "bold", "dpi": DPI}
            return Label(text, color=ink, anchor_x=align, **style, **self._layer(depth, order))

        # The position is not in the key, so that a label which moves is not made again.
        key = text, color, align, pixels, depth, self._current_part
        self._repeats[key] += 1
        shadow_offset = max(round(self.scale / 2), 1)
        for offset, ink, order in ((shadow_offset, SHADOW, SHADOW_ORDER), (0, color, TEXT_ORDER)):
            label = self._reuse_or_make((key, self._repeats[key], order), partial(make, ink, order))
            position = (left + offset, bottom - offset, 0)
            if label.position != position:
                label.position = position

    def measure(self, text: str, size: float = TEXT_SIZE) -> float:
        """The width of a line of text, in canvas units."""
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
        return max(round(size * self.scale), MIN_FONT_PIXELS)

    def _to_pixels(self, rect: Rect) -> tuple[int, int, int, int]:
        """A rectangle's left, bottom, width and height in whole pixels. OpenGL's y grows upward."""
        left, right = round(rect.x * self.scale), round((rect.x + rect.width) * self.scale)
        top, bottom = round(rect.y * self.scale), round((rect.y + rect.height) * self.scale)
        return left, self._pixels[1] - bottom, right - left, bottom - top

    def _layer(self, depth: int, order: int) -> dict[str, Any]:
        """The pyglet options that put an object into the batch, at its place in the drawing order."""
        return {"batch": self._batch, "group": Group(depth * len(DRAW_ORDERS) + order)}

    def _reuse_or_make(self, key: Hashable, make: Callable[[], object]) -> Any:
        key = self._current_part, key
        if key not in self._shown:
            self._shown[key] = self._previous.pop(key, None) or make()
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
