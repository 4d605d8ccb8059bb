import esper
import pytest

from components import Breaking, Exploded, Fuse, Health, RandomTick
from components.entities.loose_blocks import LooseBlock
from game.testing import Sandbox
from systems import break_block, ignite
from tests.play import lying, tap


def ticks(box, cell, times=80):
    box.blocks.light(*cell)
    for _ in range(times):
        box.emit(RandomTick(cell, box.blocks[cell]))
        box.step()


@pytest.mark.parametrize("block", ["sand", "gravel"])
def test_a_column_of_sand_falls_whole_when_its_support_goes(meadow, block):
    meadow.blocks[0, 69, 0] = "stone"
    meadow.blocks.fill((0, 70, 0), (0, 75, 0), block)
    meadow.run(seconds=1)
    assert meadow.blocks[0, 70, 0] == block
    meadow.blocks[0, 69, 0] = "air"
    meadow.run(seconds=3)
    assert [meadow.blocks[0, y, 0] for y in range(64, 76)] == [block] * 6 + ["air"] * 6
    assert (lying(), esper.get_component(LooseBlock)) == ({}, [])


def test_sand_that_falls_on_a_torch_breaks_into_an_item(meadow):
    meadow.blocks[0, 64, 0], meadow.blocks[0, 68, 0] = "torch", "sand"
    meadow.run(seconds=2)
    assert (meadow.blocks[0, 64, 0], lying()) == ("torch", {"sand": 1})


def test_falling_sand_and_a_burning_fuse_are_saved(tmp_path):
    with Sandbox(generator="flat", world=tmp_path / "a.world") as box:
        box.blocks[1, 90, 1], box.blocks[14, 64, 14] = "sand", "tnt"
        ignite(box.world, (14, 64, 14))
        box.run(seconds=0.5)
    with Sandbox(world=tmp_path / "a.world") as box:
        assert box.blocks[1, 90, 1] == "air"
        box.run(seconds=4)
        assert (box.blocks[1, 64, 1], len(box.events(Exploded))) == ("sand", 1)


@pytest.mark.parametrize(
    ("torch", "support"), [("torch", (0, 69, 0)), ("wall_torch[facing=east]", (1, 70, 0))]
)
@pytest.mark.parametrize("how", ["break", "write", "fill"])
def test_a_torch_drops_when_its_support_goes(meadow, torch, support, how):
    meadow.blocks[support], meadow.blocks[0, 70, 0], meadow.blocks[-1, 70, 0] = "glass", torch, "stone"
    meadow.blocks[-1, 70, 0] = "air"
    meadow.step(3)
    assert meadow.blocks[0, 70, 0] != "air"
    if how == "break":
        break_block(meadow.world, support)
    elif how == "write":
        meadow.blocks[support] = "air"
    else:
        meadow.blocks.fill(support, support, "air")
    meadow.step(5)
    assert (meadow.blocks[0, 70, 0], lying()["torch"]) == ("air", 1)


def test_a_felled_trees_leaves_decay_but_not_a_neighbours_or_those_that_were_placed(meadow):
    for x in (0, 12):
        meadow.blocks.fill((x - 2, 68, -2), (x + 2, 70, 2), "oak_leaves")
        meadow.blocks.fill((x, 64, 0), (x, 69, 0), "oak_log")
    meadow.blocks[0, 71, 0] = "oak_leaves[placed=yes]"
    for y in range(64, 69):
        break_block(meadow.world, (0, y, 0))
    meadow.run(seconds=12)
    assert meadow.blocks[2, 70, 2] == "oak_leaves"
    break_block(meadow.world, (0, 69, 0))
    meadow.run(seconds=15)
    assert meadow.blocks.read((-2, 68, -2), (2, 70, 2)).palette == ["air"]
    assert "air" not in meadow.blocks.read((10, 68, -2), (14, 70, 2)).palette
    assert (meadow.blocks[0, 71, 0], lying()["oak_sapling"] > 0) == ("oak_leaves", True)


@pytest.mark.parametrize(("above", "grown"), [("air", "birch_log"), ("glass", "birch_sapling")])
def test_a_sapling_grows_into_a_tree_if_there_is_room(meadow, above, grown):
    meadow.blocks[0, 64, 0], meadow.blocks[0, 67, 0] = "birch_sapling", above
    ticks(meadow, (0, 64, 0))
    assert (meadow.blocks[0, 64, 0], meadow.blocks[1, 70, 0] == "birch_leaves") == (grown, above == "air")


def test_wheat_is_sown_on_tilled_ground_ripens_and_is_harvested(meadow, settler):
    meadow.give(settler, "wheat_seeds")
    meadow.give(settler, "wooden_hoe")
    for slot in (0, 1, 0):
        meadow.act(settler, slot=slot)
        tap(meadow, settler, at=(0.5, 63.9, -2.5))
    assert [meadow.blocks[0, y, -3] for y in (63, 64)] == ["farmland", "wheat_crop"]
    ticks(meadow, (0, 64, -3))
    break_block(meadow.world, (0, 64, -3))
    assert (lying()["wheat"], lying()["wheat_seeds"] > 0) == (1, True)


def test_nothing_grows_in_the_dark(meadow):
    meadow.blocks[0, 40, 0], meadow.blocks[0, 41, 0] = "farmland", "wheat_crop"
    ticks(meadow, (0, 41, 0))
    assert meadow.blocks.state(0, 41, 0) == {"age": "0"}


def test_grass_spreads_by_itself_over_bare_dirt_and_dies_under_a_block(meadow, settler):
    meadow.blocks[3, 63, 0] = meadow.blocks[5, 63, 0] = "dirt"
    meadow.blocks[5, 64, 0] = meadow.blocks[7, 64, 0] = "stone"
    meadow.settle()
    for _ in range(20):
        if meadow.blocks[3, 63, 0] == "dirt" or meadow.world.clock.seconds < 25:
            meadow.run(seconds=15)
    assert [meadow.blocks[x, 63, 0] for x in (3, 5, 7)] == ["grass_block", "dirt", "dirt"]


def test_lit_tnt_digs_a_crater_sets_off_more_and_spares_what_is_hard_or_protected(sandbox):
    def protect(mod):
        mod.before(Breaking, lambda world, hook: hook.cancel(), block="glass")

    box = sandbox(mods=[protect], generator="flat")
    player = box.add_player(at=(0.5, 64, 4.5))
    box.get(player, Health).points = box.get(player, Health).maximum = 100
    for x, block in ((0, "tnt"), (2, "tnt"), (-1, "obsidian"), (1, "glass")):
        box.blocks[x, 64, 0] = block
    box.give(player, "flint_and_steel")
    tap(box, player, at=(0.5, 64.5, 1))
    box.run(seconds=3.9)
    assert box.events(Exploded) == []
    box.run(seconds=0.5)
    assert (len(box.events(Exploded)), box.position(player).z) == (1, pytest.approx(5.25, abs=0.1))
    box.run(seconds=2.5)
    assert (len(box.events(Exploded)), esper.get_component(Fuse)) == (2, [])
    assert [box.blocks[cell] for cell in ((0, 63, 0), (0, 62, 0), (-1, 64, 0), (1, 64, 0), (0, 58, 0))] == [
        "air",
        "air",
        "obsidian",
        "glass",
        "stone",
    ]
    assert (box.get(player, Health).points < 95, lying()["dirt"] > 0) == (True, True)


def test_a_wall_shields_from_a_blast_and_water_smothers_it(meadow, settler):
    meadow.blocks.fill((-3, 64, -1), (3, 68, -1), "obsidian")
    meadow.blocks[0, 64, -3], meadow.blocks[0, 63, -3] = "tnt", "water"
    ignite(meadow.world, (0, 64, -3), seconds=2)
    meadow.blocks.fill((-1, 63, -4), (1, 63, -2), "water")
    meadow.run(seconds=3)
    assert (len(meadow.events(Exploded)), meadow.get(settler, Health).points, meadow.blocks[0, 62, -3]) == (
        1,
        20,
        "dirt",
    )
