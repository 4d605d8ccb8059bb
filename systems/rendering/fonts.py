"""Fonts at a size in pixels, with glyphs for any script that the machine has a font for."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from unicodedata import bidirectional

import pyglet
from PIL import Image
from pyglet.font.base import Font, Glyph

from systems.platforms.fonts import fallback_family, mend_fallback_glyphs

FAMILIES = ("Segoe UI", "Helvetica Neue", "DejaVu Sans", "sans-serif")
DPI = 72
"""At this density a point is a pixel."""
BASELINE = 1.36
"""How far down a mask of text its baseline is, in heights of its letters."""


@cache
def _font(pixels: int, family: str | tuple[str, ...] = FAMILIES) -> Font:
    mend_fallback_glyphs()
    weight = "bold" if family == FAMILIES else "normal"
    return pyglet.font.load(family, pixels, weight=weight, dpi=DPI)


def font_for(text: str, pixels: int) -> Font:
    """The interface's font, with fallback fonts added for any characters of `text` that it lacks."""
    font = _font(pixels)
    if not text.isascii():
        for character in set(text) - font.glyphs.keys():
            if (family := fallback_family(character)) and _font(pixels, family) not in font.fallbacks:
                font.add_fallback(_font(pixels, family))
    return font


@lru_cache(maxsize=256)
def visual_order(text: str) -> str:
    """Text as one line in visual order, ready to be drawn from left to right.

    This applies the Unicode bidirectional algorithm and joins Arabic letters. pyglet does neither itself.
    """
    line = " ".join(text.encode(errors="replace").decode().splitlines())
    if not any(bidirectional(character) in ("R", "AL") for character in line):
        return line
    import arabic_reshaper
    from bidi import get_display

    return str(get_display(arabic_reshaper.reshape(line)))


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int) -> int:
    return ceil(sum(advance for _, advance in _glyphs(text, pixels)))


def _glyphs(text: str, pixels: int) -> list[tuple[Glyph, float]]:
    """A line's glyphs from left to right, each with how far it moves the pen on, kerning included."""
    line = visual_order(text)
    glyphs, positions = font_for(line, pixels).get_glyphs(line)
    return [
        (glyph, glyph.advance + position.x_advance)
        for glyph, position in zip(glyphs, positions, strict=False)
    ]


@lru_cache(maxsize=256)
def wrap(text: str, width: float, pixels: int) -> Sequence[str]:
    """Greedy word wrap: break text at spaces, and anywhere in a word that is too long for a line."""
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width(f"{lines[-1]} {word}", pixels) <= width:
            lines[-1] += f" {word}"
            continue
        if lines[-1]:
            lines.append("")
        for character in word:
            if text_width(lines[-1] + character, pixels) > width:
                lines.append("")
            lines[-1] += character
    return lines


def text_mask(text: str, pixels: int) -> Image.Image:
    """One line of text as a greyscale mask, which is twice as high as the letters in its middle."""
    mask = Image.new("L", (max(text_width(text, pixels), 1), 2 * pixels))
    left = 0.0
    for glyph, advance in _glyphs(text, pixels):
        if glyph.width and glyph.height:
            data = glyph.get_image_data()  # type: ignore[no-untyped-call]
            shape = Image.frombytes(
                "RGBA", (data.width, data.height), bytes(data.get_bytes("RGBA", data.width * 4))
            )
            # Some platforms keep their glyphs upside down, and say so in the texture coordinates.
            if glyph.tex_coords[1] < glyph.tex_coords[7]:
                shape = shape.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            # On Windows and macOS a glyph's measurements are fractions of a pixel.
            corner = round(left + glyph.vertices[0]), round(pixels * BASELINE) - round(glyph.vertices[3])
            mask.paste(255, corner, shape.getchannel("A"))
        left += advance
    return mask
