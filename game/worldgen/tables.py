"""Biomes, trees and ores as the arrays that the terrain kernels read."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components import Content, Region
from components.content.terrain import Structure, Tree
from game.worldgen.noise import Floats
from systems.shared.blocks.trees import Form, grow

Ids = NDArray[np.int32]
TOP, SOIL, CLIFF, WATER_TOP = range(4)
TREES, PLANTS, FLOWERS = range(3)
LOTS = 1024
VARIANTS = 6
FOUNDATION = 6


class Materials(NamedTuple):
    """The ids of the blocks that every biome is built on. Each field is a block's name."""

    bedrock: int
    stone: int
    slate: int
    water: int
    lava: int
    moss_block: int
    glowcap: int


class Flora(NamedTuple):
    """What grows where."""

    lots: Ids
    """[biome, TREES or PLANTS or FLOWERS, lot]. Drawing a lot gives a tree, a block id, or 0 for nothing."""
    cells: Ids
    """Rows of x, y, z, block id, and whether it is wood."""
    starts: Ids
    """Each tree's first row in `cells`."""


def materials(content: Content) -> Materials:
    return Materials(*(content.block(name).id for name in Materials._fields))


def biome_spans(content: Content) -> Floats:
    biomes = content.biomes.values()
    return np.array([(b.temperature, b.humidity, b.inland, b.height, b.river) for b in biomes], np.float64)


def biome_covers(content: Content) -> Ids:
    names = [(b.top, b.soil, b.cliff, b.water_top) for b in content.biomes.values()]
    return np.array([[content.block(name).id for name in row] for row in names], np.int32)


def ore_rows(content: Content) -> Ids:
    ores = content.ores.values()
    rows = [(content.block(o.block).id, *sorted(o.levels), o.veins, o.length, o.thickness) for o in ores]
    return np.array(rows, np.int32).reshape(-1, 6)


def flora(content: Content) -> Flora:
    cells: list[tuple[int, ...]] = []
    starts, variants = [0, 0], {}
    for name, tree in content.trees.items():
        variants[name] = range(len(starts) - 1, len(starts) - 1 + VARIANTS)
        for variant in range(VARIANTS):
            wood, leaves = grow(
                Form(tree.height, tree.crown, tree.radius, tree.branches), f"{name} {variant}"
            )
            for part, block in ((leaves, tree.leaves), (wood, tree.trunk)):
                block_id = content.block(block).id
                cells += [(*cell, block_id, part is wood) for cell in part]
            starts.append(len(cells))

    for name, structure in content.structures.items():
        variants[name] = range(len(starts) - 1, len(starts))
        region = Region.from_text(structure.layers, structure.key)
        middle = np.array(region.cells.shape) // 2 * (1, 0, 1)
        for cell, index in np.ndenumerate(region.cells):
            if block_name := region.palette[index]:
                x, y, z = (cell - middle).tolist()
                cells.append((x, y, z, content.block(block_name).id, True))
                if structure.foundation and not y:
                    footing = content.block(structure.foundation).id
                    cells += [(x, -down, z, footing, True) for down in range(1, FOUNDATION + 1)]
        starts.append(len(cells))

    lots = []
    for place, biome in content.biomes.items():
        standing: dict[str, Tree | Structure] = {**content.trees, **content.structures}
        trees = {
            name: thing.biomes[place] for name, thing in standing.items() if place in thing.biomes
        } | biome.trees
        sown = {p.block: p.biomes[place] for p in content.plants.values() if place in p.biomes} | biome.plants
        plants = {name: [content.block(name).id] for name in (*sown, *biome.flowers)}
        flowers = dict.fromkeys(biome.flowers, 1 / max(len(biome.flowers), 1))
        lots.append([_lots(trees, variants), _lots(sown, plants), _lots(flowers, plants)])
    return Flora(
        np.array(lots, np.int32), np.array(cells, np.int32).reshape(-1, 5), np.array(starts, np.int32)
    )


def _lots(chances: Mapping[str, float], prizes: Mapping[str, Sequence[int]]) -> list[int]:
    winners = [
        prizes[name][lot % len(prizes[name])]
        for name, chance in chances.items()
        for lot in range(max(round(chance * LOTS), chance > 0))
    ]
    return (winners + [0] * LOTS)[:LOTS]
