import numpy as np
import pytest

from components import ItemStack
from components.errors import ContentError
from components.events.builtin import ColumnEdited
from components.voxels.sections import Sections
from game.testing import Sandbox


@pytest.fixture
def box():
    with Sandbox(systems=[], mods=[lambda mod: mod.add_block("crate", color="#a07040", slots=4)]) as box:
        yield box


def test_unloaded_terrain_reads_as_none_and_a_write_loads_it(box):
    blocks = box.world.blocks
    assert (blocks[500, 10, -500], blocks.state(500, 10, -500), blocks.light(500, 10, -500)) == (None,) * 3
    blocks[500, 10, -500] = "stone"
    assert (blocks[500, 10, -500], blocks[500, 11, -500]) == ("stone", "air")


def test_a_read_gives_the_plain_name_and_state_gives_the_properties(box):
    box.blocks[-1, 0, -17] = "oak_stairs[facing=east]"
    assert box.blocks[-1, 0, -17] == "oak_stairs"
    assert box.blocks.state(-1, 0, -17) == {"facing": "east", "half": "bottom"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("stoen", 'no block "stoen" (did you mean "stone"?)'),
        ("Crate", 'did you mean "test_blocks:crate"'),
        ("oak_stairs[facin=east]", 'did you mean "facing"'),
        ("oak_stairs[facing=up]", "north, east, south, west"),
        ("oak_stairs[facing=east", "closing bracket"),
    ],
)
def test_a_wrong_name_says_what_is_wrong(box, name, message):
    with pytest.raises(ContentError) as error:
        box.blocks[0, 0, 0] = name
    assert message in str(error.value)


@pytest.mark.parametrize("cell", [(0, -1, 0), (0, 256, 0), (30_000_000, 0, 0)])
def test_nothing_can_be_written_outside_the_world(box, cell):
    with pytest.raises(ValueError, match="outside the world"):
        box.blocks[cell] = "stone"
    assert box.blocks[cell] == "air"


def test_a_fill_takes_its_corners_in_any_order_and_includes_both(box):
    box.blocks.fill((17, 33, -3), (-17, 2, 20), "dirt")
    for x in (-18, -17, 0, 17, 18):
        for y in (1, 2, 16, 33, 34):
            for z in (-4, -3, 8, 20, 21):
                inside = -17 <= x <= 17 and 2 <= y <= 33 and -3 <= z <= 20
                assert box.blocks[x, y, z] == ("dirt" if inside else "air")


def test_a_huge_fill_is_refused_before_it_changes_anything(box):
    with pytest.raises(ValueError, match="may touch 4096 columns"):
        box.blocks.fill((0, 0, 0), (100_000, 0, 100_000), "dirt")
    assert not box.world.blocks.chunks


def test_the_edits_of_a_tick_are_announced_once_for_each_column(box):
    for cell in [(1, 5, 9), (7, 2, 3), (4, 8, 4), (20, 1, 1)]:
        box.blocks[cell] = "stone"
    assert box.events(ColumnEdited) == [
        ColumnEdited((0, 0), (1, 2, 3), (7, 8, 9)),
        ColumnEdited((1, 0), (20, 1, 1), (20, 1, 1)),
    ]


def test_a_blocks_data_goes_when_the_block_does(box):
    box.blocks[0, 0, 0] = "test_blocks:crate"
    box.inventory((0, 0, 0)).add(ItemStack("dirt", 3))
    assert box.count((0, 0, 0), "dirt") == 3
    box.blocks[0, 0, 0] = "air"
    box.blocks[0, 0, 0] = "test_blocks:crate"
    assert box.count((0, 0, 0), "dirt") == 0


def test_a_region_is_read_changed_with_numpy_and_written_elsewhere(box):
    box.build(
        "#.>\n# #",
        "c",
        key={"#": "stone", ">": "oak_stairs[facing=east]", "c": "test_blocks:crate"},
        at=(14, 15, -1),
    )
    region = box.blocks.read((16, 16, 0), (14, 15, -1))
    assert (region.cells.shape, region.palette[region.cells[2, 0, 0]]) == (
        (3, 2, 2),
        "oak_stairs[facing=east,half=bottom]",
    )
    region.cells[region.cells == region.index("air")] = region.index(None)
    box.blocks.fill((-2, 0, -1), (0, 1, 0), "dirt")
    box.blocks.write((-2, 0, -1), region)
    assert [box.blocks[x, 0, -1] for x in (-2, -1, 0)] == ["stone", "dirt", "oak_stairs"]
    assert (box.blocks[-2, 1, -1], box.blocks[-1, 0, 0]) == ("test_blocks:crate", "dirt")


def test_filling_over_a_block_with_its_own_kind_keeps_its_data(box):
    box.blocks.fill((0, 0, 0), (1, 0, 0), "test_blocks:crate")
    for x in (0, 1):
        box.inventory((x, 0, 0)).add(ItemStack("dirt"))
    box.blocks.fill((1, 0, 0), (1, 0, 0), "air")
    box.blocks.fill((0, 0, 0), (1, 0, 0), "test_blocks:crate")
    assert [box.count((x, 0, 0), "dirt") for x in (0, 1)] == [1, 0]


def test_uniform_sections_are_shared_and_a_snapshot_never_changes():
    one, other = (Sections.of(np.full((32, 16, 16), 7, np.uint16), 0) for _ in range(2))
    assert one.stack[0] is other.stack[1]
    one.writable(0)[1, 2, 3] = 8
    snapshot = one.snapshot()
    one.writable(0)[1, 2, 3] = 9
    assert (snapshot[0][1, 2, 3], one.get(3, 1, 2), other.get(3, 1, 2)) == (8, 9, 7)
