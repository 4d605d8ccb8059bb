"""An immediate-mode 2D canvas, measured in units that suit any window size and pixel density.

Immediate mode means that a screen keeps no drawing objects: on every frame it calls `box`, `picture` and
`text` for all that should show. One unit is one pixel of the interface's art and of its font.
Any `Phrase` that the canvas is given is measured and drawn in the player's language.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from game.languages.translator import Translator
from game.screens.ui.sprite_batch import Color as Color
from game.screens.ui.sprite_batch import Picture as Picture
from game.screens.ui.sprite_batch import PixelRect, Sprite, SpriteBatch
from systems.rendering.text import pixel_font
from systems.rendering.text.lines import is_pixel_text, text_mask, text_width, wrap

Align = Literal["left", "center", "right"]
SHARE_TO_THE_LEFT: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}
WHITE: Color = (255, 255, 255, 255)
CREAM: Color = (255, 246, 224, 255)
MUTED: Color = (208, 190, 160, 255)
GOLD: Color = (255, 208, 92, 255)
ALERT: Color = (255, 146, 122, 255)
SHADOW: Color = (28, 16, 14, 220)

BASE_SIZE = (640, 360)
"""With the interface size at 100%, the canvas is at least this many units wide and high in any window."""
LINE_HEIGHT = 12
MIN_SCALE = 0.25
MAX_LINE_CHARACTERS = 400
"""More than any window can show."""
TEXT_MIDDLE = (pixel_font.CAPITAL_TOP + pixel_font.BASELINE) / 2
BOX_ORDER, PICTURE_ORDER, SHADOW_ORDER, TEXT_ORDER = DRAW_ORDERS = range(4)
"""The order of drawing within one depth."""
SOLID = Picture(Image.new("RGBA", (1, 1), WHITE))


class Rect(NamedTuple):
    """A rectangle in canvas units. `x` and `y` are its top left corner, and y grows downward."""

    x: float
    y: float
    width: float
    height: float

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def inset(self, by: float) -> "Rect":
        """This rectangle with each side moved inward, or outward if `by` is negative."""
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


class Canvas:
    """Collects one frame of the interface, between `begin` and `end`.

    A greater `depth` is in front. At one depth, boxes lie under pictures and pictures under text.
    """

    def __init__(self) -> None:
        self.scale = 1.0
        """Pixels for each unit."""
        self.width = self.height = 0.0
        self.translate = Translator()
        self._pixels = (0, 0)
        self._batch = SpriteBatch()
        self._sprites: list[Sprite] = []
        self._parts: dict[str, tuple[object, list[Sprite]]] = {}
        """For each name given to `cached_part`: its inputs, and what it drew."""

    def begin(self, pixels: tuple[int, int], percent: int) -> None:
        """Start a frame, for a framebuffer of the size `pixels` and an interface size of `percent`."""
        scale = min(pixels[0] / BASE_SIZE[0], pixels[1] / BASE_SIZE[1]) * percent / 100
        if scale >= 1:
            # Pixel art is sharpest when its texels cover whole pixels, so round down to a half step.
            scale = int(scale * 2) / 2
        self.scale = max(scale, MIN_SCALE)
        self._pixels = pixels
        self.width, self.height = pixels[0] / self.scale, pixels[1] / self.scale
        self._sprites = []

    def end(self) -> None:
        """Draw the frame."""
        self._batch.draw(self._sprites, self._pixels)

    def close(self) -> None:
        self._batch.close()

    @property
    def window_height(self) -> float:
        """The height of the picture behind the interface, with any strip that has been reserved."""
        return self._pixels[1] / self.scale

    def reserve_bottom(self, height: float) -> Rect:
        """Take a strip off the bottom until the frame ends. Whatever is laid out later fits above it."""
        self.height -= height
        return Rect(0, self.height, self.width, height)

    def cached_part(self, name: str, inputs: object, draw: Callable[[], None]) -> None:
        """Call `draw`, or reuse what it last drew if `inputs` are the same as they were then.

        `inputs` must hold every value that the drawing depends on.
        """
        inputs = (inputs, self._pixels, self.height, self.scale, self.translate)
        previous_inputs, sprites = self._parts.get(name, (None, []))
        if inputs == previous_inputs:
            self._sprites += sprites
        else:
            first = len(self._sprites)
            draw()
            self._parts[name] = inputs, self._sprites[first:]

    def box(self, rect: Rect, color: Color, depth: int = 0) -> None:
        self._add(SOLID, rect, color, depth, BOX_ORDER)

    def picture(self, picture: Picture, rect: Rect, depth: int = 0, tint: Color = WHITE) -> None:
        self._add(picture, rect, tint, depth, PICTURE_ORDER)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        color: Color = CREAM,
        align: Align = "left",
        zoom: int = 1,
        depth: int = 0,
    ) -> None:
        """Draw one line with a shadow, centred vertically on `y`. The text is never read as markup."""
        if not (line := self.translate(text)[:MAX_LINE_CHARACTERS]):
            return
        picture, texels_per_pixel = _text_picture(line, self.scale * zoom)
        width, height = (side * zoom / texels_per_pixel for side in picture.image.size)
        left = x - width * SHARE_TO_THE_LEFT[align]
        top = y - TEXT_MIDDLE * zoom
        # The thin strokes of the system's fonts would be lost beside a shadow as deep as our own font's.
        offset = zoom if texels_per_pixel == 1 else max(zoom / 2, 1 / self.scale)
        self._add(picture, Rect(left + offset, top + offset, width, height), SHADOW, depth, SHADOW_ORDER)
        self._add(picture, Rect(left, top, width, height), color, depth, TEXT_ORDER)

    def measure(self, text: str, zoom: int = 1) -> float:
        """The width of a line of text, in canvas units."""
        return text_width(self.translate(text)) * zoom

    def fit(self, text: str, width: float, zoom: int = 1) -> str:
        """`text`, cut short with an ellipsis if it is wider than `width`."""
        return _fitted(self.translate(text)[:MAX_LINE_CHARACTERS], width / zoom)

    def wrap(self, text: str, width: float) -> Sequence[str]:
        return wrap(self.translate(text), width)

    def _add(self, picture: Picture, rect: Rect, tint: Color, depth: int, order: int) -> None:
        self._sprites.append(Sprite(depth * len(DRAW_ORDERS) + order, picture, self._to_pixels(rect), tint))

    def _to_pixels(self, rect: Rect) -> PixelRect:
        """Halves always round up, so that a rectangle's size does not depend on where it is."""
        x, y, width, height = rect
        scale = self.scale
        return (
            int((x * scale + 0.5) // 1),
            int((y * scale + 0.5) // 1),
            int(((x + width) * scale + 0.5) // 1),
            int(((y + height) * scale + 0.5) // 1),
        )


@lru_cache(maxsize=1024)
def _text_picture(line: str, scale: float) -> tuple[Picture, int]:
    """A line in white, and how many texels it has for each pixel of the font.

    Our own font needs only one. The system's are drawn at the screen's resolution, or at twice that.
    """
    zoom = 1
    if not is_pixel_text(line):
        zoom = int(scale) if scale % 1 == 0 else max(int(scale * 2), 1)
    mask = text_mask(line, zoom)
    image = Image.new("RGBA", mask.size, WHITE)
    image.putalpha(mask)
    return Picture(image), zoom


@lru_cache(maxsize=1024)
def _fitted(line: str, width: float) -> str:
    if text_width(line) <= width:
        return line
    while line and text_width(line + "…") > width:
        line = line[:-1]
    return line + "…"
