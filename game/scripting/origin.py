"""Converting between world coordinates and the scripts' coordinates, which count from the spawn point."""

from pyglm import glm

from components import GameError
from components.voxels.grid import WORLD_EDGE, Cell, cell_at
from game.scripting.wire_format import parse_float, parse_int
from systems import World


class Origin:
    """The cell of the spawn point, which scripts call 0, 0, 0."""

    def __init__(self, world: World) -> None:
        self.cell = cell_at(world.spawn_point)

    def cell_of(self, x: str, y: str, z: str) -> Cell:
        """The world cell that three of a request's arguments name."""
        return self.cell[0] + parse_int(x), self.cell[1] + parse_int(y), self.cell[2] + parse_int(z)

    def point_of(self, x: str, y: str, z: str) -> glm.dvec3:
        """The world position that three of a request's arguments name."""
        point = glm.dvec3(*self.cell) + glm.dvec3(parse_float(x), parse_float(y), parse_float(z))
        if max(map(abs, point)) >= WORLD_EDGE:
            raise GameError(f"that is past the world's edge, which is {WORLD_EDGE:,} blocks each way")
        return point

    def relative_cell(self, cell: Cell) -> Cell:
        """A world cell in the scripts' coordinates."""
        return cell[0] - self.cell[0], cell[1] - self.cell[1], cell[2] - self.cell[2]

    def relative_point(self, point: glm.dvec3) -> glm.dvec3:
        """A world position in the scripts' coordinates."""
        return point - glm.dvec3(*self.cell)
