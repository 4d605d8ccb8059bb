"""What grows in each biome, flattened into arrays that the planting kernels can read."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import chain, cycle, islice
from operator import is_
from typing import NamedTuple

import numpy as np

from components import Content
from components.content.states import BlockState
from components.content.terrain import Structure, Tree
from game.worldgen.tables import Table
from game.worldgen.templates import Template, structure_template, tree_template

# The columns of `Vegetation.cells`.
CELL_COLUMNS = 5
CELL_X, CELL_Y, CELL_Z, CELL_BLOCK, CELL_OVERWRITES = range(CELL_COLUMNS)
# The second axis of `Vegetation.choices`.
TREES, FLOWERS, PLANTS, WATER_PLANTS, FLOATING_PLANTS, HANGING_PLANTS = range(6)
CHOICE_SLOTS = 1024
VARIANTS_PER_TREE = 6
# The values in `Vegetation.stands`.
STANDS = ("on_land", "in_shallows", "on_sea_bed")
ON_LAND, IN_SHALLOWS, ON_SEA_BED = range(len(STANDS))
# The columns of `Vegetation.habits`.
UPPER_HALF, SHORTEST, TALLEST, GIVES_WAY = range(4)


class Vegetation(NamedTuple):
    """What grows in each biome, and the templates of the trees. A surface structure counts as a tree."""

    choices: Table
    """[biome, TREES or FLOWERS and so on, slot], for weighted random choice: a hash picks a slot.

    A slot holds a template's number for TREES, a block id otherwise, and 0 for nothing."""
    cells: Table
    """The blocks of all templates, a row each: the offset from the foot of the trunk, the block id, and
    whether the block overwrites others. Leaves do not: they only fill air."""
    starts: Table
    """Template n is `cells[starts[n] : starts[n + 1]]`."""
    stands: Table
    """Where each template may stand."""
    habits: Table
    """A row for each block id: the id of its upper half or 0, the least and the greatest length of its
    stalks, and whether it gives way to leaves, as a vine does."""


_recent: deque[tuple[list[object], Vegetation]] = deque(maxlen=2)
"""The last tables that were built, each after the definitions that it was built from."""


def vegetation(content: Content) -> Vegetation:
    """The tables for a world's content. Worlds with the same content share them, so do not write to them."""
    tables = content.aliases, content.biomes, content.trees, content.structures, content.plants
    definitions = [*content.states, *chain(*tables), *chain(*(table.values() for table in tables))]
    for earlier_definitions, earlier in list(_recent):
        if len(earlier_definitions) == len(definitions) and all(map(is_, earlier_definitions, definitions)):
            return earlier
    built = _build(content)
    _recent.append((definitions, built))
    return built


def _build(content: Content) -> Vegetation:
    templates: list[Template] = [[]]  # Template 0 means no tree.
    stands = [ON_LAND]
    template_numbers: dict[str, Sequence[int]] = {}
    in_biomes = {name for biome in content.biomes.values() for name in biome.trees}
    for name, tree in content.trees.items():
        if not (tree.biomes or name in in_biomes):
            continue  # It grows only from saplings.
        template_numbers[name] = range(len(templates), len(templates) + VARIANTS_PER_TREE)
        for variant in range(VARIANTS_PER_TREE):
            templates.append(tree_template(content, tree, f"{name} {variant}"))
            stands.append(STANDS.index(tree.stands))
    for name, structure in content.structures.items():
        template_numbers[name] = [len(templates)]
        templates.append(structure_template(content, structure))
        stands.append(ON_LAND)

    cells: Template = []
    starts = [0]
    for template in templates:
        cells += template
        starts.append(len(cells))
    choices = [_biome_choices(content, name, template_numbers) for name in content.biomes]
    return Vegetation(
        np.array(choices, np.int32),
        np.array(cells, np.int32).reshape(-1, CELL_COLUMNS),
        np.array(starts, np.int32),
        np.array(stands, np.int32),
        _habits(content),
    )


def _habits(content: Content) -> Table:
    table = np.tile(np.array([0, 1, 1, False], np.int32), (len(content.states), 1))
    scattered = [plant.block for plant in content.plants.values()]
    scattered += [name for biome in content.biomes.values() for name in (*biome.plants, *biome.flowers)]
    for state in map(content.block, scattered):
        if state.definition.twin == "above":
            upper_half = content.block(state.but(part=state.definition.states["part"][1]))
            table[state.id, :GIVES_WAY] = upper_half.id, 2, 2
    for plant in content.plants.values():
        if plant.height != (1, 1):
            table[content.block(plant.block).id, [SHORTEST, TALLEST]] = sorted(plant.height)
    for tree in content.trees.values():
        for name in filter(None, (tree.vines, *tree.topping)):
            for state in content.states_named(content.block(name).name):
                table[state.id, GIVES_WAY] = True
    return table


def _habitat(plant: BlockState) -> int:
    """Which of the kinds of plants a block is, by its fields."""
    if plant.definition.submerged or plant.properties.get("waterlogged") == "yes":
        return WATER_PLANTS
    if plant.definition.soil == "water":
        return FLOATING_PLANTS
    return HANGING_PLANTS if plant.definition.trails else PLANTS


def _biome_choices(
    content: Content, biome_name: str, template_numbers: Mapping[str, Sequence[int]]
) -> list[Table]:
    """One biome's slots for TREES, FLOWERS and each kind of plants.

    A tree or plant may name its biomes, and a biome may name its trees and plants. The biome's chance wins.
    """
    biome = content.biomes[biome_name]
    trees: dict[str, Tree | Structure] = {**content.trees, **content.structures}
    tree_chances = {name: t.biomes[biome_name] for name, t in trees.items() if biome_name in t.biomes}
    tree_chances |= biome.trees
    plant_chances = {p.block: p.biomes[biome_name] for p in content.plants.values() if biome_name in p.biomes}
    plant_chances |= biome.plants
    flower_chances = {name: 1 / len(biome.flowers) for name in biome.flowers}
    block_ids = {name: [content.block(name).id] for name in (*plant_chances, *flower_chances)}
    slots = [_weighted_slots(tree_chances, template_numbers), _weighted_slots(flower_chances, block_ids)]
    for habitat in (PLANTS, WATER_PLANTS, FLOATING_PLANTS, HANGING_PLANTS):
        there = {
            name: each for name, each in plant_chances.items() if _habitat(content.block(name)) == habitat
        }
        slots.append(_weighted_slots(there, block_ids))
    return slots


def _weighted_slots(chances: Mapping[str, float], variants: Mapping[str, Sequence[int]]) -> Table:
    """CHOICE_SLOTS numbers. Each name fills a share equal to its chance with its variants, and 0 pads."""
    slots: list[int] = []
    for name, chance in chances.items():
        if chance > 0:
            count = max(round(chance * CHOICE_SLOTS), 1)
            slots += islice(cycle(variants[name]), count)
    table = np.zeros(CHOICE_SLOTS, np.int32)
    table[: len(slots)] = slots[:CHOICE_SLOTS]
    return table
