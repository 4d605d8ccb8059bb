from itertools import product
from math import floor
from random import Random

import esper
import pytest
from pyglm import glm

from components import Body, Intent, Position, Velocity
from components.voxels.grid import cell_at
from game.testing import Sandbox
from systems import AbyssSystem, CollisionSystem, GravitySystem, InteractionSystem, MovementSystem
from systems.shared.physics.swept_aabb import move


def depth_in_solids(box, entity):
    """The furthest that a body is inside any solid box, worked out with none of the game's geometry."""
    feet, body = box.position(entity), box.get(entity, Body)
    low = (feet.x - body.width / 2, feet.y, feet.z - body.width / 2)
    high = (feet.x + body.width / 2, feet.y + body.height, feet.z + body.width / 2)
    return max(
        (
            min(min(high[a], cell[a] + solid[a + 3]) - max(low[a], cell[a] + solid[a]) for a in range(3))
            for cell in product(*(range(floor(low[a]), floor(high[a]) + 1) for a in range(3)))
            for solid in box.world.blocks.at(*cell).solids
        ),
        default=0,
    )


@pytest.mark.parametrize("origin", [0, 20_000_000])
@pytest.mark.parametrize("seed", range(6))
def test_a_body_never_overlaps_a_solid(seed, origin):
    random = Random(seed)
    clutter = ["stone", "oak_slab", "oak_slab[half=top]", "oak_stairs[facing=east]", "cactus", "water", "ice"]
    with Sandbox([MovementSystem, GravitySystem, CollisionSystem, InteractionSystem]) as box:
        box.blocks.fill((origin - 7, 0, origin - 7), (origin + 7, 12, origin + 7), "bedrock")
        box.blocks.fill((origin - 6, 1, origin - 6), (origin + 6, 11, origin + 6), "air")
        for _ in range(170):
            x, y, z = random.randint(-6, 6), random.randint(1, 7), random.randint(-6, 6)
            box.blocks[origin + x, y, origin + z] = random.choice(clutter)
        player = box.add_player(at=(origin + 0.5, 9, origin + 0.5))
        item = box.drop("dirt", at=(origin + 2.5, 9, origin + 0.5))
        box.give(player, "oak_stairs", 64)
        for _ in range(60):
            box.act(player, forward=random.uniform(-1, 1), strafe=random.uniform(-1, 1))
            box.act(player, yaw=random.uniform(0, 360), pitch=random.uniform(-90, 90))
            box.act(player, **{key: random.random() < 0.4 for key in ("jump", "sprint", "sneak", "use")})
            if random.random() < 0.3:
                kick = glm.dvec3(*(random.uniform(-1, 1) for _ in range(3))) * random.choice([10, 300])
                box.get(player, Velocity).value += kick
            for _ in range(10):
                box.step()
                assert depth_in_solids(box, player) < 1e-6
                assert 1 <= box.position(player).y <= 12 - 1.8 + 1e-6
        box.act(player, use=False)
        box.step()
        assert depth_in_solids(box, item) < 1e-6


@pytest.mark.parametrize("speed", [80, 5000, 1e12])
def test_no_speed_passes_through_a_floor(box, speed):
    player = box.add_player(at=(0.5, 60, 0.5))
    box.get(player, Velocity).value.y = -speed
    box.run(seconds=1)
    assert box.position(player).y == 10


def test_a_body_slides_along_a_wall(box, player):
    box.blocks.fill((-20, 10, -1), (20, 12, -1), "stone")
    box.act(player, forward=1, yaw=45)
    box.run(seconds=2)
    assert box.position(player).z == pytest.approx(0.3)
    assert box.position(player).x > 6


def test_a_block_written_over_a_body_pushes_it_out(box, player):
    box.blocks.fill((-3, 10, -3), (3, 14, 3), "stone")
    box.step()
    assert box.position(player) == glm.dvec3(0.5, 15, 0.5)


def test_a_body_waits_for_unloaded_terrain(box):
    player = box.add_player(at=(1000.5, 50, 0.5))
    for _ in range(30):
        box.simulation.schedule.tick()  # Unlike box.step, this loads nothing.
    assert box.position(player).y == 50
    box.step(30)
    assert box.position(player).y < 47


def test_the_edge_of_the_world_is_a_wall(box):
    box.blocks.fill((29_999_990, 9, 0), (29_999_999, 9, 0), "stone")
    player = box.add_player(at=(29_999_995, 10, 0.5))
    box.act(player, forward=1, yaw=90)
    box.run(seconds=3)
    assert box.position(player).x == pytest.approx(30_000_000 - 0.3, abs=1e-6)


@pytest.mark.parametrize("disturbance", ["push", "move", "dig"])
def test_a_resting_item_sleeps_until_it_is_disturbed(box, disturbance):
    item = box.drop("dirt", at=(0.5, 11, 0.5))
    box.run(seconds=1)
    assert box.get(item, Body).asleep
    if disturbance == "push":
        box.get(item, Velocity).value.y = 8
    elif disturbance == "move":
        box.get(item, Position).value.x = 40
    else:
        box.blocks[0, 9, 0] = "air"
    box.run(seconds=0.5)
    assert abs(box.position(item).y - 10) > 0.5


def test_a_bouncy_block_throws_a_body_back():
    def setup(mod):
        mod.add_block("jelly", color="#40d070", bounce=0.8)

    with Sandbox([GravitySystem, CollisionSystem], mods=[setup]) as box:
        box.blocks[0, 9, 0] = "test_collision:jelly"
        player = box.add_player(at=(0.5, 14, 0.5))
        box.run(seconds=0.9)
        assert 11.5 < box.position(player).y < 13


def test_falling_out_of_the_world_returns_a_player_and_deletes_an_item():
    with Sandbox([AbyssSystem]) as box:
        player, item = box.add_player(at=(40, -500, 0)), box.drop("dirt", at=(0, -500, 0))
        box.run(seconds=1)
        assert box.position(player) == box.world.spawn_point
        with pytest.raises(KeyError, match="does not exist"):
            box.position(item)


@pytest.mark.parametrize("flying", [False, True])
def test_remembering_open_space_changes_no_move(box, flying):
    box.blocks.fill((-4, 63, -4), (4, 72, 4), "stone")
    box.blocks.fill((-3, 64, -3), (3, 71, 3), "air")
    box.blocks.fill((-3, 64, -3), (3, 67, 3), "water")
    box.blocks[1, 65, 1] = box.blocks[1, 70, 1] = "ladder"
    random, blocks, remembered = Random(1), box.world.blocks, 0
    twins = [(glm.dvec3(0.5, 66 + 3 * flying, 0.5), Body(0.5, 0.45, flying=flying)) for _ in range(2)]
    for tick in range(3000):
        if tick % 50 == 0:
            velocity = glm.dvec3(*(random.uniform(-2, 2) for _ in range(3)))
        if tick % 170 == 0:
            blocks[cell_at(twins[0][0] + velocity / 2)] = random.choice(["water", "air", "cobweb"])
        twins[1][1].open_space = None
        remembered += twins[0][1].open_space is not None
        for feet, body in twins:
            move(feet, glm.dvec3(velocity), body, blocks, 1 / 60)
        assert twins[0] == twins[1]
    assert remembered > 100


@pytest.mark.parametrize("width", [0.25, 0.6, 1.4])
def test_remembering_open_floor_changes_no_move_on_uneven_ground(box, width):
    random, blocks, remembered = Random(1), box.world.blocks, 0
    box.blocks.fill((-6, 62, -6), (6, 68, 6), "stone")
    box.blocks.fill((-5, 64, -5), (5, 68, 5), "air")
    for _ in range(40):
        cell = random.randint(-5, 5), random.choice([63, 63, 63, 66]), random.randint(-5, 5)
        blocks[cell] = random.choice(["oak_slab", "oak_stairs", "stone", "ice"])
    twins = [(glm.dvec3(0.5, 64, 0.5), Body(width)) for _ in range(2)]
    for tick in range(2000):
        if tick % 40 == 0:
            velocity = glm.dvec3(random.uniform(-3, 3), -2, random.uniform(-3, 3))
            sneaking = random.random() < 0.2
        twins[1][1].open_floor = None
        remembered += twins[0][1].open_floor is not None
        for feet, body in twins:
            body.sneaking = sneaking
            if tick % 90 == 0:
                body.grip = 0.5  # As a mod might.
            move(feet, glm.dvec3(velocity), body, blocks, 1 / 60)
        assert twins[0] == twins[1]
    assert remembered > 400


@pytest.mark.parametrize("has_intent", [False, True])
@pytest.mark.parametrize(("medium", "change"), [("air", {"flying": False}), ("water", {"buoyancy": 0.0})])
def test_a_sleeping_body_falls_when_it_stops_flying_or_floating(sandbox, has_intent, medium, change):
    box = sandbox([MovementSystem, GravitySystem, CollisionSystem], generator="flat")
    box.blocks.fill((-2, 64, -2), (2, 70, 2), medium)
    body = Body(flying=medium == "air", buoyancy=1.0)
    body.submerged = float(medium == "water")
    entity = esper.create_entity(Position(glm.dvec3(0.5, 66, 0.5)), Velocity(), body)
    if has_intent:
        esper.add_component(entity, Intent())
    box.run(seconds=1)
    assert body.asleep
    assert box.position(entity).y > 65
    for name, value in change.items():
        setattr(body, name, value)
    box.run(seconds=3)
    assert box.position(entity).y == 64
