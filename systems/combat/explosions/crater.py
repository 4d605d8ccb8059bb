"""Which blocks a blast reaches. Rays leave its middle, and each spends its strength on what it passes."""

import numpy as np
from pyglm import glm

from components.content.blocks import MAX_POWER
from components.content.states import BlockState
from components.voxels.grid import HEIGHT, WORLD_EDGE, Cell
from systems.core.world import World

RAYS, STEP = 500, 0.5
SPENT_IN_AIR = 0.75
"""Strength for each block of distance."""
ROCK = 3.0
"""How much better than its hardness a block that needs a tool stands up to a blast."""
UNBREAKABLE = 1e6

_heights = np.linspace(-1, 1, RAYS)
_bearings = np.arange(RAYS) * np.pi * (3 - np.sqrt(5))
DIRECTIONS = np.column_stack([np.cos(_bearings), _heights, np.sin(_bearings)])
DIRECTIONS[:, ::2] *= np.sqrt(1 - _heights**2)[:, None]
"""Evenly over the sphere, like the seeds of a sunflower."""


def crater(world: World, at: glm.dvec3, power: float) -> list[tuple[Cell, str]]:
    """The cells to break, nearest first, each with its block."""
    strengths = min(power, MAX_POWER) * (
        0.7 + 0.6 * np.frombuffer(world.random.randbytes(RAYS), np.uint8) / 255
    )
    distances = np.arange(0, strengths.max() / SPENT_IN_AIR, STEP)
    cells = np.floor(DIRECTIONS[:, None] * distances[:, None] + tuple(at)).astype(np.int64)
    inside = cells.clip((-WORLD_EDGE, 0, -WORLD_EDGE), (WORLD_EDGE - 1, HEIGHT - 1, WORLD_EDGE - 1))
    if not cells.size:
        return []
    low, high = inside.min(axis=(0, 1)), inside.max(axis=(0, 1))
    columns = [
        (x, z) for x in range(low[0] >> 4, (high[0] >> 4) + 1) for z in range(low[2] >> 4, (high[2] >> 4) + 1)
    ]
    if not all(world.blocks.load(key) for key in columns):
        return []
    region = world.blocks.read(tuple(low), tuple(high))
    states = [world.content.block(name or "air") for name in region.palette]
    places = np.ravel_multi_index(tuple(np.moveaxis(inside - low, -1, 0)), region.cells.shape)
    kinds = np.where((cells == inside).all(axis=-1), region.cells.ravel()[places], len(states))
    resistance = np.array([*map(_resistance, states), 0.0])[kinds]
    broken = (np.cumsum((resistance + SPENT_IN_AIR) * STEP, axis=1) < strengths[:, None]) & (resistance > 0)

    # Transposed, the samples run outwards, and so do the first sightings of each cell.
    _, first = np.unique(places.T[broken.T], return_index=True)
    first.sort()
    found = zip(
        cells.swapaxes(0, 1)[broken.T][first].tolist(), kinds.T[broken.T][first].tolist(), strict=True
    )
    return [((x, y, z), states[kind].name) for (x, y, z), kind in found]


def _resistance(state: BlockState) -> float:
    block = state.definition
    if block.fluid:
        return UNBREAKABLE
    return min(block.hardness * (ROCK if block.tier else 1) + 0.3, UNBREAKABLE) if state.outline else 0.0
