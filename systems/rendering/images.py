"""Loading textures as images in memory. This needs no OpenGL."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from random import Random

import numpy as np
from PIL import Image, ImageColor

from components import Content, GameError

TILE = 16
"""The width and height of a block texture, in pixels."""
TEXTURES = files("assets") / "textures"


def read_image(file: Traversable) -> Image.Image:
    try:
        with file.open("rb") as stream:
            return Image.open(stream).convert("RGBA")
    except OSError as error:
        cause = error.strerror or "it is damaged, or not a picture"
        raise GameError(f"{file} cannot be read: {cause}.") from None
    except Image.DecompressionBombError:
        raise GameError(f"{file} has far too many pixels for a texture.") from None


def tile(content: Content, name: str) -> Image.Image:
    """A block texture, `TILE` pixels square. Its name may be a colour, such as `#c0203a`."""
    if name.startswith("#"):
        return _tile_from_color(name)
    file = content.textures.get(name, TEXTURES / "blocks" / f"{name}.png")
    return read_image(file).resize((TILE, TILE), Image.Resampling.NEAREST)


def _tile_from_color(color: str) -> Image.Image:
    """A bevelled, lightly mottled tile, for a block that was given only a colour."""
    random = Random(color.lower())
    noise = np.array([[random.random() for _ in range(TILE // 2)] for _ in range(TILE // 2)])
    # For each pixel, the share of the way to white, or to black if it is negative. The mottling has four
    # faint shades, in squares of 2 x 2 pixels.
    lighten = (noise.repeat(2, 0).repeat(2, 1) * 3).round() * 0.025 - 0.04
    lighten[0, :] = lighten[:, 0] = 0.2  # The top and left edges.
    lighten[-1, :] = lighten[:, -1] = -0.25  # The bottom and right edges.
    lighten[2, 2:5] = lighten[2:4, 2] = 0.3  # A highlight in the corner.
    base = np.array(ImageColor.getrgb(color))
    amount = lighten[..., None]
    pixels = base + np.where(amount > 0, 255 - base, base) * amount
    return Image.fromarray(pixels.astype(np.uint8)).convert("RGBA")
