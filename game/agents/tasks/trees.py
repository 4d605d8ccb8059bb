"""Making sure that a task which needs wood has some in sight."""

from components.voxels.grid import Cell, moved
from game.agents.places import blocks_near, stroll
from systems import World
from systems.shared.blocks.trees import TreeShape, grow

TREE_REACH_BLOCKS = 8
PLANTING_BLOCKS = (5, 8)
"""The least and the greatest distance at which a tree is planted."""


def logs_near(world: World, feet: Cell) -> list[Cell]:
    """The logs at about head height round a place, nearest first. If there are none, an oak is planted."""
    if logs := blocks_near(world, "#log", moved(feet, (0, 1, 0)), TREE_REACH_BLOCKS, 1):
        return logs
    root = stroll(world, feet, world.random.uniform(*PLANTING_BLOCKS))[-1]
    oak = world.content.trees["oak"]
    wood, leaves = grow(TreeShape(oak.height, oak.crown, oak.radius, oak.branches), "oak 0")
    for offset in leaves:
        if world.blocks[cell := moved(root, offset)] == "air":
            world.blocks[cell] = oak.leaves
    for offset in wood:
        world.blocks[moved(root, offset)] = oak.trunk
    return [moved(root, (0, 1, 0))]
