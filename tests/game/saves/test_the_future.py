"""What decides the future is saved, and what was unloaded catches up."""

from random import Random
from statistics import fmean

import pytest

from components import BlockBroken, ItemStack, NeighborChanged, Notice, TicksMissed, UpdateWanted
from components.rules import TICKS_PER_SECOND
from game.testing import Sandbox
from systems import BlockUpdateSystem, FurnaceSystem, GrowthSystem, LightingSystem, StreamingSystem, teleport

STONE = 0, 10, 0
FURNACE = 2, 64, 0


def listen(mod):
    mod.on(NeighborChanged, lambda world, event: world.say(world.clock.ticks), block="stone")


def updated_on(box):
    return [int(notice.text) for notice in box.events(Notice)]


def reload_columns(box):
    box.world.blocks.detach(list(box.world.blocks.chunks))
    box.blocks.load((0, 0), 1)


@pytest.mark.parametrize("ticks_before_saving", [0, 1, 60])
def test_a_delayed_update_comes_on_the_same_tick_after_a_save_or_an_unloading(path, ticks_before_saving):
    def ask(box):
        box.blocks[STONE] = "stone"
        box.run(1)
        box.emit(UpdateWanted(STONE, 3))
        box.step(ticks_before_saving)

    with Sandbox(mods=[listen]) as box:
        ask(box)
        box.run(5)
        [expected] = updated_on(box)
    with Sandbox(mods=[listen]) as box:
        ask(box)
        reload_columns(box)
        box.run(5)
        assert updated_on(box) == [expected]
    with Sandbox(mods=[listen], world=path) as box:
        ask(box)
    with Sandbox(mods=[listen], world=path) as box:
        box.blocks.load((0, 0), 0)
        box.run(5)
        assert updated_on(box) == [expected]


def test_a_delayed_update_and_a_neighbours_change_both_arrive():
    with Sandbox(mods=[listen]) as box:
        box.blocks[STONE] = "stone"
        box.emit(UpdateWanted(STONE, 5))
        box.step(2)
        box.blocks[1, 10, 0] = "dirt"
        box.run(1)
        assert len(updated_on(box)) == 1
        box.run(5)
        assert len(updated_on(box)) == 2


@pytest.mark.parametrize("fill", [False, True])
def test_water_that_is_written_just_before_the_last_save_still_flows(path, fill):
    with Sandbox(generator="flat", world=path) as box:
        box.blocks.load((0, 0), 1)
        if fill:
            box.blocks.fill((5, 64, 5), (5, 64, 5), "water")
        else:
            box.blocks[5, 64, 5] = "water"
    with Sandbox(world=path) as box:
        box.blocks.load((0, 0), 1)
        box.run(2)
        assert box.blocks[7, 64, 5] == "water"


def test_the_random_generator_goes_on_from_where_it_was(path):
    with Sandbox([], world=path) as box:
        box.world.random.random()
        twin = Random()
        twin.setstate(box.world.random.getstate())
    with Sandbox([], world=path) as box:
        assert box.world.random.random() == twin.random()


@pytest.mark.parametrize("seed", range(12))
def test_a_furnace_that_was_unloaded_is_as_far_on_as_one_that_stayed(seed):
    random = Random(seed)
    raw = ItemStack(random.choice(["sand", "cobblestone"]), random.randint(1, 9))
    fuel = ItemStack(random.choice(["coal", "stick", "oak_planks", "lava_bucket"]))
    before, away = random.randint(20, 600), random.randint(1, 4000)

    def outcome(leaves):
        with Sandbox([FurnaceSystem], generator="flat") as box:
            box.blocks[FURNACE] = "furnace"
            box.inventory(FURNACE).slots[:2] = [raw, fuel]
            box.step(before)
            if leaves:
                box.world.blocks.detach([(0, 0)])
            box.step(away)
            box.blocks.load((0, 0), 0)
            box.step(20)
            return box.blocks.state(*FURNACE), box.world.blocks.data(*FURNACE)

    assert outcome(leaves=True) == outcome(leaves=False)


def test_a_furnace_does_not_run_while_the_game_is_closed(path):
    with Sandbox([FurnaceSystem], generator="flat", world=path) as box:
        box.blocks[FURNACE] = "furnace"
        box.inventory(FURNACE).slots[:2] = [ItemStack("sand", 3), ItemStack("coal")]
        box.run(15)
    with Sandbox([FurnaceSystem], world=path) as box:
        box.blocks.load((0, 0), 0)
        box.run(1)
        assert box.count(FURNACE, "glass") == 1


def plant(box):
    """Enough wheat that chance moves its mean age by only a few parts in a hundred."""
    field = [(x, 64, z) for x in range(32) for z in range(32)]
    for x, y, z in field:
        box.blocks[x, y - 1, z] = "farmland"
        box.blocks[x, y, z] = "wheat_crop"
    return field


def go_away(box, player, seconds):
    teleport(player, (900, 64, 0))
    box.settle()
    assert (0, 0) not in box.world.blocks.chunks
    box.world.clock.ticks += seconds * TICKS_PER_SECOND
    teleport(player, (8, 70, 8))
    box.settle()
    box.run(1)


GROWING = [BlockUpdateSystem, GrowthSystem, StreamingSystem, LightingSystem]


def test_crops_grow_as_much_while_their_owner_is_away_as_while_they_watch(path):
    def mean_age(leaves):
        with Sandbox(GROWING, generator="flat", world=path if leaves else None) as box:
            player = box.add_player(at=(8, 70, 8))
            field = plant(box)
            box.settle()
            box.step()
            if leaves:
                go_away(box, player, 180)
            else:
                box.run(181)
            return fmean(int(box.blocks.state(*cell)["age"]) for cell in field)

    watched = mean_age(leaves=False)
    assert watched > 0.5
    assert mean_age(leaves=True) == pytest.approx(watched, rel=0.25)


def test_a_sapling_is_a_tree_after_a_long_journey_and_a_mod_can_catch_up_too():
    def setup(mod):
        mod.on(TicksMissed, lambda world, event: world.say(round(event.seconds, -1)), block="bricks")

    with Sandbox(GROWING, mods=[setup], generator="flat") as box:
        player = box.add_player(at=(8, 70, 8))
        box.blocks[4, 64, 4] = "oak_sapling"
        box.blocks[12, 64, 12] = "bricks"
        box.settle()
        box.step()
        go_away(box, player, 7200)
        assert box.blocks[4, 64, 4] == "oak_log"
        assert [notice.text for notice in box.events(Notice)] == ["7200.0"]


def test_saving_changes_nothing_of_what_follows(tmp_path):
    def broken_in_order(saving):
        with Sandbox(generator="flat", world=tmp_path / f"{saving}.world") as box:
            box.add_player(at=(12, 64, 12))
            box.blocks.fill((0, 64, 0), (0, 68, 0), "oak_log")
            box.blocks.fill((-2, 69, -2), (2, 69, 2), "oak_leaves[placed=no]")
            box.run(1)
            for y in range(64, 69):
                box.blocks[0, y, 0] = "air"
            for _ in range(10):
                if saving:
                    box.save()
                box.step()
            box.run(10)
            return [event.cell for event in box.events(BlockBroken)], box.world.random.random()

    cells, number = broken_in_order(saving=True)
    assert (len(cells), (cells, number)) == (25, broken_in_order(saving=False))
