"""A restore takes a world's file back too, whatever has been saved and unloaded since."""

from random import Random

import esper
import pytest

from components import DroppedItem, GameError, ItemStack
from game.testing import Sandbox
from tests.game.snapshots import hoard
from tests.game.snapshots.conftest import as_data, restore_data

PLACES = [(16 * number + 1, 5, 1) for number in range(4)]


def contents(box):
    """All that is in the four columns, which this loads."""
    chests = [box.blocks[cell] == "chest" and box.count(cell, "dirt") for cell in PLACES]
    items = sorted(
        (box.position(entity).x, item.stack.count) for entity, item in esper.get_component(DroppedItem)
    )
    return chests, items, list(box.simulation.registry.storage["hoard"].data["finds"])


def meddle(box, chance):
    cell = chance.choice(PLACES)
    items = [entity for entity, _ in esper.get_component(DroppedItem)]
    match chance.choice(["fill", "clear", "drop", "remove", "store", "unload", "unload", "save"]):
        case "fill":
            box.blocks[cell] = "chest"
            box.inventory(cell).slots[0] = ItemStack("dirt", chance.randint(1, 64))
        case "clear":
            box.blocks[cell] = "air"
        case "drop":
            box.blocks.load((cell[0] >> 4, 0), 0)
            box.drop("dirt", chance.randint(1, 64), at=cell)
        case "remove" if items:
            esper.delete_entity(chance.choice(items), immediate=True)
        case "store":
            box.simulation.registry.storage["hoard"].data["finds"].append(chance.random())
        case "unload":
            box.world.blocks.detach(box.world.blocks.chunks.keys() & {(cell[0] >> 4, 0)})
        case "save":
            box.save()


@pytest.mark.parametrize("seed", range(3))
def test_any_snapshot_can_be_restored_and_then_saved(tmp_path, seed):
    chance = Random(seed)
    path = tmp_path / "test.world"
    with Sandbox([], mods=[hoard], world=path) as box:
        moments = []
        for _ in range(12):
            for _ in range(10):
                meddle(box, chance)
            moments.append((box.snapshot(), box.digest(), contents(box)))
            snapshot, digest, expected = chance.choice(moments)
            box.restore(snapshot)
            assert box.digest() == digest
            if chance.random() < 0.5:
                box.save()
                box.world.blocks.detach(list(box.world.blocks.chunks))
            assert contents(box) == expected
            box.restore(snapshot)
    with Sandbox([], mods=[hoard], world=path) as box:
        assert contents(box) == expected


def test_a_snapshots_data_can_be_saved_as_a_new_world(tmp_path):
    with Sandbox([], mods=[hoard]) as box:
        chance = Random(1)
        for cell in PLACES:
            box.blocks[cell] = "chest"
            box.inventory(cell).slots[0] = ItemStack("dirt", chance.randint(1, 64))
            box.drop("dirt", at=cell)
        expected, snapshot = contents(box), box.snapshot()
    with Sandbox([], mods=[hoard], world=tmp_path / "test.world") as box:
        with pytest.raises(GameError, match="world file"):
            box.restore(snapshot)
        restore_data(box, as_data(snapshot), world_only=True)
    with Sandbox([], mods=[hoard], world=tmp_path / "test.world") as box:
        assert contents(box) == expected
