from threading import Event

import esper

from components import Chunk, ColumnLoaded, Viewer
from game.testing import Sandbox
from systems import StreamingSystem, teleport
from systems.core.work_budget import CROWD_VIEWERS
from systems.core.workers import Workers
from systems.shared.chunks.jobs import ColumnJobs


def viewer(box, distance, **intent):
    player = box.add_player(at=(8, 64, 8))
    box.get(player, Viewer).distance = distance
    box.act(player, **intent)
    return player


def test_everything_in_range_loads_as_a_chunk_entity_and_unloads_behind():
    with Sandbox([StreamingSystem], generator="flat") as box:
        player = viewer(box, 4)
        box.settle()
        chunks = box.world.blocks.chunks
        assert {(x, z) for x in range(-4, 5) for z in range(-4, 5)} <= chunks.keys()
        assert (7, 0) not in chunks
        teleport(player, (1608, 64, 8))
        box.settle()
        assert min(x for x, _ in chunks) == 94
        assert {chunk.key for _, chunk in esper.get_component(Chunk)} == chunks.keys()


def test_the_nearest_columns_and_those_ahead_load_first():
    with Sandbox([StreamingSystem], generator="flat") as box:
        viewer(box, 8, yaw=90)
        box.settle()
        order = [load.key for load in box.events(ColumnLoaded)]
        assert order[0] == (0, 0)
        assert order.index((2, 0)) < order.index((6, 0)) < order.index((-6, 0))


def test_leaving_cancels_the_columns_that_were_still_to_load():
    with Sandbox([StreamingSystem], generator="flat") as box:
        player = viewer(box, 8)
        box.step()
        loaded_here = len(box.events(ColumnLoaded))
        teleport(player, (16000, 64, 0))
        box.settle()
        assert sum(load.key[0] < 500 for load in box.events(ColumnLoaded)) == loaded_here < 30


def test_edits_survive_walking_away_and_back():
    with Sandbox([StreamingSystem], generator="flat") as box:
        player = viewer(box, 1)
        box.blocks[3, 64, 3] = "bricks"
        for _ in range(2):
            box.settle()
            teleport(player, (900, 64, 0))
            box.settle()
            assert box.world.blocks[3, 64, 3] is None
            teleport(player, (8, 64, 8))
            box.settle()
            assert box.world.blocks[3, 64, 3] == "bricks"


def test_a_write_is_not_undone_by_a_worker_that_was_loading_the_same_column():
    with Sandbox([StreamingSystem], generator="flat") as box:
        viewer(box, 3)
        box.step()
        box.simulation.workers.run_here(100)
        cells = [(x * 16, 64, z * 16) for x in range(-3, 4) for z in range(-3, 4)]
        for cell in cells:
            box.blocks[cell] = "bricks"
        box.settle()
        assert {box.world.blocks[cell] for cell in cells} == {"bricks"}


def test_workers_take_the_most_urgent_job_first_and_skip_cancelled_ones():
    workers, gate, ran = Workers(1), Event(), []
    workers.submit(-1, gate.wait)
    jobs = {priority: workers.submit(priority, lambda p=priority: ran.append(p)) for priority in (3, 1, 2)}
    jobs[2].cancel()
    gate.set()
    jobs[3].result(timeout=30)
    workers.close()
    assert ran == [1, 3]


def test_a_result_that_went_stale_is_dropped():
    workers = Workers(0)
    jobs = ColumnJobs(workers)
    for version in ("stale", "fresh"):
        jobs.request((0, 0))
        jobs.start(lambda key, version=version: lambda: version)
        workers.run_here(1)
    assert list(jobs.finished(10)) == [((0, 0), "fresh")]


def test_among_a_crowd_columns_arrive_on_one_tick_in_three():
    with Sandbox([StreamingSystem], generator="flat") as box:
        for _ in range(CROWD_VIEWERS):
            viewer(box, 8)
        box.step(3)
        arrivals = []
        for _ in range(9):
            before = len(box.world.blocks.chunks)
            box.step()
            arrivals.append(len(box.world.blocks.chunks) > before)
        assert sorted(arrivals[:3]) == [False, False, True]
        assert arrivals == arrivals[:3] * 3
