"""A restored world goes on exactly as the original did."""

from random import Random

import esper
import pytest

from benchmarks.snapshots import busy_run, in_another_process
from components import NeighborChanged, Position, Velocity
from game.testing import Sandbox
from tests.game.snapshots import scenes
from tests.game.snapshots.conftest import as_data, future, restore_data


@pytest.mark.parametrize("scene", scenes.SCENES)
def test_a_scene_goes_on_alike_after_a_restore_here_or_in_another_sandbox(scene):
    with Sandbox(generator="flat") as box:
        scenes.step_into(box, scene)
        snapshot = box.snapshot()
        original = future(box)
        box.restore(snapshot)
        assert future(box) == original
    with Sandbox(generator="flat") as other:
        restore_data(other, as_data(snapshot))
        assert future(other) == original


@pytest.mark.parametrize("scene", [scenes.flood, scenes.circuit_pulse, scenes.hoppers])
def test_neither_a_snapshot_nor_the_start_of_a_save_changes_the_future(scene):
    ends = []
    for is_watched in (False, True):
        with Sandbox(generator="flat") as box:
            scenes.step_into(box, scene)
            for _ in range(20):
                if is_watched:
                    box.snapshot()
                    box.simulation.schedule.store_pending()
                box.step(2)
            ends.append(box.digest())
    assert ends[0] == ends[1]


def test_snapshots_can_be_restored_in_any_order_and_many_times(meadow):
    scenes.step_into(meadow, scenes.fight)
    moments = []
    for _ in range(4):
        moments.append((meadow.snapshot(), future(meadow, 5, every=5)))
    for snapshot, original in Random(1).choices(moments, k=8):
        meadow.restore(snapshot)
        assert future(meadow, 5, every=5) == original


def test_a_run_is_the_same_in_a_process_with_another_hash_seed():
    assert in_another_process(seed=3, ticks=300, hash_seed=12345) == busy_run(seed=3, ticks=300)


def test_queries_list_entities_oldest_first_whatever_has_come_and_gone(sandbox):
    box = sandbox([])
    entities = [box.add(Position(), Velocity()) for _ in range(300)]
    kept = sorted(Random(1).sample(entities, 12))
    for entity in entities:
        esper.remove_component(entity, Velocity)
    for entity in reversed(kept):
        esper.add_component(entity, Velocity())
    assert [entity for entity, _ in esper.get_component(Velocity)] == kept
    assert [entity for entity, _ in esper.get_components(Velocity)] == kept
    assert [entity for entity, _ in esper.get_components(Position, Velocity)] == kept


def test_every_reader_is_still_subscribed_after_a_restore_from_data(sandbox):
    snapshot = sandbox().snapshot()
    box = sandbox()
    subjects = box.world.subjects(NeighborChanged)
    box.restore(snapshot)
    assert box.world.subjects(NeighborChanged) == subjects
