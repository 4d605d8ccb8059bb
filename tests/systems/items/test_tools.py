from collections import Counter
from random import Random

import pytest

from components import BlockHit, Body, ItemStack, Particles, Sound, Swung, Throw, Velocity
from components.content.items import Drop
from systems import ExpirySystem
from systems.shared.items.mining import roll
from tests.play import lying, pack

AHEAD = (0, 11, -3)


def dig(box, player, block, tool=None):
    """The seconds that it took."""
    box.blocks[AHEAD] = block
    if tool:
        box.give(player, tool)
    box.act(player, attack=True)
    ticks = 0
    while box.blocks[AHEAD] != "air":
        box.step()
        ticks += 1
    box.act(player, attack=False)
    return ticks / 60


@pytest.mark.parametrize(
    ("block", "tool", "seconds", "drop"),
    [
        ("stone", None, 7.5, None),
        ("stone", "diamond_shovel", 7.5, None),
        ("stone", "wooden_pickaxe", 1.125, "cobblestone"),
        ("stone", "stone_pickaxe", 0.5625, "cobblestone"),
        ("stone", "iron_pickaxe", 0.375, "cobblestone"),
        ("stone", "diamond_pickaxe", 0.28125, "cobblestone"),
        ("iron_ore", "wooden_pickaxe", 7.5, None),
        ("iron_ore", "stone_pickaxe", 1.125, "iron_ore"),
        ("diamond_ore", "stone_pickaxe", 3.75, None),
        ("diamond_ore", "iron_pickaxe", 0.75, "diamond"),
        ("obsidian", "diamond_pickaxe", 9.375, "obsidian"),
        ("oak_log", "wooden_axe", 1.5, "oak_log"),
        ("oak_log", "iron_pickaxe", 3, "oak_log"),
        ("grass_block", "stone_shovel", 0.225, "dirt"),
        ("oak_leaves", "shears", 0.06, "oak_leaves"),
    ],
)
def test_a_tool_decides_the_time_and_the_drop(box, player, block, tool, seconds, drop):
    assert dig(box, player, block, tool) == pytest.approx(seconds, abs=1 / 60)
    assert lying() == ({drop: 1} if drop else {})


def test_a_tool_wears_with_each_block_and_breaks_at_its_last(box, player):
    box.inventory(player).slots[0] = ItemStack("wooden_pickaxe", data={"wear": 57})
    dig(box, player, "stone")
    assert box.inventory(player).slots[0].data == {"wear": 58}
    dig(box, player, "stone")
    assert (box.count(player, "wooden_pickaxe"), lying()) == (0, {"cobblestone": 2})


def test_tools_do_not_stack_and_buckets_stack_to_sixteen(box, player):
    box.give(player, "iron_axe", 2)
    box.give(player, "bucket", 17)
    assert [stack.count for stack in box.inventory(player).slots if stack] == [1, 1, 16, 1]


def test_each_line_of_a_drop_table_has_its_own_chance_and_count():
    random, table = Random(1), [Drop("a", (1, 3)), Drop("b", chance=0.25), Drop("c", tool="shears")]
    rolled = Counter((stack.item, stack.count) for _ in range(3000) for stack in roll(table, random, "axe"))
    expected = {("a", 1): 1000, ("a", 2): 1000, ("a", 3): 1000, ("b", 1): 750}
    assert rolled == pytest.approx(expected, rel=0.1)
    assert roll(table, random, "shears") == [ItemStack("c")]


def test_digging_swings_the_arm_sheds_chips_and_sounds_of_the_material(meadow, settler):
    meadow.blocks[0, 65, -2] = "oak_log"
    meadow.act(settler, attack=True)
    meadow.run(seconds=3.05)
    assert len(meadow.events(BlockHit)) in (12, 13)
    assert len(meadow.events(Swung)) >= 12
    assert {"dig_wood", "break_wood"} <= {sound.name for sound in meadow.events(Sound)}
    assert {thing.texture_of for thing in meadow.shown() if isinstance(thing, Particles)} == {"oak_log"}


def test_a_thrown_item_lands_ahead_and_is_not_picked_straight_up(meadow, settler):
    meadow.give(settler, "dirt", 5)
    meadow.do(settler, Throw(pack(0)))
    meadow.run(seconds=3)
    assert (meadow.count(settler, "dirt"), lying()) == (4, {"dirt": 1})
    meadow.do(settler, Throw(pack(0), whole=True))
    assert (meadow.count(settler, "dirt"), lying()) == (0, {"dirt": 5})


def test_a_dropped_item_lasts_five_minutes(sandbox):
    box = sandbox([ExpirySystem])
    box.drop("dirt")
    box.run(seconds=299)
    assert lying() == {"dirt": 1}
    box.run(seconds=2)
    assert lying() == {}


def test_among_a_thousand_sleeping_items_a_push_or_a_lost_floor_still_wakes_one(box):
    items = [box.drop("dirt", at=(n % 40 - 20, 10, n // 40 - 12.5)) for n in range(1000)]
    box.step(3)
    box.get(items[0], Velocity).value.y += 6
    box.blocks.fill((-1, 9, -1), (1, 9, 1), "air")
    box.step(15)
    assert box.position(items[0]).y > 10.3
    assert box.position(items[500]).y < 10
    assert sum(not box.get(item, Body).asleep for item in items) < 30
