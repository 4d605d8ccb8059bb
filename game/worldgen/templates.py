"""Templates: the blocks of one wild tree or small structure, ready to be copied into columns."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np

from components import Content, Region
from components.content.terrain import Structure, Tree
from components.voxels.grid import FACINGS, Cell, moved
from game.worldgen.height_map import MARGIN
from systems.shared.blocks.trees import TreeShape, grow

FOUNDATION_DEPTH = 6
"""Blocks that a structure's foundation reaches down, so that it does not float on a slope."""
VINE_CHANCE = 0.13
"""For each open side of a leaf on the underside of a crown."""
MAX_VINE_LENGTH = 7
TOPPING_CHANCE = 0.55
SIDES = ("north", "east", "south", "west")

Template = list[tuple[int, ...]]
"""The blocks of one tree or structure, as rows of `Vegetation.cells`."""


def tree_template(content: Content, tree: Tree, seed: str) -> Template:
    random = Random(f"{seed} in the wild")
    wood, leaves = grow(TreeShape(tree.height, tree.crown, tree.radius, tree.branches), seed)
    trunk = [y for x, y, z in wood if x == z == 0]
    # A wide trunk begins under the ground, so that no corner of it hangs over a slope.
    widening = list(product(range(2), range(-2, len(trunk)), range(2))) if tree.girth == 2 else []
    wooden = dict.fromkeys(_roots(tree.girth, random), tree.roots) if tree.roots else {}
    wooden |= dict.fromkeys(wood + widening, tree.trunk)
    blocks = dict.fromkeys(leaves, tree.leaves) | wooden
    if tree.vines:
        blocks = dict(_vines(content, tree.vines, leaves, set(blocks), random)) | blocks
    if tree.topping:
        above = [moved(cell, (0, 1, 0)) for cell in blocks if random.random() < TOPPING_CHANCE]
        blocks = {cell: tree.topping[int(random.random() * len(tree.topping))] for cell in above} | blocks
    ids = {name: content.block(name).id for name in set(blocks.values())}
    return [
        (x, y, z, ids[name], (x, y, z) in wooden)
        for (x, y, z), name in blocks.items()
        if -MARGIN < x < MARGIN and -MARGIN < z < MARGIN
    ]


def _roots(girth: int, random: Random) -> Iterator[Cell]:
    """A prop on each side of the trunk, which steps down and outwards into the ground."""
    for side in SIDES:
        east, _, south = FACINGS[side]
        along = int(random.random() * girth)
        x = along if east == 0 else (girth - 1) * (east > 0)
        z = along if south == 0 else (girth - 1) * (south > 0)
        top = 1 + int(random.random() * 2)
        yield from ((x + east, y, z + south) for y in range(top - 1 if girth == 1 else -2, top + 1))
        yield from ((x + 2 * east, y, z + 2 * south) for y in range(-3, top))


def _vines(
    content: Content, name: str, leaves: list[Cell], taken: set[Cell], random: Random
) -> Iterator[tuple[Cell, str]]:
    """Strands that hang from the underside of a crown. A block that `hangs` clings to the side of a leaf."""
    vine = content.block(name)
    for leaf, side in product(leaves, SIDES):
        below = moved(leaf, (0, -1, 0))
        if below in taken or random.random() >= VINE_CHANCE:
            continue
        x, top, z = moved(leaf, FACINGS[side], -1) if vine.definition.hangs else below
        key = vine.but(facing=side) if vine.definition.hangs else name
        for y in range(top, top - 2 - int(random.random() * (MAX_VINE_LENGTH - 1)), -1):
            if (x, y, z) in taken:
                break
            yield (x, y, z), key


def structure_template(content: Content, structure: Structure) -> Template:
    """A structure's blocks and its foundation, relative to the middle of its bottom layer."""
    region = Region.from_text(structure.layers, structure.key)
    width, _, depth = region.cells.shape
    template: Template = []
    for cell, index in np.ndenumerate(region.cells):
        if block := region.palette[index]:
            x, y, z = cell[0] - width // 2, cell[1], cell[2] - depth // 2
            template.append((x, y, z, content.block(block).id, True))
            if structure.foundation and y == 0:
                foundation_id = content.block(structure.foundation).id
                template += [(x, -down, z, foundation_id, True) for down in range(1, FOUNDATION_DEPTH + 1)]
    return template
