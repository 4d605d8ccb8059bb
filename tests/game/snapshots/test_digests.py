"""A digest changes with any kind of state, and with nothing else."""

import itertools

import esper
import pytest

from components import Camera, Health, ItemStack, UpdateWanted
from game import snapshots
from game.testing import Sandbox
from systems import BlockUpdateSystem, GravitySystem, System
from tests.game.snapshots import hoard

CHEST = (0, 5, 0)


def hoarder(box):
    return box.simulation.system(hoard.HoardSystem)


def ask_for_an_update(box):
    box.emit(UpdateWanted(CHEST, 9))
    box.simulation.schedule.store_pending()


def edit_and_unload(box):
    box.blocks[99, 5, 0] = "stone"
    box.world.blocks.detach([(6, 0)])


CHANGES = {
    "a block": lambda box: box.blocks.fill((1, 5, 0), (1, 5, 0), "stone"),
    "a block's property": lambda box: box.blocks.change(CHEST, facing="east"),
    "a block's values": lambda box: box.blocks.data(*CHEST).values.update(note=1),
    "a block's inventory": lambda box: box.inventory(CHEST).slots.reverse(),
    "an unloaded column": edit_and_unload,
    "a pending update": ask_for_an_update,
    "a timer": lambda box: box.world.after(5, "hoard:ring"),
    "a new entity": lambda box: box.add(Health()),
    "a deleted entity": lambda box: esper.delete_entity(esper.get_component(hoard.Gem)[0][0]),
    "a mod's component": lambda box: esper.get_component(hoard.Gem)[0][1].owners.append("Ann"),
    "a mod's storage": lambda box: box.simulation.registry.storage["hoard"].data["finds"].pop(),
    "a mod's setting": lambda box: box.set_setting("hoard:greed", 2),
    "a mod's service": lambda box: setattr(hoarder(box).vault, "coins", -1),
    "a mod's system": lambda box: hoarder(box).heat.fill(0),
    "a mod's reader": lambda box: box.emit(hoard.Found(1)),
    "the clock": lambda box: setattr(box.world.clock, "hour", 3),
    "the rules": lambda box: setattr(box.world.rules, "gravity", 3),
    "the weather": lambda box: setattr(box.world.weather, "kind", "storm"),
    "the spawn point": lambda box: setattr(box.world, "spawn_point", (1, 2, 3)),
    "the random generator": lambda box: box.world.random.random(),
}


@pytest.fixture
def box(sandbox):
    box = sandbox([hoard.HoardSystem, BlockUpdateSystem], mods=[hoard])
    box.blocks[CHEST] = "chest"
    box.inventory(CHEST).slots[0] = ItemStack("dirt")
    box.step(3)
    return box


def test_each_kind_of_state_changes_the_digest_and_is_restored(box):
    snapshot, digest = box.snapshot(), box.digest()
    for name, change in CHANGES.items():
        change(box)
        assert box.digest() != digest, name
        box.restore(snapshot)
        assert box.digest() == digest == snapshots.digest(snapshot), name


def test_looking_at_a_world_changes_no_digest(box):
    player = box.add_player()
    digest = box.digest()
    box.blocks.light(40, 5, 40)
    box.blocks.data(3, 3, 3)
    box.world.identify(player)
    box.world.clock.fraction = 0.3
    esper.add_component(player, Camera())
    assert box.digest() == digest


def test_the_way_that_a_state_was_reached_does_not_count(box):
    snapshot, digests = box.snapshot(), set()
    for cells in itertools.permutations([(1, 5, 0), (40, 5, 0), (1, 90, 0)]):
        box.restore(snapshot)
        box.blocks[cells[0][0] + 1, 7, 0] = "dirt"
        box.blocks[cells[0][0] + 1, 7, 0] = "air"
        for cell in cells:
            box.blocks[cell] = "stone"
            box.blocks.data(*CHEST).values[cell] = 1
        digests.add(box.digest())
    assert len(digests) == 1


def test_blocks_count_by_name_and_not_by_id():
    def digest_with(*names, placed):
        with Sandbox([], mods=[lambda mod: [mod.add_block(name, color="red") for name in names]]) as box:
            box.blocks[0, 0, 0] = f"test_digests:{placed}"
            return box.digest()

    ruby = digest_with("ruby", "jade", placed="ruby")
    assert ruby == digest_with("jade", "ruby", placed="ruby") != digest_with("jade", "ruby", placed="jade")


def test_a_web_of_objects_that_all_lead_to_each_other_has_a_digest(box):
    class Node:
        def __init__(self, number):
            self.number = number

    def digest_of_web(order):
        nodes = [Node(number) for number in order]
        for node in nodes:
            node.neighbours = set(nodes)
        hoarder(box).web = set(nodes)
        return box.digest()

    assert digest_of_web(range(20)) == digest_of_web(reversed(range(20))) != digest_of_web(range(1, 21))


def unsteady_from(tick):
    calls = itertools.count()

    class Unsteady(System):
        def process(self, dt):
            for _, health in esper.get_component(Health) if self.world.clock.ticks >= tick else ():
                health.points = next(calls)

    return Unsteady


def test_the_first_tick_and_system_at_which_two_runs_differ_are_found(sandbox):
    unsteady = unsteady_from(7)
    one, other = boxes = [sandbox([GravitySystem, unsteady]) for _ in range(2)]
    players = [box.add_player() for box in boxes]
    assert one.first_difference(other, ticks=5) is None
    found = one.first_difference(other, ticks=100)
    assert (found.tick, found.system, one.world.clock.ticks) == (7, unsteady, 7)
    assert str(found) == f"The runs differ on tick 7, after Unsteady, in the Health of entity {players[0]}."


def test_a_run_can_be_checked_against_itself(sandbox):
    box = sandbox([GravitySystem, unsteady := unsteady_from(4)])
    box.add_player()
    assert box.first_difference(ticks=3) is None
    assert box.first_difference(ticks=3).system is unsteady


def test_runs_that_differ_from_the_start_blame_no_system(sandbox):
    one, other = sandbox([]), sandbox([])
    other.world.rules.gravity = 1
    assert str(one.first_difference(other, ticks=9)) == "The runs differ on tick 0, in world.rules."
