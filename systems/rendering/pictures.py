"""Textures as images in memory."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from random import Random

import numpy as np
from PIL import Image, ImageColor

from components import Content, GameError

TILE = 16
TEXTURES = files("assets") / "textures"


def read_picture(file: Traversable) -> Image.Image:
    try:
        with file.open("rb") as stream:
            return Image.open(stream).convert("RGBA")
    except OSError as error:
        cause = error.strerror or "it is damaged, or not a picture"
        raise GameError(f"{file} cannot be read: {cause}.") from None


def tile(content: Content, name: str) -> Image.Image:
    """A block texture by name, at the size of the tile array."""
    if name.startswith("#"):
        return _painted(name)
    file = content.textures.get(name, TEXTURES / "blocks" / f"{name}.png")
    return read_picture(file).resize((TILE, TILE), Image.Resampling.NEAREST)


def _painted(color: str) -> Image.Image:
    """A bevelled, lightly mottled tile, for a block that was given only a colour."""
    random = Random(color.lower())
    mottle = np.array([[random.random() for _ in range(TILE // 2)] for _ in range(TILE // 2)])
    lift = (mottle.repeat(2, 0).repeat(2, 1) * 3).round() * 0.025 - 0.04
    lift[0, :] = lift[:, 0] = 0.2
    lift[-1, :] = lift[:, -1] = -0.25
    lift[2, 2:5] = lift[2:4, 2] = 0.3
    base, amount = np.array(ImageColor.getrgb(color)), lift[..., None]
    pixels = base + np.where(amount > 0, 255 - base, base) * amount
    return Image.fromarray(pixels.astype(np.uint8)).convert("RGBA")
