"""Where a creature can walk, and the shortest way there."""

import heapq
from collections.abc import Generator, Iterator
from math import ceil, floor, hypot

from pyglm import glm

from components import Blocks, Body
from components.voxels.grid import Cell

OPEN, FLUID, FLOOR, BARRED = range(4)
"""What a cell is to a walker. BARRED can be neither entered nor stood on: a fence, lava, unloaded land."""
LONGEST_DROP = 3
MAX_CELLS = 900
"""A search gives up after visiting this many, and settles for the nearest."""
SWIMMING_COST = 2.0
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
Search = Generator[None, None, list[Cell]]


def standing_cell(feet: glm.dvec3) -> Cell:
    """The first cell that is wholly above whatever a body stands on, such as a slab."""
    return floor(feet.x), ceil(feet.y - 0.3), floor(feet.z)


class Ground:
    """The blocks as a body of one height sees them. It remembers what it has seen, so do not keep it."""

    def __init__(self, blocks: Blocks, body: Body) -> None:
        self._blocks, self._height = blocks, ceil(body.height)
        self._seen: dict[Cell, int] = {}
        self._clear: dict[Cell, bool] = {}
        self._leaves: dict[Cell, tuple[int, int]] = {}
        """The side of its cell that each open door stands against."""

    def kind(self, x: int, y: int, z: int) -> int:
        if (kind := self._seen.get((x, y, z))) is None:
            state = self._blocks.at(x, y, z)
            if state is None or state.definition.hurts:
                kind = BARRED
            elif state.solids and state.properties.get("open") != "yes":
                kind = BARRED if state.shape.tall else FLOOR
            else:
                kind = FLUID if state.depth else OPEN
                for box in state.solids:
                    if any(side := (round(box[0] + box[3] - 1), round(box[2] + box[5] - 1))):
                        self._leaves[x, y, z] = side
            self._seen[x, y, z] = kind
        return kind

    def clear(self, x: int, y: int, z: int) -> bool:
        """Whether there is room to stand."""
        if (clear := self._clear.get((x, y, z))) is None:
            clear = self._clear[x, y, z] = all(self.kind(x, y + up, z) <= FLUID for up in range(self._height))
        return clear

    def step(self, start: Cell, dx: int, dz: int) -> Cell | None:
        """Where one step leads: level, up one block or down a few. A diagonal cuts no corner."""
        end = self._landing(start, dx, dz)
        self.clear(*start)  # It may be standing in a doorway.
        if end is None or not self._leaves:
            return end
        x, level, z = start[0], max(start[1], end[1]), start[2]
        # Each cell that it brushes, and the two sides of that cell which it may cross.
        for east, south in {(0, 0), (dx, 0), (0, dz), (dx, dz)}:
            crossed = (-dx if east else dx, 0), (0, -dz if south else dz)
            cells = ((x + east, level + up, z + south) for up in range(self._height))
            if any(self._leaves.get(cell) in crossed for cell in cells):
                return None
        return end

    def _landing(self, start: Cell, dx: int, dz: int) -> Cell | None:
        x, y, z = start
        if dx and dz and not (self.clear(x + dx, y, z) and self.clear(x, y, z + dz)):
            return None
        to_x, to_z = x + dx, z + dz
        if self.clear(to_x, y, to_z):
            for level in range(y, y - LONGEST_DROP - 1, -1):
                below = self.kind(to_x, level - 1, to_z)
                if below == FLOOR or self.kind(to_x, level, to_z) == FLUID:
                    return to_x, level, to_z
                if below == BARRED:
                    break
            return None
        can_hop = (
            self.kind(to_x, y, to_z) == FLOOR and self.clear(x, y + 1, z) and self.clear(to_x, y + 1, to_z)
        )
        return (to_x, y + 1, to_z) if can_hop and not (dx and dz) else None

    def steps(self, start: Cell) -> Iterator[tuple[Cell, float]]:
        """Each cell that is one step away, with its cost."""
        for dx, dz in (*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)):
            if cell := self.step(start, dx, dz):
                yield cell, hypot(dx, dz, cell[1] - start[1]) + SWIMMING_COST * (self.kind(*cell) == FLUID)


def search(ground: Ground, start: Cell, goal: Cell) -> Search:
    """A* that yields after each cell, so that its caller can spread it over ticks.

    It returns the route, last step first: to the goal, or else to the nearest cell that it reached.
    """

    def remaining(cell: Cell) -> float:
        # A block's slack in height, since the goal may be in the middle of a jump.
        return hypot(cell[0] - goal[0], max(abs(cell[1] - goal[1]) - 1, 0), cell[2] - goal[2])

    came_from, costs, frontier = dict[Cell, Cell](), {start: 0.0}, [(0.0, start)]
    nearest, visited = start, set[Cell]()
    while frontier and len(visited) < MAX_CELLS and remaining(nearest):
        _, cell = heapq.heappop(frontier)
        if cell in visited:
            continue
        visited.add(cell)
        nearest = min(nearest, cell, key=remaining)
        for near, cost in ground.steps(cell):
            if near not in costs or costs[cell] + cost < costs[near]:
                came_from[near], costs[near] = cell, costs[cell] + cost
                # Overrating what is left makes it head straight for the goal over open ground.
                heapq.heappush(frontier, (costs[near] + 1.3 * remaining(near), near))
        yield
    route = []
    while nearest != start:
        route.append(nearest)
        nearest = came_from[nearest]
    return route
