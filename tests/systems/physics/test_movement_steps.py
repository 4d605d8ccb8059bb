"""The host's physics systems and a guest's `advance` move a player by the same steps."""

from dataclasses import fields, replace
from random import Random

import pytest
from pyglm import glm

from components import Body, Intent, Player, Velocity
from components.rules import TICK
from systems import CollisionSystem, CrowdingSystem, CurrentSystem, GravitySystem, MovementSystem
from systems.shared.physics.movement_steps import MOVEMENT_STEPS, MovementState, advance

STAGES = [field.name for field in fields(MOVEMENT_STEPS)]
PHYSICS = [MovementSystem, GravitySystem, CurrentSystem, CollisionSystem]


def state_of(box, player):
    return MovementState(
        box.position(player),
        glm.dvec3(box.get(player, Velocity).value),
        replace(box.get(player, Body)),
        replace(box.get(player, Player)),
    )


def predict_last_tick(box, player, state):
    [currents] = [each.entry for each in box.simulation.schedule.running if each.entry.place is CurrentSystem]
    due = (box.world.clock.ticks + currents.tick_offset) % currents.every == 0
    current_dt = TICK * currents.every if due else 0.0
    advance(state, box.world, box.get(player, Intent), current_dt, max_speed=1000)


@pytest.mark.parametrize("mode", ["survival", "creative"])
@pytest.mark.parametrize("seed", range(3))
def test_advance_ends_exactly_where_the_hosts_systems_do(sandbox, seed, mode):
    random, box = Random(seed), sandbox(PHYSICS)
    box.blocks.fill((-7, 0, -7), (7, 12, 7), "stone")
    box.blocks.fill((-6, 1, -6), (6, 11, 6), "air")
    clutter = ["stone", "oak_slab", "ice", "ladder", "water", "water[level=3]", "water[level=6]"]
    for _ in range(200):
        cell = random.randint(-6, 6), random.randint(1, 2), random.randint(-6, 6)
        box.blocks[cell] = random.choice(clutter)
    player = box.add_player(at=(0.5, 4, 0.5), mode=mode)
    state = state_of(box, player)
    for _ in range(100):
        box.act(player, forward=random.uniform(-1, 1), yaw=random.uniform(0, 360))
        box.act(player, **{key: random.random() < 0.3 for key in ("jump", "sprint", "sneak")})
        for _ in range(6):
            box.step()
            predict_last_tick(box, player, state)
            assert (state.feet, state.velocity) == (box.position(player), box.get(player, Velocity).value)


def test_a_step_added_to_any_stage_runs_on_both_sides_in_the_same_order(sandbox, monkeypatch):
    box = sandbox(PHYSICS)
    box.blocks.fill((-1, 0, -1), (1, 9, 1), "water")
    player = box.add_player(at=(0.5, 5, 0.5))
    box.step()
    calls = []

    def recorder(stage):
        return lambda *arguments: calls.append((stage, arguments[-1]))

    for stage in STAGES:
        steps = getattr(MOVEMENT_STEPS, stage)
        if isinstance(steps, tuple):
            monkeypatch.setattr(MOVEMENT_STEPS, stage, (*steps, recorder(stage)))
        else:
            monkeypatch.setattr(MOVEMENT_STEPS, stage, recorder(stage))

    stages_run = set()
    for _ in range(10):
        state = state_of(box, player)
        box.step()
        on_the_host = calls.copy()
        calls.clear()
        predict_last_tick(box, player, state)
        assert calls == on_the_host
        stages_run.update(stage for stage, _ in calls)
        calls.clear()
    assert stages_run == set(STAGES)


def test_no_other_system_runs_among_the_stages_but_crowding_which_spares_players(sandbox):
    order = list(sandbox().simulation.schedule.systems)
    among = order[order.index(MovementSystem) : order.index(CollisionSystem) + 1]
    assert [system for system in among if system is not CrowdingSystem] == PHYSICS
