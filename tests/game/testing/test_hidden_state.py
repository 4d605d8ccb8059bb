"""What happens in a world does not depend on unrelated systems, unrelated entities or other worlds."""

from collections import Counter

import esper
import pytest

from components import Chunk, DroppedItem, Health, ItemStack, Timer
from game.testing import Sandbox
from systems import (
    SteeringSystem,
    System,
    WanderingSystem,
    break_block,
    damage,
    drop,
    give,
    place_block,
    shoot,
)


def positions_after(seconds, kinds, mods=(), ids_skipped=0):
    """Where a crowd of creatures gets to in a night, beside a player who cannot die."""
    with Sandbox(mods=mods, generator="flat") as box:
        box.world.clock.hour = 21
        for _ in range(ids_skipped):
            esper.delete_entity(box.add(), immediate=True)
        player = box.add_player(at=(0.5, 64, 0.5))
        esper.add_component(player, Health(1e9, 1e9))
        creatures = [box.spawn(kind, at=(3.5 + n / 2, 64, 3.5)) for n, kind in enumerate(kinds)]
        box.run(seconds)
        return [box.position(creature) for creature in creatures]


def test_a_system_that_does_nothing_changes_nothing():
    class Nothing(System):
        def process(self, dt):
            pass

    def setup(mod):
        mod.add_system(Nothing, before=WanderingSystem)

    herd = ["woolback"] * 3
    assert positions_after(10, herd) == positions_after(10, herd, mods=[setup])


@pytest.mark.parametrize("ids_skipped", [1, 27, 1020])
def test_what_creatures_do_does_not_depend_on_their_ids(ids_skipped):
    crowd = ["woolback", "gloam", "snuffler", "gloam", "tuftling", "woolback"]
    assert positions_after(6, crowd) == positions_after(6, crowd, ids_skipped=ids_skipped)


def test_built_in_systems_that_run_now_and_then_are_spread_over_the_ticks(sandbox):
    periodic = [each.entry for each in sandbox().simulation.schedule.running if each.entry.every > 1]
    due = Counter(
        tick for tick in range(3600) for entry in periodic if (tick + entry.tick_offset) % entry.every == 0
    )
    assert max(due.values()) <= len(periodic) / 2
    # The two that cost most in a crowd never share a tick.
    wandering, steering = (entry for entry in periodic if entry.place in (WanderingSystem, SteeringSystem))
    assert wandering.every % steering.every == 0
    assert wandering.tick_offset % steering.every != steering.tick_offset


def test_a_mods_system_runs_on_the_multiples_of_its_period(sandbox):
    ticks = []

    class Slow(System):
        def process(self, dt):
            ticks.append(self.world.clock.ticks)

    sandbox(mods=[lambda mod: mod.add_system(Slow, every=7)]).step(21)
    assert ticks == [7, 14, 21]


def test_a_world_reaches_its_own_entities_while_another_is_current():
    def setup(mod):
        mod.add_timer("ring", lambda world, timer: None)

    with Sandbox([], mods=[setup]) as outer:
        with Sandbox([]):
            animal = outer.world.spawn("woolback", at=(1, 1, 1))
            assert outer.world.nearby((1, 1, 1), 5) == [animal]
            assert outer.world.find(outer.world.identify(animal)) == animal
            outer.world.after(1, "test_hidden_state:ring")
            assert list(esper.get_entities()) == []
        assert len(esper.get_component(Timer)) == 1


def test_blocks_and_actions_reach_their_own_world_while_another_is_current():
    with Sandbox([], generator="flat") as outer:
        world, player = outer.world, outer.add_player()
        with Sandbox([]):
            world.blocks[500, 70, 0] = "stone"
            assert place_block(world, (600, 64, 0), "stone")
            assert break_block(world=world, cell=(700, 63, 0))
            assert damage(world, player, 3)
            give(world, player, "dirt")
            drop(world, ItemStack("dirt"), (0, 70, 0))
            shoot(world, "arrow", (0, 70, 0), (1, 0, 0))
            assert list(esper.get_entities()) == []
        assert (outer.get(player, Health).points, outer.count(player, "dirt")) == (17, 1)
        assert len(esper.get_component(DroppedItem)) == 2
        assert {chunk.key for _, chunk in esper.get_component(Chunk)} == set(world.blocks.chunks)
