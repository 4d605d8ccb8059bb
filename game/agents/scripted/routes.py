"""A* search for a player, who can dig a way where there is none."""

import heapq
from collections.abc import Callable, Container, Iterator
from functools import cache
from math import inf
from typing import NamedTuple

from components import Blocks
from components.content.states import FULL_CUBE
from components.voxels.grid import DOWN, STEPS, UP, Cell, moved
from systems.shared.physics.pathfinding import MAX_DROP_BLOCKS, SIDES

DIGGING_COST = 3.0
"""Digging one block counts as walking this many."""
SWIMMING_COST = 4.0


class Effort(NamedTuple):
    """How one search trades a good route for a quick answer."""

    heuristic_weight: float
    """How much the distance left is overrated."""
    max_visited_cells: int


CAREFUL = Effort(1.3, 400)
"""This walks round a hill, but underground it spreads in every direction and gets nowhere."""
GREEDY = Effort(3.5, 4000)


def cells_to_clear(start: Cell, end: Cell) -> list[Cell]:
    """The cells that a body passes through on one step of a route, from the top down."""
    x, y, z = end
    if (x, z) == (start[0], start[2]):
        return [end]
    headroom = [moved(start, STEPS[UP], 2)] if y > start[1] else []
    return headroom + [(x, level, z) for level in range(max(y, start[1]) + 1, y - 1, -1)]


def is_safe_to_dig(blocks: Blocks, cell: Cell) -> bool:
    """Whether a block can be broken, with no fluid pouring in and nothing falling from above."""
    block = blocks.at(*cell)
    if block is None or block.definition.hardness == inf or block.definition.hurts:
        return False
    for side, step in enumerate(STEPS):
        beside = blocks.at(*moved(cell, step))
        if side != DOWN and (beside is None or beside.depth or (side == UP and beside.definition.falls)):
            return False
    return True


def is_floor(blocks: Blocks, cell: Cell) -> bool:
    """Whether a block is a harmless cube."""
    block = blocks.at(*cell)
    return bool(block and block.solids and block.boxes == (FULL_CUBE,) and not block.definition.hurts)


def find_route(
    blocks: Blocks, start: Cell, goal: Cell, has_arrived: Callable[[Cell], bool], avoided: Container[Cell]
) -> list[Cell]:
    """The cells to stand in, in order, until `has_arrived`, or else up to the nearest that was found."""
    route = _search(blocks, start, goal, has_arrived, avoided, CAREFUL)
    if route and has_arrived(route[-1]):
        return route
    return _search(blocks, start, goal, has_arrived, avoided, GREEDY)


def _search(
    blocks: Blocks,
    start: Cell,
    goal: Cell,
    has_arrived: Callable[[Cell], bool],
    avoided: Container[Cell],
    effort: Effort,
) -> list[Cell]:
    def remaining(cell: Cell) -> float:
        return sum(abs(a - b) for a, b in zip(cell, goal, strict=True))

    @cache
    def clearing_cost(cell: Cell) -> float:
        block = blocks.at(*cell)
        if block is None or block.definition.hurts:
            return inf
        if block.solids:
            return DIGGING_COST if is_safe_to_dig(blocks, cell) else inf
        return SWIMMING_COST if block.depth else 0.0

    came_from: dict[Cell, Cell] = {}
    costs = {start: 0.0}
    frontier = [(0.0, start)]
    visited: set[Cell] = set()
    best = start
    while frontier and len(visited) < effort.max_visited_cells:
        _, cell = heapq.heappop(frontier)
        if cell in visited:
            continue
        visited.add(cell)
        if has_arrived(cell):
            best = cell
            break
        best = min(best, cell, key=remaining)
        # The step before may have dug out what would be the floor of the next.
        dug = cells_to_clear(came_from[cell], cell) if cell != start else []
        for end in _steps_from(blocks, cell):
            if end in visited or end in avoided or moved(end, STEPS[DOWN]) in dug:
                continue
            cost = costs[cell] + 1 + sum(map(clearing_cost, cells_to_clear(cell, end)))
            if cost < costs.get(end, inf):
                came_from[end], costs[end] = cell, cost
                heapq.heappush(frontier, (cost + effort.heuristic_weight * remaining(end), end))
    route = []
    while best != start:
        route.append(best)
        best = came_from[best]
    return route[::-1]


def _steps_from(blocks: Blocks, cell: Cell) -> Iterator[Cell]:
    """Where a body could next stand or float, with its head in the air, if the way were cleared."""
    x, y, z = cell
    ends = [(x + dx, y + rise, z + dz) for dx, dz in SIDES for rise in range(-MAX_DROP_BLOCKS, 2)]
    for end in (*ends, (x, y - 1, z)):
        feet, head = blocks.at(*end), blocks.at(*moved(end, STEPS[UP]))
        if feet and head and not head.depth and (feet.depth or is_floor(blocks, moved(end, STEPS[DOWN]))):
            yield end
