"""Fonts at a size in pixels, with glyphs for any script that the machine has a font for."""

import subprocess
import sys
from functools import cache, lru_cache
from unicodedata import bidirectional

import pyglet
from pyglet.font.base import Font

FAMILIES = ("Segoe UI", "Helvetica Neue", "DejaVu Sans", "sans-serif")
DPI = 72
"""At this density a point is a pixel."""


@cache
def _font(pixels: int, family: str | tuple[str, ...] = FAMILIES) -> Font:
    return pyglet.font.load(family, pixels, weight="bold" if family == FAMILIES else "normal", dpi=DPI)


def font_for(text: str, pixels: int) -> Font:
    """The interface's font, made able to draw `text`."""
    font = _font(pixels)
    # Windows and macOS find a missing glyph by themselves. FreeType must be told where to look.
    if sys.platform == "linux" and not text.isascii():
        for character in set(text) - font.glyphs.keys():
            fallback = _font(pixels, _family_with(character))
            if fallback not in font.fallbacks:
                font.add_fallback(fallback)
    return font


@lru_cache(maxsize=256)
def as_drawn(text: str) -> str:
    """One line's characters from left to right, with Arabic letters joined. FreeType does neither itself."""
    text = " ".join(text.encode(errors="replace").decode().splitlines())
    if sys.platform != "linux" or not any(bidirectional(character) in ("R", "AL") for character in text):
        return text
    import arabic_reshaper
    from bidi import get_display

    return str(get_display(arabic_reshaper.reshape(text)))


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int) -> int:
    text = as_drawn(text)
    glyphs, _ = font_for(text, pixels).get_glyphs(text)
    return sum(glyph.advance for glyph in glyphs)


@cache
def _family_with(character: str) -> str:
    query = ["fc-match", "--format=%{family[0]}", f":charset={ord(character):x}"]
    try:
        return subprocess.run(query, capture_output=True, text=True, check=False).stdout
    except OSError:
        return FAMILIES[-1]
