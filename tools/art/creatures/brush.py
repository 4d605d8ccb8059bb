"""Paints text drawings on the faces of one box."""

from collections.abc import Iterable
from typing import Self

from tools.art.canvas import ALPHABETS, Canvas, Point, marks
from tools.art.creatures.layout import Box, Face
from tools.art.palette import CLEAR, Ramp

HOLE = "_"

SIDES = (Face.RIGHT, Face.FRONT, Face.LEFT, Face.BACK)


def mirrored(drawing: str) -> str:
    return " ".join(row[::-1] for row in drawing.split())


def symmetric(half: str, *, odd: bool = False) -> str:
    """A drawing from its left half. If it is `odd` in width, the half's last column is the middle one."""
    return " ".join(row + row[::-1][odd:] for row in half.split())


class Brush:
    """Marks pick shades as in `Canvas.draw`, and `_` cuts a hole. A negative y counts from the bottom.

    The right side is always the left's mirror image, so a left and a right limb can share an area, and the
    two faces of a flat box agree.
    """

    def __init__(self, canvas: Canvas, box: Box, ramps: Iterable[Ramp]) -> None:
        self._canvas = canvas
        self._box = box
        self._inks = {HOLE: CLEAR} | {
            mark: colour
            for alphabet, shades in zip(ALPHABETS, ramps, strict=False)
            for mark, colour in zip(alphabet, shades, strict=False)
        }

    def fill(self, pattern: str, *faces: Face) -> Self:
        """Tiles a pattern over some faces, or else over all six."""
        for face in faces or Face:
            for y in range(0, self._box.area(face).height, len(pattern.split())):
                self._band(face, pattern, y)
        return self

    def around(self, pattern: str, y: int = 0) -> Self:
        """Repeats a pattern in a band around the four sides."""
        for face in SIDES:
            self._band(face, pattern, y)
        return self

    def front(self, drawing: str, at: Point = (0, 0)) -> Self:
        return self._draw(Face.FRONT, drawing, at)

    def back(self, drawing: str, at: Point = (0, 0)) -> Self:
        return self._draw(Face.BACK, drawing, at)

    def top(self, drawing: str, at: Point = (0, 0)) -> Self:
        """The creature faces down the drawing."""
        return self._draw(Face.TOP, drawing, at)

    def flanks(self, drawing: str, at: Point = (0, 0)) -> Self:
        """The creature faces the drawing's left."""
        return self._draw(Face.LEFT, drawing, at)._draw(Face.RIGHT, drawing, at)

    def sheet(self, drawing: str) -> Self:
        """Both faces of a flat box, as seen from the left, the top or the front."""
        width, height, _ = self._box.size
        if width == 0:
            return self.flanks(drawing)
        if height == 0:
            return self.top(drawing)._draw(Face.BOTTOM, drawing, (0, 0))
        return self.front(drawing).back(mirrored(drawing))

    def _band(self, face: Face, pattern: str, y: int) -> None:
        for x in range(0, self._box.area(face).width, len(pattern.split()[0])):
            self._draw(face, pattern, (x, y))

    def _draw(self, face: Face, drawing: str, at: Point) -> Self:
        area = self._box.area(face)
        left, top = at[0], at[1] if at[1] >= 0 else area.height + at[1]
        for column, row, mark in marks(drawing):
            x, y = left + column, top + row
            if x < area.width and y < area.height:
                x = area.width - 1 - x if face is Face.RIGHT else x
                self._canvas[area.x + x, area.y + y] = self._inks[mark]
        return self
