"""What each kind of land, sea and cave holds, and that mods can make their own."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from components.voxels.grid import SIZE, around
from game.engine.mod_loading import load_registry
from game.testing import Sandbox
from game.worldgen.height_map import GROUND, SEA_LEVEL
from game.worldgen.landscape import Landscape
from game.worldgen.vegetation import vegetation
from systems.shared.blocks.support_rules import can_stay

# A column of seed 1 in each biome, and some of what is found round it.
PLACES = {
    "swamp": ((2, -71), "mangrove_log mangrove_roots mud lily_pad vine blue_orchid seagrass"),
    "jungle": ((4, 32), "jungle_log jungle_leaves vine bamboo large_fern"),
    "badlands": ((33, -74), "red_sand terracotta white_terracotta yellow_terracotta dead_bush"),
    "blossom_woods": ((-78, 6), "cherry_log cherry_leaves pink_petals peony"),
    "dark_forest": ((117, 42), "dark_oak_log mushroom_stem pale_moss_block"),
    "coral_reef": ((-56, 68), "tube_coral_block fire_coral horn_coral_fan sea_pickle"),
    "kelp_forest": ((-78, -22), "kelp seagrass tall_seagrass"),
    "iceberg_sea": ((-82, -54), "packed_ice snow_block"),
    "lush_caves": ((10, 8), "moss_block cave_vines azalea hanging_roots"),
    "crystal_caves": ((-10, 10), "amethyst_block amethyst_cluster calcite smooth_basalt"),
    "dripstone_caves": ((10, -2), "dripstone_block pointed_dripstone"),
}


@pytest.fixture(scope="module")
def land():
    """Without sites, so that all that is found is wild."""
    content = load_registry().content.copy()
    content.sites = {}
    return Landscape(1, content)


def found_in(land, keys):
    counts = Counter()
    for key in keys:
        for block, count in zip(*np.unique(land.column(key), return_counts=True), strict=True):
            counts[land.content.states[block].name] += count
    return counts


@pytest.mark.parametrize("biome", PLACES)
def test_each_biome_has_its_own_blocks(land, biome):
    key, expected = PLACES[biome]
    assert land.content.biomes[biome].cave or land.biome_at(key[0] * SIZE, key[1] * SIZE) == biome
    assert set(expected.split()) <= found_in(land, around(key, 2)).keys()


@pytest.mark.parametrize("biome", PLACES)
def test_whatever_grows_wild_has_its_support_and_nothing_wet_is_above_the_sea(biome):
    key, _ = PLACES[biome]
    with Sandbox([], seed=1) as box:
        blocks, content = box.world.blocks, box.world.content
        for x, z in around(key, 1):
            box.blocks[x * SIZE, 255, z * SIZE] = "air"  # This loads the column.
        column = box.world.land.column(key)
        needy = np.array([not state.solids and not state.definition.fluid for state in content.states])
        for y, z, x in np.argwhere(needy[column] & (column > 0)).tolist():
            cell, state = (key[0] * SIZE + x, y, key[1] * SIZE + z), content.states[column[y, z, x]]
            assert can_stay(blocks, content, cell, state), (cell, state.key)
            assert y <= SEA_LEVEL or not state.waterlogged


def test_the_underground_has_many_stones_and_deepslate_has_its_own_ores(land):
    found = found_in(land, around((0, 0), 2))
    assert {"andesite", "diorite", "granite", "tuff", "deepslate", "deepslate_diamond_ore"} <= found.keys()


def test_most_tunnels_of_32_blocks_show_iron_at_any_of_its_depths(land):
    is_iron = np.array([state.name.endswith("iron_ore") for state in land.content.states])
    random = Random(1)
    shows = []
    for _ in range(100):
        x, z = random.randrange(-300, 300), random.randrange(-300, 300)
        if land.height_map((x, z))[GROUND].min() < SEA_LEVEL:
            continue
        iron = np.concatenate([is_iron[land.column((x + east, z))[:64]] for east in (0, 1)], axis=2)
        # A tunnel is one block wide and two high. What is dug shows, and so do its walls, floor and roof.
        shows.append([iron[y - 1 : y + 3, 8].any() or iron[y : y + 2, 7:10].any() for y in range(12, 53, 10)])
    assert np.mean(shows, axis=0).min() >= 0.5


def test_slopes_are_less_even_than_those_of_version_1(land):
    keys = around((25, 1), 2)
    old = Landscape(1, land.content)
    old.meet_old_land({}, keys)

    def unevenness(each):
        """How much the rise over four blocks differs from that over the next four."""
        ground = np.array([each.height_map(key)[GROUND, ::4, ::4] for key in keys])
        return np.abs(np.diff(ground, n=2)).mean()

    assert unevenness(land) > 1.3 * unevenness(old)


def test_a_mod_can_add_a_cave_and_a_sea_with_its_own_blocks():
    def setup(mod):
        for name in ("salt", "rock_salt", "weed", "deep_salt"):
            mod.add_block(name, color="white")
        mod.add_block("wrack", color="green", shape="stalk", solid=False, submerged=True)
        mod.add("biomes", "mine", cave=(-1, 1), height=(0, 40), top="salt", soil="rock_salt")
        mod.add("biomes", "brine", height=(0, 61), top="sand", soil="sand", mottles=["weed"])
        mod.add("plants", "wrack", block="wrack", height=(3, 3), biomes={"brine": 0.1})
        mod.add("ores", "salt", block="stone", deep_block="deep_salt", levels=(3, 5), veins=4, length=4)

    found = found_in(Landscape(1, load_registry([setup]).content), around(PLACES["kelp_forest"][0], 1))
    own = {name.partition(":")[2]: count for name, count in found.items() if ":" in name}
    assert own.keys() == {"salt", "rock_salt", "weed", "wrack", "deep_salt"}
    assert own["wrack"] % 3 == 0


def test_worlds_share_their_vegetation_tables_unless_a_mod_changes_what_grows():
    def taller_oaks(mod):
        mod.override("trees", "oak", height=(9, 9))

    plain = vegetation(load_registry().content)
    assert vegetation(load_registry().content) is plain
    assert len(vegetation(load_registry([taller_oaks]).content).cells) != len(plain.cells)
