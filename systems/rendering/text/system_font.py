"""Glyphs for any script that this computer has a font for. It needs an OpenGL context."""

from __future__ import annotations

from functools import cache, lru_cache
from math import ceil
from typing import TYPE_CHECKING

import pyglet
from PIL import Image

from systems.platforms.fonts import fallback_family, is_covered, mend_fallback_glyphs

if TYPE_CHECKING:  # pyglet loads the system's font libraries when a font is first asked for.
    from pyglet.font.base import Font, Glyph

FAMILIES = ("Segoe UI", "Helvetica Neue", "DejaVu Sans", "sans-serif")
DPI = 72
"""At this density a point is a pixel."""


@cache
def _font(pixels: int, family: str | tuple[str, ...] = FAMILIES) -> Font:
    mend_fallback_glyphs()
    return pyglet.font.load(family, pixels, dpi=DPI)


def font_for(text: str, pixels: int) -> Font:
    """The system's font, with fallback fonts added for any characters of `text` that it lacks."""
    font = _font(pixels)
    for character in set(text) - font.glyphs.keys():
        family = None if is_covered(font, character) else fallback_family(character)
        if family and _font(pixels, family) not in font.fallbacks:
            font.add_fallback(_font(pixels, family))
    return font


def width(text: str, pixels: int) -> int:
    return ceil(sum(advance for _, advance in _glyphs(text, pixels)))


def draw(mask: Image.Image, text: str, pixels: int, left: float, baseline: int) -> None:
    """Draw text on a greyscale mask, from left to right."""
    for glyph, advance in _glyphs(text, pixels):
        if glyph.width and glyph.height:
            # On Windows and macOS a glyph's measurements are fractions of a pixel.
            corner = round(left + glyph.vertices[0]), baseline - round(glyph.vertices[3])
            mask.paste(255, corner, _coverage(glyph))
        left += advance


def _glyphs(text: str, pixels: int) -> list[tuple[Glyph, float]]:
    """A line's glyphs from left to right, each with how far it moves the pen on, kerning included."""
    glyphs, positions = font_for(text, pixels).get_glyphs(text)
    return [
        (glyph, glyph.advance + position.x_advance)
        for glyph, position in zip(glyphs, positions, strict=False)
    ]


@lru_cache(maxsize=8192)
def _coverage(glyph: Glyph) -> Image.Image:
    """A glyph as a mask. It is read back from the GPU, which is slow."""
    data = glyph.get_image_data()  # type: ignore[no-untyped-call]
    shape = Image.frombytes("RGBA", (data.width, data.height), bytes(data.get_bytes("RGBA", data.width * 4)))
    # Some platforms keep their glyphs upside down, and say so in the texture coordinates.
    if glyph.tex_coords[1] < glyph.tex_coords[7]:
        shape = shape.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return shape.getchannel("A")
