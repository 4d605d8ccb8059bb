import shutil
from dataclasses import asdict, dataclass

import esper
import numpy as np
import pytest

from components import DroppedItem, Kind, Notice, Player
from components.voxels.grid import around
from game.testing import Sandbox
from game.world_file import migrations
from game.worldgen.landscape import Landscape
from systems import CollisionSystem, GravitySystem, StreamingSystem, teleport
from tests.game.saves import gems, sample


def notices(box):
    box.saved.autosave()
    return [notice.text for notice in box.events(Notice)]


def test_everything_comes_back(path):
    sample.build(path)
    sample.check(path)
    sample.check(path)


@pytest.mark.parametrize("number", range(1, migrations.current_format() + 1))
def test_the_fixture_of_every_format_opens_whole(path, number):
    sample.check(shutil.copy(sample.FIXTURES / f"format_{number}.world", path), number)


def test_a_world_survives_losing_a_mod_and_getting_it_back(path):
    sample.build(path)
    with Sandbox([GravitySystem, CollisionSystem], world=path) as box:
        assert (box.blocks[2, 122, 1], box.blocks[16, 122, 0]) == ("gems:ruby_stairs", "air")
        assert any("the mod gems, which is not loaded" in text for text in notices(box))
        assert esper.get_component(Kind) == []
        box.blocks[9, 200, 9] = "dirt"
        box.run(seconds=1)
        box.save()
        box.world.blocks.detach([(0, 0), (1, 0)])
    sample.check(path)


def test_a_column_that_was_seen_never_changes_with_the_generator(path, monkeypatch):
    with Sandbox([], seed=1, world=path) as box:
        seen = box.world.blocks.require((2, 2)).blocks.array()
    monkeypatch.setattr(Landscape, "column", lambda self, key: np.zeros((0, 16, 16), np.uint16))
    with Sandbox([], world=path) as box:
        assert np.array_equal(box.world.blocks.require((2, 2)).blocks.array(), seen)
        assert box.blocks[900, 0, 0] == "air"


@pytest.mark.parametrize("saves", [False, True])
def test_items_and_edits_leave_and_return_with_their_column(path, saves):
    with Sandbox([StreamingSystem], generator="flat", world=path) as box:
        player = box.add_player()
        box.blocks[1, 64, 1] = "bricks"
        stable_id = box.world.identify(box.drop("dirt", 5, at=(3, 64, 3)))
        for x, items in [(0, 1), (900, 0), (0, 1), (900, 0), (0, 1)]:
            teleport(player, (x, 64, 0))
            box.settle()
            assert len(esper.get_component(DroppedItem)) == items
            if saves:
                box.save()
        assert box.world.blocks[1, 64, 1] == "bricks"
        esper.delete_entity(box.world.find(stable_id))
    with Sandbox([], world=path) as box:
        assert (box.blocks[1, 64, 1], esper.get_component(DroppedItem)) == ("bricks", [])


def test_an_item_that_moves_to_another_column_is_saved_only_there(path):
    with Sandbox([], generator="flat", world=path) as box:
        item = box.drop("dirt", at=(3, 64, 3))
        box.save()
        teleport(item, (100, 64, 3))
        box.blocks.load((0, 0), 0)
        assert len(esper.get_component(DroppedItem)) == 1
    with Sandbox([], world=path) as box:
        box.blocks.load((0, 0), 7)
        assert [box.position(item).x for item, _ in esper.get_component(DroppedItem)] == [100]


def test_a_change_to_a_blocks_inventory_is_saved_with_no_edit(path):
    sample.build(path)
    with Sandbox([], mods=[gems], world=path) as box:
        chest = box.inventory((3, 122, 1))
        box.save()
        chest.take(0)
    with Sandbox([], mods=[gems], world=path) as box:
        assert box.count((3, 122, 1), "gems:chest") == 1


def test_a_column_with_more_than_256_kinds_of_block_comes_back(path):
    def setup(mod):
        for number in range(300):
            mod.add_block(f"b{number}", color="#808080")

    cells = {(n % 16, n // 16, 0): f"test_round_trip:b{n}" for n in range(300)}
    with Sandbox([], mods=[setup], world=path) as box:
        for cell, name in cells.items():
            box.blocks[cell] = name
    with Sandbox([], mods=[setup], world=path) as box:
        assert {cell: box.blocks[cell] for cell in cells} == cells


def test_a_component_gains_and_loses_fields_and_is_kept_while_it_does_not_fit(path):
    def reopen(**fields):
        kind = dataclass(
            type("Pouch", (), {"__annotations__": {n: type(v) for n, v in fields.items()}, **fields})
        )
        with Sandbox([], mods=[lambda mod: mod.add_component(kind)], world=path) as box:
            found = [asdict(pouch) for _, pouch in esper.get_component(kind)]
            if not esper.get_component(Player):
                esper.add_component(box.add_player(), kind(5, "old"))
            return found, notices(box)

    reopen(coins=0, label="")
    assert reopen(coins=0, gems=2) == ([{"coins": 5, "gems": 2}], [])
    found, [complaint] = reopen(coins="")
    assert (found, "Pouch no longer fits" in complaint) == ([], True)
    assert reopen(coins=0)[0] == [{"coins": 5}]


def test_a_value_that_cannot_be_saved_is_reported_and_the_rest_is_saved(path):
    sample.build(path)
    with Sandbox([], mods=[gems], world=path) as box:
        gems.storage["bad"] = object()
        [(player, _)] = esper.get_component(Player)
        box.get(player, gems.Charm).charges = object()
        box.world.blocks.data(3, 122, 1).values["bad"] = object()
        box.blocks[5, 200, 5] = "glass"
        box.save()
        assert len(notices(box)) == 3
    with Sandbox([], mods=[gems], world=path) as box:
        assert (box.blocks[5, 200, 5], gems.storage) == ("glass", {"mined": {"ruby": 12}})
        assert box.count((3, 122, 1), "gems:chest") == 2
        assert box.world.blocks.data(3, 122, 1).values == {"lock": [1, 2.5, None]}
        assert box.get(esper.get_component(Player)[0][0], gems.Charm).charges == 3


def test_generated_terrain_takes_under_two_and_a_half_kilobytes_a_column(path):
    keys = [(x * 9, z * 9) for x, z in around((0, 0), 9)]
    with Sandbox([], seed=42, world=path) as box:
        for key in keys:
            box.blocks.load(key, 0)
    assert path.stat().st_size / len(keys) < 2500
