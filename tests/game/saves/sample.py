"""The world that is kept as the fixture of each format: how it was built, and what must be found in it.

`python -m tests.game.saves.sample` writes the fixture of the current format.
"""

from random import Random

import esper
from pyglm import glm

from components import (
    Creature,
    DroppedItem,
    Equipment,
    Health,
    Hunger,
    Intent,
    ItemStack,
    Kind,
    Mode,
    Player,
    Workspace,
)
from components.chunk import UpdateCause, WrittenBox, update_key
from components.players.survival import Home
from game.testing import Sandbox
from game.world_file.migrations import current_format
from game.world_file.records import GuestRecord
from tests.game.saves import gems
from tests.machine import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
FAR = 20_000_000
UPDATE = update_key((17, 121, 2), UpdateCause.REQUEST)
BOX = WrittenBox((0, 120, 0), (17, 121, 2), UpdateCause.SCRIPT)
ADA = GuestRecord(name="Ada", secret=b"\x00\xff" * 16, address="127.0.0.1", promoted=True)


def build(path):
    with Sandbox([], mods=[gems], seed=42, world=path) as box:
        box.blocks.fill((0, 120, 0), (17, 121, 2), "bricks")
        box.blocks[1, 122, 1] = "oak_stairs[facing=east,half=top]"
        box.blocks[2, 122, 1] = "gems:ruby_stairs[facing=south]"
        box.blocks[3, 122, 1] = "gems:chest"
        box.blocks[-FAR, 255, FAR] = "glowstone"
        box.inventory((3, 122, 1)).add(ItemStack("gems:chest", 2, {"label": "世界"}))
        box.world.blocks.data(3, 122, 1).values["lock"] = [1, 2.5, None]
        player = box.add_player(at=(4.375, 122, 1.5), mode="creative")
        box.act(player, yaw=123.5, pitch=-10, slot=3, forward=1)
        box.give(player, "torch", 70)
        box.give(player, "gems:ruby_stairs", 5)
        box.get(player, Health).points = 7
        box.get(player, Hunger).points = 11
        box.get(player, Equipment).worn.slots[3] = ItemStack("iron_boots", data={"wear": 4})
        box.get(player, Workspace).cursor.slots[0] = ItemStack("apple", 2)
        esper.add_component(player, Home((5, 122, 1)))
        box.get(box.spawn("woolback", at=(40.5, 130, 1.5)), Creature).shorn_for = 90
        box.blocks[40, 140, 1] = "water[level=2]"
        box.world.blocks.chunks[2, 0].updates[7] = 0
        esper.add_component(player, gems.Charm(3))
        box.drop("gems:chest", 9, at=(16.5, 122, 0.5))
        golem = box.spawn("gems:golem", at=(6.5, 130, 1.5))
        esper.add_component(golem, gems.Charm(8, glm.dvec3(FAR + 0.125, 2, 3), box.world.identify(player)))
        gems.storage["mined"] = {"ruby": 12}
        box.world.clock.day, box.world.clock.hour, box.world.rules.gravity = 4, 17.25, 16.0

        # Since format 2.
        chunk = box.world.blocks.chunks[1, 0]
        chunk.updates[UPDATE] = 3600
        chunk.written_boxes.append(BOX)
        chunk.ticked_at = 0
        box.saved.guests["ada"] = ADA
        box.world.random.seed(5)


def check(path, file_format=2):
    with Sandbox([], mods=[gems], world=path) as box:
        assert [box.blocks[x, 121, 2] for x in (0, 17, 18)] == ["bricks", "bricks", "air"]
        assert (box.blocks[1, 122, 1], box.blocks[2, 122, 1]) == ("oak_stairs", "gems:ruby_stairs")
        assert box.blocks.state(1, 122, 1) == {"facing": "east", "half": "top"}
        assert box.blocks.state(2, 122, 1) == {"facing": "south", "half": "bottom"}
        assert (box.blocks[-FAR, 255, FAR], box.blocks[5, 0, 5]) == ("glowstone", "bedrock")
        assert box.inventory((3, 122, 1)).slots == [
            ItemStack("gems:chest", 2, {"label": "世界"}),
            *[None] * 8,
        ]
        assert box.world.blocks.data(3, 122, 1).values == {"lock": [1, 2.5, None]}

        [(player, marker)] = esper.get_component(Player)
        intent = box.get(player, Intent)
        assert (marker.mode, tuple(box.position(player))) == (Mode.CREATIVE, (4.375, 122, 1.5))
        assert (intent.yaw, intent.pitch, intent.slot, intent.forward) == (123.5, -10, 3, 0)
        assert (box.count(player, "torch"), box.count(player, "gems:ruby_stairs")) == (70, 5)
        assert (box.get(player, Health).points, box.get(player, gems.Charm).charges) == (7, 3)

        [(item, dropped)] = esper.get_component(DroppedItem)
        assert (dropped.stack, tuple(box.position(item))) == (ItemStack("gems:chest", 9), (16.5, 122, 0.5))
        [(golem, kind)] = esper.get_component(Kind)
        charm = box.get(golem, gems.Charm)
        assert (kind.name, tuple(box.position(golem))) == ("gems:golem", (6.5, 130, 1.5))
        assert (charm.charges, charm.home.x, box.world.find(charm.owner)) == (8, FAR + 0.125, player)
        assert gems.storage == {"mined": {"ruby": 12}}
        assert (box.world.clock.day, box.world.clock.hour, box.world.rules.gravity) == (4, 17.25, 16.0)

        [(_, (hunger, equipment, workspace, home))] = esper.get_components(Hunger, Equipment, Workspace, Home)
        assert (hunger.points, equipment.worn.slots[3].data, home.bed) == (11, {"wear": 4}, (5, 122, 1))
        assert workspace.cursor.slots == [ItemStack("apple", 2)]
        assert box.blocks.state(40, 140, 1) == {"level": "2"}
        assert box.world.blocks.chunks[2, 0].updates == {7: 0}
        assert [creature.shorn_for for _, creature in esper.get_component(Creature)] == [90]

        if file_format >= 2:
            chunk = box.world.blocks.chunks[1, 0]
            assert (chunk.updates, chunk.written_boxes, chunk.ticked_at) == ({UPDATE: 3600}, [BOX], 0)
            assert box.saved.guests == {"ada": ADA}
            assert box.world.random.getstate() == Random(5).getstate()


if __name__ == "__main__":
    fixture = FIXTURES / f"format_{current_format()}.world"
    fixture.unlink(missing_ok=True)
    build(fixture)
