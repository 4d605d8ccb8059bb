from pathlib import Path

import esper

from components import DroppedItem, Equipment, ItemStack, Respawn
from game.testing import Sandbox
from systems import teleport


def test_belongings_outlast_a_death_in_lava_and_come_back_when_the_stone_is_broken():
    with Sandbox(mods=[Path(__file__).parent], generator="flat") as box:
        player = box.add_player(at=(9.5, 63, 0.5))
        box.blocks[9, 63, 0] = "lava"
        box.give(player, "diamond", 5)
        box.get(player, Equipment).worn.slots[0] = ItemStack("iron_helmet")
        box.run(seconds=4)
        assert box.blocks[9, 63, 0] == "gravestone:gravestone"
        assert (box.count((9, 63, 0), "diamond"), esper.get_component(DroppedItem)) == (5, [])

        box.do(player, Respawn())
        teleport(player, (9.5, 63, 0.5))
        box.act(player, pitch=-90, attack=True)
        box.run(seconds=1.5)
        assert (box.count(player, "diamond"), box.count(player, "iron_helmet")) == (5, 1)
