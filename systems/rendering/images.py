"""Loading textures as images in memory. This needs no OpenGL."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import islice
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from components import Content, GameError

TILE = 16
"""The width and height of the game's own block textures, in pixels."""
MAX_TILE = 128
"""A larger texture is reduced to this."""
MAX_FRAMES = 64
FRAMES_PER_SECOND = 8
TEXTURES = files("assets") / "textures"
CRACK_TEXTURES = tuple(f"crack_{stage}" for stage in range(8))
HOLE_SHADE = 0.66


def read_image(file: Traversable) -> Image.Image:
    try:
        with file.open("rb") as stream:
            image: Image.Image = Image.open(stream)
            if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white, and not scale it.
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            return image.convert("RGBA")
    except OSError as error:
        cause = error.strerror or "it is damaged, or not a picture"
        raise GameError(f"{file} cannot be read: {cause}.") from None
    except Image.DecompressionBombError:
        raise GameError(f"{file} has far too many pixels for a texture.") from None


def tile(content: Content, name: str) -> Image.Image:
    """A block texture, or the first frame of one that is animated."""
    return tile_frames(content, name)[0]


def tile_frames(content: Content, name: str) -> list[Image.Image]:
    """A block texture's frames, as squares of 16, 32, 64 or 128 pixels. Its name may be a colour."""
    if name.startswith("#"):
        return [_tile_from_color(name)]
    image = read_image(content.textures.get(name, TEXTURES / "blocks" / f"{name}.png"))
    count = frame_count(image.size)
    height = image.height // count
    side = min(max(1 << (max(image.width, height) - 1).bit_length(), TILE), MAX_TILE)
    frames = (image.crop((0, top, image.width, top + height)) for top in range(0, image.height, height))
    return [resized(frame, side) for frame in islice(frames, MAX_FRAMES)]


def frame_count(size: tuple[int, int]) -> int:
    """A picture that is a column of squares is an animation, played from the top."""
    width, height = size
    return height // width if width >= TILE and height % width == 0 else 1


def resized(image: Image.Image, side: int) -> Image.Image:
    """An image as a square. Pixels are repeated to enlarge it, and averaged to reduce it."""
    return image.resize(
        (side, side), Image.Resampling.BOX if side < image.width else Image.Resampling.NEAREST
    )


def with_holes_filled(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Give each transparent pixel a darker shade of its image's colour. It stays transparent.

    That colour shows at the edges of a hole when texels are blended, and in the holes of far leaves.
    """
    is_hole = pixels[..., 3] == 0
    if is_hole.any() and not is_hole.all():
        colors = pixels[..., :3]
        colors[is_hole] = colors[~is_hole].mean(axis=0) * HOLE_SHADE
    return pixels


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
