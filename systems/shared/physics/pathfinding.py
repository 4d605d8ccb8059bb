"""Pathfinding: where a creature can walk, and a short route there, found by A* search.

`Ground` makes the blocks into a graph, whose nodes are the cells that a body can stand in and whose edges
are single steps. A* explores that graph outwards from the start. It always continues from the cell whose
cost so far, plus an estimate of the distance left, is lowest.
"""

import heapq
from collections.abc import Iterator
from math import ceil, floor, hypot

from pyglm import glm

from components import Blocks, Body
from components.voxels.grid import Cell

OPEN, FLUID, FLOOR, BARRED = range(4)
"""The kinds of cell, as a walker sees them. BARRED can be neither entered nor stood on,
as with a fence, lava or unloaded land. A body fits in any kind up to FLUID."""
MAX_DROP_BLOCKS = 3
MAX_VISITED_CELLS = 900
"""A search gives up after visiting this many, and settles for the one nearest to the goal."""
SWIMMING_COST = 2.0
"""The extra cost of a step into a fluid, in blocks."""
HEURISTIC_WEIGHT = 1.3
"""Overrating the distance left (weighted A*) makes a search head straight for the goal over open ground."""
MAX_FLOOR_THICKNESS = 0.3
"""A body on something thinner than this, in blocks, counts as standing in that thing's own cell."""
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
DIRECTIONS = SIDES + DIAGONALS


def standing_cell(feet: glm.dvec3) -> Cell:
    """The first cell that is wholly above whatever a body stands on, such as a slab."""
    return floor(feet.x), ceil(feet.y - MAX_FLOOR_THICKNESS), floor(feet.z)


class Ground:
    """The blocks as a body of one height sees them. It caches, so make a new one for each search."""

    max_drop = MAX_DROP_BLOCKS
    heuristic_weight = HEURISTIC_WEIGHT

    def __init__(self, blocks: Blocks, body: Body) -> None:
        self._blocks = blocks
        self._height = ceil(body.height)
        self._kinds: dict[Cell, int] = {}
        self._clear: dict[Cell, bool] = {}
        self._open_doors: dict[Cell, tuple[int, int]] = {}
        """For each open door seen so far, the side of its cell that it stands against, as (dx, dz)."""

    def kind(self, x: int, y: int, z: int) -> int:
        """Whether a cell is OPEN, FLUID, FLOOR or BARRED."""
        if (kind := self._kinds.get((x, y, z))) is None:
            state = self._blocks.at(x, y, z)
            if state is None or state.definition.hurts:
                kind = BARRED
            elif state.solids and state.properties.get("open") != "yes":
                kind = BARRED if state.shape.tall else FLOOR
            else:
                kind = FLUID if state.depth else OPEN
                for box in state.solids:
                    # Twice the offset of the door's middle from the cell's, which rounds to -1, 0 or 1.
                    side = round(box[0] + box[3] - 1), round(box[2] + box[5] - 1)
                    if side != (0, 0):
                        self._open_doors[x, y, z] = side
            self._kinds[x, y, z] = kind
        return kind

    def clear(self, x: int, y: int, z: int) -> bool:
        """Whether the body fits with its feet in a cell."""
        if (clear := self._clear.get((x, y, z))) is None:
            top = y + self._height
            level = y
            while level < top and self.kind(x, level, z) <= FLUID:
                level += 1
            clear = level >= top
            self._clear[x, y, z] = clear
        return clear

    def cell_of(self, feet: glm.dvec3) -> Cell:
        """The node of the graph that a body is at."""
        return standing_cell(feet)

    def toward(self, start: Cell, target: Cell) -> Cell | None:
        """Where a step towards a neighbouring cell leads. The ground decides at what height."""
        dx, dz = target[0] - start[0], target[2] - start[2]
        return self.step(start, dx, dz) if dx or dz else start

    def step(self, start: Cell, dx: int, dz: int) -> Cell | None:
        """Where one step leads: level, up one block or down a few. None if it is blocked or cuts a corner."""
        end = self._landing(start, dx, dz)
        self.clear(*start)  # This notes any open door in the starting cell.
        return None if end is None or (self._open_doors and self._crosses_a_door(start, end)) else end

    def _crosses_a_door(self, start: Cell, end: Cell) -> bool:
        """Whether one of the open doors that have been seen is in the way of a step."""
        dx, dz = end[0] - start[0], end[2] - start[2]
        x, _, z = start
        level = max(start[1], end[1])
        # In each cell that the step touches, an open door blocks it if it is on a side that the step crosses.
        for east, south in {(0, 0), (dx, 0), (0, dz), (dx, dz)}:
            crossed_x = -dx if east else dx
            crossed_z = -dz if south else dz
            crossed = (crossed_x, 0), (0, crossed_z)
            cells = ((x + east, level + up, z + south) for up in range(self._height))
            if any(self._open_doors.get(cell) in crossed for cell in cells):
                return True
        return False

    def _landing(self, start: Cell, dx: int, dz: int) -> Cell | None:
        """Where one step leads if open doors are ignored."""
        x, y, z = start
        if dx and dz and not (self.clear(x + dx, y, z) and self.clear(x, y, z + dz)):
            return None
        to_x, to_z = x + dx, z + dz
        if self.clear(to_x, y, to_z):
            for level in range(y, y - self.max_drop - 1, -1):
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
        self.clear(*start)  # As in `step`.
        for dx, dz in DIRECTIONS:
            cell = self._landing(start, dx, dz)
            if cell and not (self._open_doors and self._crosses_a_door(start, cell)):
                cost = hypot(dx, dz, cell[1] - start[1])
                if self.kind(*cell) == FLUID:
                    cost += SWIMMING_COST
                yield cell, cost


class Search:
    """An A* search in progress, which its caller can spread over ticks, and a snapshot can copy."""

    def __init__(self, ground: Ground, start: Cell, goal: Cell) -> None:
        self._ground = ground
        self._goal = goal
        self._came_from: dict[Cell, Cell] = {}
        self._costs = {start: 0.0}
        self._frontier = [(0.0, start)]
        """A priority queue of (estimated total cost, cell)."""
        self._visited: set[Cell] = set()
        self._nearest = start

    def advance(self, cells: int) -> list[Cell] | None:
        """Visit up to so many cells. None if there are more to visit, and otherwise the route.

        The route has its last step first. It leads to the goal, or else to the nearest cell that was reached.
        """
        for _ in range(cells):
            if (cell := self._take_next()) is None:
                return self._route()
            self._visit(cell)
        return None

    def _take_next(self) -> Cell | None:
        if len(self._visited) >= MAX_VISITED_CELLS or self._remaining(self._nearest) == 0:
            return None
        while self._frontier:
            _, cell = heapq.heappop(self._frontier)
            if cell not in self._visited:
                return cell
        return None

    def _visit(self, cell: Cell) -> None:
        costs = self._costs
        self._visited.add(cell)
        self._nearest = min(self._nearest, cell, key=self._remaining)
        for neighbour, step_cost in self._ground.steps(cell):
            cost = costs[cell] + step_cost
            if neighbour not in costs or cost < costs[neighbour]:
                self._came_from[neighbour] = cell
                costs[neighbour] = cost
                estimate = cost + self._ground.heuristic_weight * self._remaining(neighbour)
                heapq.heappush(self._frontier, (estimate, neighbour))

    def _remaining(self, cell: Cell) -> float:
        """The heuristic. It ignores one block of height, since the goal may be a player in mid-jump."""
        x, y, z = self._goal
        return hypot(cell[0] - x, max(abs(cell[1] - y) - 1, 0), cell[2] - z)

    def _route(self) -> list[Cell]:
        route = []
        cell = self._nearest
        while cell in self._came_from:
            route.append(cell)
            cell = self._came_from[cell]
        return route
