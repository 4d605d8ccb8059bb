"""What a restore brings back, and what it leaves alone."""

import gc
import weakref
from dataclasses import dataclass, fields

import esper
import pytest

from components import Camera, Chunk, ColumnLoaded, ColumnUnloaded, GameError, Health, Inventory, ItemStack
from components.events.builtin import ColumnEdited
from game.snapshots.columns import ColumnState
from systems import GravitySystem, System
from tests.game.snapshots import hoard
from tests.game.snapshots.conftest import as_data, future, restore_data


@pytest.fixture
def box(sandbox):
    box = sandbox([hoard.HoardSystem], mods=[hoard])
    box.step(5)
    return box


def test_a_mods_fields_components_service_and_storage_come_back_here_and_elsewhere(box, sandbox):
    snapshot = box.snapshot()
    original = future(box, 12, every=3)
    box.restore(snapshot)
    assert future(box, 12, every=3) == original
    other = sandbox([hoard.HoardSystem], mods=[hoard])
    restore_data(other, as_data(snapshot))
    assert future(other, 12, every=3) == original


def test_a_field_that_was_added_since_goes_and_a_transient_one_is_left_to_the_system(box):
    system, snapshot = box.simulation.system(hoard.HoardSystem), box.snapshot()
    system.added = True
    box.set_setting("hoard:greed", 5)
    box.restore(snapshot)
    assert (hasattr(system, "added"), system.cache) == (False, "refreshed")
    assert box.simulation.registry.settings["hoard:greed"].value == 1


def test_entity_ids_and_the_components_that_a_test_holds_stay_valid(box):
    player = box.add_player()
    inventory, snapshot = box.get(player, Inventory), box.snapshot()
    box.give(player, "dirt")
    newcomer = box.add(Health())
    esper.delete_entity(player, immediate=True)
    box.restore(snapshot)
    assert box.get(player, Inventory) is inventory
    assert (inventory.count("dirt"), esper.entity_exists(newcomer)) == (0, False)
    assert box.add(Health()) == newcomer


def test_a_write_after_a_restore_does_not_reach_the_snapshot(box):
    box.blocks[0, 5, 0] = "chest"
    box.inventory((0, 5, 0)).slots[0] = ItemStack("dirt", 2, {"notes": [1]})
    snapshot, digest = box.snapshot(), box.digest()
    for _ in range(2):
        box.inventory((0, 5, 0)).slots[0].data["notes"].append(2)
        box.blocks[0, 5, 0] = box.blocks[1, 5, 0] = "stone"
        box.restore(snapshot)
        assert (box.blocks[1, 5, 0], box.digest()) == ("air", digest)


def test_a_camera_stays_as_it_is_and_whatever_draws_hears_which_columns_changed(box):
    player = box.add_player()
    box.blocks[100, 5, 0] = box.blocks[200, 5, 0] = box.blocks[300, 5, 0] = "stone"
    box.step()
    snapshot = box.snapshot()
    esper.add_component(player, camera := Camera())
    box.blocks[100, 5, 0] = box.blocks[400, 5, 0] = "dirt"
    box.world.blocks.detach([(12, 0)])
    readers = [box.world.events.reader(kind) for kind in (ColumnEdited, ColumnLoaded, ColumnUnloaded)]
    box.restore(snapshot)
    assert box.get(player, Camera) is camera
    assert [[event.key for event in reader] for reader in readers] == [[(6, 0)], [(12, 0)], [(25, 0)]]


def test_a_system_that_was_switched_off_is_off_again(sandbox):
    box = sandbox([GravitySystem])
    box.switch(GravitySystem, on=False)
    snapshot = box.snapshot()
    box.switch(GravitySystem, on=True)
    box.restore(snapshot)
    assert box.simulation.schedule.switched_off == {GravitySystem}


def test_light_is_right_after_going_back_to_before_any_was_asked_for(box):
    box.blocks[0, 5, 0] = "glowstone"
    snapshot = box.snapshot()
    box.blocks[0, 5, 0] = "air"
    assert box.blocks.light(1, 5, 0) == (15, 0)
    box.restore(snapshot)
    assert box.blocks.light(1, 5, 0) == (15, 14)


def test_a_field_that_cannot_be_copied_is_named(sandbox):
    class Counting(System):
        def __init__(self):
            self.plans = {"first": [(1, (number for number in range(9)))]}

        def process(self, dt):
            pass

    with pytest.raises(GameError, match=r"Counting\.plans holds a generator.*@transient"):
        sandbox([Counting]).snapshot()


def test_the_world_keeps_nothing_alive_from_a_future_that_was_abandoned(box):
    snapshot = box.snapshot()
    box.step(4)
    gem = weakref.ref(box.simulation.system(hoard.HoardSystem).favourite)
    box.restore(snapshot)
    gc.collect(0)
    assert gem() is None


def test_every_field_of_a_column_is_copied_or_is_only_for_saving_and_drawing():
    left_out = {field.name for field in fields(Chunk)} - set(ColumnState._fields)
    assert left_out == {"recorded_data", "strokes", "dormant"}


def test_a_command_can_be_undone_again_after_a_restore(box):
    player = box.add_player(mode="creative")
    box.command(player, "/fill 0 5 0 3 5 3 stone")
    snapshot = box.snapshot()
    for _ in range(2):
        assert box.blocks[1, 5, 1] == "stone"
        box.command(player, "/undo")
        assert box.blocks[1, 5, 1] == "air"
        box.restore(snapshot)


def test_a_class_that_only_a_test_knows_goes_to_another_sandbox(sandbox):
    @dataclass
    class Marker:
        number: int

    one, other = sandbox([]), sandbox([])
    entity = one.add(Marker(3))
    other.restore(one.snapshot())
    assert other.get(entity, Marker) == Marker(3)
