"""The numbers in a request, and the way that replies are written."""

from collections.abc import Iterable, Sequence
from math import floor, isfinite

from pyglm import glm

from components import GameError
from components.voxels.grid import WORLD_EDGE, Cell, cell_at
from systems import World


def number(word: str) -> float:
    try:
        if isfinite(value := float(word)):
            return value
    except ValueError:
        pass
    raise GameError(f'"{word[:40]}" is not a finite number')


def whole(word: str) -> int:
    return floor(number(word))


def line(*fields: object) -> str:
    return ",".join(map(str, fields))


def records(rows: Iterable[Sequence[object]]) -> str:
    return "|".join(line(*row) for row in rows)


def plain(text: str) -> str:
    """Nothing is escaped in a reply, so text must not end its record or its line.

    The stand-in is ASCII, because on Windows the client reads replies in the system's code page.
    """
    return " ".join(text.replace("|", "/").splitlines())


class Origin:
    """Scripts count from the cell of the spawn point."""

    def __init__(self, world: World) -> None:
        self.cell = cell_at(world.spawn_point)

    def cell_of(self, x: str, y: str, z: str) -> Cell:
        return self.cell[0] + whole(x), self.cell[1] + whole(y), self.cell[2] + whole(z)

    def point_of(self, x: str, y: str, z: str) -> glm.dvec3:
        point = glm.dvec3(*self.cell) + glm.dvec3(number(x), number(y), number(z))
        if max(map(abs, point)) >= WORLD_EDGE:
            raise GameError(f"that is past the world's edge, which is {WORLD_EDGE:,} blocks each way")
        return point

    def relative_cell(self, cell: Cell) -> Cell:
        return cell[0] - self.cell[0], cell[1] - self.cell[1], cell[2] - self.cell[2]

    def relative_point(self, point: glm.dvec3) -> glm.dvec3:
        return point - glm.dvec3(*self.cell)
