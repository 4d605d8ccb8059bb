"""Spreads small drawings evenly over a tile.

A clump or a bare patch would show as a grid once the tile repeats, so points keep their distance,
across the tile's edges too. Only `Random.random` is used: it alone is stable between Python versions.
"""

from collections.abc import Sequence
from itertools import cycle
from random import Random

from tools.art.canvas import TILE, Canvas, Point, marks
from tools.art.palette import Ramp

CANDIDATES = 24


def offset(start: int, end: int, size: int = TILE) -> int:
    """The shortest signed step from `start` to `end` on an axis that wraps."""
    return (end - start + size // 2) % size - size // 2


def squared_distance(a: Point, b: Point, size: int = TILE) -> int:
    return offset(a[0], b[0], size) ** 2 + offset(a[1], b[1], size) ** 2


def spread(count: int, seed: int, size: int = TILE) -> list[Point]:
    """Points picked one by one, each the loneliest of a few random candidates."""
    random = Random(seed).random
    points: list[Point] = []

    def room(candidate: Point) -> int:
        return min((squared_distance(candidate, point, size) for point in points), default=0)

    for _ in range(count):
        candidates = [(int(random() * size), int(random() * size)) for _ in range(CANDIDATES)]
        points.append(max(candidates, key=room))
    return points


def scatter(canvas: Canvas, drawings: Sequence[str], *ramps: Ramp, count: int, seed: int) -> Canvas:
    """Paints `count` of the drawings, taking them in turn."""
    for point, drawing in zip(spread(count, seed), cycle(drawings)):
        canvas.draw(drawing, *ramps, at=point)
    return canvas


def pack(drawings: Sequence[str], *ramps: Ramp, gaps: int, seed: int) -> Canvas:
    """Fits the drawings together, in turn, until at most `gaps` pixels are left clear.

    Each goes where it hides the least of the others, so that every shape stays readable.
    """
    random = Random(seed).random
    canvas = Canvas()
    turns = cycle(drawings)
    while sum(not canvas.painted(point) for point in canvas.points()) > gaps:
        drawing = next(turns)
        shape = [(x, y) for x, y, _ in marks(drawing)]
        overlaps = {
            (left, top): sum(canvas.painted((left + x, top + y)) for x, y in shape) + random()
            for left, top in canvas.points()
        }
        canvas.draw(drawing, *ramps, at=min(overlaps, key=overlaps.__getitem__))
    return canvas
