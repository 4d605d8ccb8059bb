import gzip

import numpy as np
import pytest

from tests.game.builds.files import litematic, region, row, schematic, sponge


@pytest.fixture
def mixed_blocks(content):
    """Makes a box with three different sides, of some number of kinds of block that need no translating."""
    plain = [state.key for state in content.states if not state.properties]
    kinds = plain + [state.key for state in content.states if state.name.endswith("_stairs")]
    return lambda count: np.random.default_rng(1).permutation(np.resize(kinds[:count], 210)).reshape(5, 6, 7)


@pytest.mark.parametrize(("version", "nested"), [(1, False), (2, False), (3, False), (3, True)])
@pytest.mark.parametrize("kinds", [3, 190], ids=["one byte", "two bytes"])
def test_a_sponge_file_gives_its_blocks(read, mixed_blocks, version, nested, kinds):
    assert len(np.unique(blocks := mixed_blocks(kinds))) == kinds
    assert read(sponge(blocks, version, nested)).tolist() == blocks.tolist()


def test_sizes_are_unsigned(load):
    assert load(sponge(row(*["stone"] * 40_000))).ids.shape == (40_000, 1, 1)


def test_nbt_need_not_be_gzipped(read):
    assert read(gzip.decompress(sponge(row("dirt")))).item() == "dirt"


@pytest.mark.parametrize("kinds", [2, 4, 5, 17, 33, 190])
def test_a_litematic_gives_its_blocks_even_where_their_bits_straddle_words(read, mixed_blocks, kinds):
    assert read(litematic(region(mixed_blocks(kinds)))).tolist() == mixed_blocks(kinds).tolist()


def test_regions_keep_their_places_and_a_negative_size_runs_back_without_mirroring(read):
    backwards = region(row("stone", "dirt"), position=(-2, 5, 7), size=(-2, -1, -1))
    found = read(litematic(region(row("sand"), position=(0, 6, 7)), backwards))
    assert found[:, :, 0].T.tolist() == [["stone", "dirt", "", ""], ["", "", "", "sand"]]


def test_one_regions_air_does_not_erase_anothers_blocks(read):
    found = read(litematic(region(row("stone", "air", "air")), region(row("air", "dirt", "air"))))
    assert found.ravel().tolist() == ["stone", "dirt", "air"]


def test_a_region_of_no_size_is_skipped(read):
    assert read(litematic(region(row("sand"), size=(0, 0, 0)), region(row("dirt")))).item() == "dirt"


def test_a_schematic_lists_x_then_z_then_y(read):
    ids = np.random.default_rng(1).integers(0, 5, (2, 3, 4))
    names = np.array(["air", "stone", "grass_block", "dirt", "cobblestone"])
    assert read(schematic(np.stack([ids, ids * 0], axis=-1))).tolist() == names[ids].tolist()


@pytest.mark.parametrize(
    ("number", "data", "ours"),
    [
        (35, 14, "red_wool"),
        (171, 4, "yellow_carpet"),
        (5, 2, "birch_planks"),
        (17, 5, "spruce_log[axis=x]"),
        (17, 8, "oak_log[axis=z]"),
        (53, 0, "oak_stairs[facing=east,half=bottom]"),
        (108, 7, "brick_stairs[facing=north,half=top]"),
        (44, 11, "cobblestone_slab[half=top]"),
        (43, 4, "bricks"),
        (50, 1, "wall_torch[facing=west]"),
        (50, 5, "torch"),
        (65, 2, "ladder[facing=south]"),
    ],
)
def test_a_data_value_gives_the_kind_and_the_way_that_it_is_turned(read, number, data, ours):
    assert read(schematic([[[(number, data)]]])).item() == ours


def test_each_half_of_an_old_door_learns_the_rest_from_the_other(read):
    assert read(schematic([[[(64, 5)], [(64, 9)]]])).ravel().tolist() == [
        f"oak_door[facing=south,hinge=right,open=yes,part={part}]" for part in ("lower", "upper")
    ]


def test_add_blocks_gives_ids_their_high_bits(load):
    imported = load(schematic([[[(257, 0), (1, 0), (4, 0), (515, 0), (769, 0)]]]))
    assert sorted(theirs for theirs, _ in imported.substitutions) == ["block_257", "block_515", "block_769"]


def test_old_fences_reach_out_to_each_other_and_to_walls(read):
    fence, stone, air = (85, 0), (1, 0), (0, 0)
    found = read(schematic([[[fence, stone]], [[fence, air]]]))
    assert found[:, 0, 0].tolist() == [
        "oak_fence[east=yes,north=no,south=yes,west=no]",
        "oak_fence[east=no,north=no,south=no,west=yes]",
    ]
