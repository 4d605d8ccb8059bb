import pytest

from components import BlockChanged, ItemStack, NeighborChanged, Slot, Throw
from game.testing import Sandbox
from systems.blocks.updates.system import UPDATES_PER_TICK
from tests.play import lying, tap


def row(box, y=64, length=10):
    return [box.blocks.state(x, y, 0).get("level") for x in range(length)]


@pytest.fixture
def box(meadow):
    meadow.blocks.load((0, 0), 1)
    return meadow


@pytest.mark.parametrize(("fluid", "reach", "step"), [("water", 7, 0.25), ("lava", 3, 1.5)])
def test_a_fluid_spreads_a_step_at_a_time_to_its_reach_and_recedes(box, fluid, reach, step):
    box.blocks[0, 64, 0] = fluid
    box.step()
    for far in range(1, reach + 1):
        box.run(seconds=step - 3 / 60)
        assert box.blocks[far, 64, 0] == "air"
        box.step(3)
        assert box.blocks[far, 64, 0] == fluid
    box.run(seconds=3 * step)
    assert row(box) == [*map(str, range(reach + 1)), *[None] * (9 - reach)]
    box.blocks[0, 64, 0] = "air"
    box.run(seconds=12 * step)
    assert box.blocks.read((-9, 64, -9), (9, 64, 9)).palette == ["air"]


def test_water_falls_straight_down_and_spreads_again_at_the_bottom(box):
    box.blocks[0, 70, 0] = "water"
    box.run(seconds=5)
    assert [row(box, y, 2) for y in (70, 67, 64)] == [["0", None], ["falling", None], ["falling", "1"]]
    assert row(box)[7:9] == ["7", None]


@pytest.mark.parametrize(("fluid", "middle"), [("water", "0"), ("lava", "1")])
def test_two_sources_of_water_make_a_third(box, fluid, middle):
    box.blocks[0, 64, 0] = box.blocks[2, 64, 0] = fluid
    box.run(seconds=5)
    assert row(box)[1] == middle


@pytest.mark.parametrize(("x", "rock"), [(0, "obsidian"), (2, "cobblestone")])
def test_water_hardens_lava(box, x, rock):
    box.blocks[0, 64, 0] = "lava"
    box.run(seconds=5)
    box.blocks[x, 65, 0] = "water"
    box.run(seconds=0.5)
    assert box.blocks[x, 64, 0] == rock


def test_water_washes_a_torch_away_but_not_a_ladder_and_carries_items(box):
    box.blocks[2, 64, 0], box.blocks[0, 64, -3], box.blocks[0, 64, -2] = "torch", "stone", "ladder"
    item = box.drop("stick", at=(-1.5, 64, 0.5))
    box.blocks[0, 64, 0] = "water"
    box.run(seconds=6)
    assert (box.blocks[2, 64, 0], box.blocks[0, 64, -2], lying()["torch"]) == ("water", "ladder", 1)
    assert box.position(item).x < -4


def test_a_bucket_takes_up_a_source_and_pours_it_out(box, settler):
    box.blocks[0, 63, -2] = "water"
    box.give(settler, "bucket", 2)
    tap(box, settler, at=(0.5, 63.9, -1.5))
    assert (box.blocks[0, 63, -2], box.inventory(settler).slots[:2]) == (
        "air",
        [ItemStack("bucket"), ItemStack("water_bucket")],
    )
    box.act(settler, slot=1)
    tap(box, settler, at=(2.5, 64, 0.5))
    assert (box.blocks.state(2, 64, 0), box.count(settler, "bucket")) == ({"level": "0"}, 2)
    box.run(seconds=0.6)
    tap(box, settler, at=(0.5, 64, 1.5))
    assert box.count(settler, "water_bucket") == 0


def test_water_runs_on_after_the_world_is_reopened(tmp_path):
    with Sandbox(generator="flat", world=tmp_path / "a.world") as box:
        box.blocks.load((0, 0), 1)
        box.blocks[0, 64, 0] = "water"
        box.run(seconds=0.6)
        assert row(box)[2:4] == ["2", None]
    with Sandbox(world=tmp_path / "a.world") as box:
        box.blocks.load((0, 0), 1)
        box.run(seconds=3)
        assert row(box)[7:9] == ["7", None]


def test_a_flood_is_worked_through_on_a_budget_and_then_costs_nothing(box):
    box.blocks.fill((-6, 64, -6), (6, 66, 6), "water")
    most = seen = 0
    for _ in range(400):
        box.step()
        most, seen = max(most, len(box.events(NeighborChanged)) - seen), len(box.events(NeighborChanged))
    box.run(seconds=1)
    assert (most, len(box.events(NeighborChanged))) == (UPDATES_PER_TICK, seen)


@pytest.mark.long
def test_generated_land_and_sea_lie_still(sandbox):
    box = sandbox(seed=42)
    box.add_player()
    box.settle()
    box.run(seconds=5)
    assert (box.events(NeighborChanged), box.events(BlockChanged)) == ([], [])


def test_pouring_and_dropping_a_bucket_on_one_tick_does_not_double_it(box, settler):
    box.give(settler, "lava_bucket")
    box.look_at(settler, (2.5, 64, 0.5))
    box.act(settler, use=True)
    box.do(settler, Throw(Slot("pack", 0)))
    assert (box.blocks[2, 64, 0], lying()) == ("lava", {"bucket": 1})
