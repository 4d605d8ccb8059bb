"""The game's own bitmap font, whose letters are drawn in `assets/fonts/latin.txt`.

Each paragraph of that file is a row of characters over their drawings, with `#` for ink. A drawing starts at
the top of a capital letter. An accented letter is not drawn there: Unicode says which letter and which mark
it is made of, and the two are put together here.
"""

from functools import cache, lru_cache
from importlib.resources import files
from unicodedata import combining, normalize

import numpy as np
from PIL import Image

HEIGHT = 14
"""The height of every glyph, with room for an accent over a capital."""
CAPITAL_TOP, BASELINE = 3, 10
"""A capital letter fills the rows from the first of these up to the second."""
LETTER_SPACING, SPACE_WIDTH = 1, 3
ABOVE = 230
"""The Unicode combining class of a mark that goes over its letter."""


@lru_cache(maxsize=4096)
def glyph(character: str) -> Image.Image | None:
    """A character as a greyscale mask, with the gap after it. None if the font lacks it."""
    if character in " \N{NO-BREAK SPACE}":
        return Image.new("L", (SPACE_WIDTH, HEIGHT))
    letter, *marks = list(normalize("NFD", character))
    if letter == "i" and marks and combining(marks[0]) == ABOVE:
        letter = "\N{LATIN SMALL LETTER DOTLESS I}"
    if combining(letter) or len(marks) > 1 or not all(each in _drawings() for each in (letter, *marks)):
        return None
    drawings = {each: _as_mask(_drawings()[each]) for each in (letter, *marks)}
    width = max(drawings[each].width for each in (letter, *marks))
    mask = Image.new("L", (width + LETTER_SPACING, HEIGHT))
    _paste_centred(mask, drawings[letter], CAPITAL_TOP)
    for mark in marks:
        _, letter_top, _, letter_bottom = mask.getbbox() or (0, 0, 0, 0)
        top = letter_top - drawings[mark].height - 1 if combining(mark) == ABOVE else letter_bottom
        _paste_centred(mask, drawings[mark], max(top, 0))
    return mask


def _paste_centred(mask: Image.Image, drawing: Image.Image, top: int) -> None:
    mask.paste(drawing, ((mask.width - drawing.width) // 2, top), drawing)


def _as_mask(drawing: list[str]) -> Image.Image:
    return Image.fromarray(np.array([list(row) for row in drawing]) == "#").convert("L")


@cache
def _drawings() -> dict[str, list[str]]:
    """The rows of each character's drawing."""
    drawings = {}
    for paragraph in (files("assets") / "fonts" / "latin.txt").read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split() for line in paragraph.splitlines()]
        for name, *drawing in zip(*rows, strict=True):
            character = chr(int(name.removeprefix("U+"), 16)) if len(name) > 1 else name
            drawings[character] = drawing
    return drawings
