"""The work budget decides how much the systems do on a tick, and a mod's subclass is held to it too."""

from math import inf

import esper
import pytest
from pyglm import glm

from components import Camera, ChunkMesh, Hand, Viewer
from components.players.player import Guest
from components.voxels.blocks import ColumnSource
from game.testing import Sandbox
from systems import InteractionSystem, LightingSystem, MeshingSystem, StreamingSystem, teleport
from systems.core import work_budget
from systems.core.work_budget import CROWD_VIEWERS, IDLE_AIM_PERIOD_TICKS, MAX_STRAY_COLUMNS, WorkBudget
from systems.core.workers import Workers

DT = 1 / 60


@pytest.fixture
def budget():
    with Sandbox([]) as box:
        yield box.simulation.services[WorkBudget]


def test_streaming_runs_every_step_until_there_is_a_crowd_and_then_one_in_turn(budget):
    def turns(dt, viewers):
        return ["".join(budget.streaming_steps("abc", dt, viewers)) for _ in range(3)]

    assert turns(DT, CROWD_VIEWERS - 1) == ["abc"] * 3
    alone = budget.loads_to_start(100), budget.loads_to_finish()
    assert turns(DT, CROWD_VIEWERS) == ["a", "b", "c"]
    assert (budget.loads_to_start(100), budget.loads_to_finish()) == (3 * alone[0], 3 * alone[1])
    assert turns(0.0, CROWD_VIEWERS) == ["abc"] * 3


def test_the_wall_clock_matters_only_when_there_is_a_deadline(budget, monkeypatch):
    monkeypatch.setattr(work_budget, "perf_counter", lambda: 1e12)
    assert not budget.should_defer()
    budget.deadline = 1e12 - 1
    assert not budget.streaming_steps("abc", DT, 1)
    assert budget.deferred


def test_unloading_waits_for_a_move_or_for_too_many_strays(budget):
    assert not budget.should_unload(False, MAX_STRAY_COLUMNS)
    assert budget.should_unload(False, MAX_STRAY_COLUMNS + 1)
    assert budget.should_unload(True, 0)


def test_columns_are_kept_loaded_for_as_long_as_that_is_asked():
    with Sandbox([StreamingSystem], generator="flat") as box:
        player, budget = box.add_player(at=(8, 64, 8)), box.simulation.budget
        box.get(player, Viewer).distance = 1
        box.settle()
        with budget.keeping_columns_loaded():
            with pytest.raises(ZeroDivisionError), budget.keeping_columns_loaded():
                divmod(1, 0)
            teleport(player, (808, 64, 8))
            box.settle()
            assert {(0, 0), (50, 0)} <= box.world.blocks.chunks.keys()
        teleport(player, (824, 64, 8))
        box.settle()
        assert (0, 0) not in box.world.blocks.chunks


def test_guests_limit_the_light_and_widen_the_search_for_meshes(budget):
    host = esper.create_entity(Viewer(12))
    assert (budget.limits_lighting(), budget.remesh_radius(12, 5)) == (False, 5)
    guest = esper.create_entity(Viewer(12), Guest())
    assert (budget.limits_lighting(), budget.remesh_radius(12, 5)) == (True, 12)
    assert (budget.light_radius(host, 12), budget.light_radius(guest, 12)) == (13, 4)


def test_lighting_is_time_sliced_only_on_a_host_with_no_camera(budget):
    def turns(dt, limited):
        return [budget.lighting_turn(dt, limited)[:2] for _ in range(3)]

    assert turns(DT, limited=False) == turns(0.0, limited=True) == [(True, True)] * 3
    assert turns(DT, limited=True) == [(True, False), (False, True), (False, False)]
    esper.create_entity(Camera())
    assert turns(DT, limited=True) == [(True, True)] * 3


def test_a_host_relights_at_once_only_what_its_own_camera_is_near(budget):
    edited = [(1, 0), (40, 0)]
    esper.create_entity(Camera(eye=glm.dvec3(8, 64, 8)))
    assert budget.urgent_relights(edited, limited=False) == edited
    assert budget.urgent_relights(edited, limited=True) == [(1, 0)]
    assert [budget.may_relight_in_background() for _ in range(6)] == [True, False, False] * 2


def test_an_idle_guest_is_aimed_once_in_each_period(budget):
    guest, ticks = esper.create_entity(Guest()), range(IDLE_AIM_PERIOD_TICKS)
    assert sum(guest not in budget.may_skip_idle_aim(tick) for tick in ticks) == 1


class ModStreaming(StreamingSystem):
    def __init__(self, source: ColumnSource, workers: Workers):
        super().__init__(source, workers)


class ModLighting(LightingSystem):
    def __init__(self, workers: Workers):
        super().__init__(workers)


class ModMeshing(MeshingSystem):
    def __init__(self, workers: Workers):
        super().__init__(workers)


def test_subclasses_that_know_nothing_of_the_budget_still_keep_to_it():
    with Sandbox([ModStreaming, ModLighting, ModMeshing], generator="flat") as box:
        box.get(box.add_player(at=(8, 64, 8)), Viewer).distance = 1
        box.simulation.budget.deadline = -inf
        box.step(60)
        assert (2, 0) not in box.world.blocks.chunks
        box.simulation.budget.deadline = inf
        box.step(60)
        assert esper.has_component(box.world.blocks.chunks[0, 0].entity, ChunkMesh)


class CallsSuper(InteractionSystem):
    def __init__(self):
        super().__init__()


class SkipsSuper(InteractionSystem):
    def __init__(self):
        self.own_state = 0


@pytest.mark.parametrize("system", [CallsSuper, SkipsSuper])
def test_a_subclass_of_interaction_need_not_pass_a_budget(system):
    with Sandbox([system]) as box:
        player = box.add_player(at=(0.5, 10, 0.5))
        box.blocks[0, 11, -3] = "stone"
        box.step()
        assert box.get(player, Hand).target.cell == (0, 11, -3)
