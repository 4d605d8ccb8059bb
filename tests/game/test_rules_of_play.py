"""Seeded property tests: each builds small random scenes, and checks a rule that holds in them all."""

from itertools import product
from random import Random

import esper
import pytest
from pyglm import glm

from components import (
    BlockBroken,
    BlockUsed,
    Body,
    Damaged,
    Dead,
    DroppedItem,
    Exploded,
    Hand,
    Health,
    Player,
    Position,
    Respawn,
    Riding,
    Spilling,
    Workspace,
)
from components.entities.loose_blocks import Crater, LooseBlock
from components.players.survival import Belongings, Home, Sleeping
from components.voxels.grid import COMPASS
from game.testing import Sandbox
from systems import break_block, ignite, place_block, teleport
from systems.shared.physics.aabb import body_box, overlap, solids_in
from tests.machine import ROOT

seeds = pytest.mark.parametrize("seed", range(12))


def lying():
    return [item.stack for _, item in esper.get_component(DroppedItem)]


def is_in_a_solid(box, entity):
    bounds = body_box(box.position(entity), box.get(entity, Body))
    return any(overlap(bounds, solid) for solid in solids_in(box.world.blocks, bounds))


@seeds
def test_falling_stacks_land_whole(meadow, seed):
    random = Random(seed)
    stacks = {}
    for x in range(4):
        stacks[x] = random.choices(["sand", "gravel"], k=random.randint(2, 12))
        y = random.randint(65, 90)
        if random.random() < 0.3:
            meadow.blocks.fill((x, 55, 0), (x, 63, 0), "water")
        meadow.blocks[x, y, 0] = "stone"
        for height, block in enumerate(stacks[x], y + 1):
            meadow.blocks[x, height, 0] = block
        meadow.step(random.randint(0, 20))
        meadow.blocks[x, y, 0] = "air"
    meadow.run(12)
    for x, stack in stacks.items():
        column = [meadow.blocks[x, y, 0] for y in range(55, 110)]
        assert sorted(block for block in column if block in ("sand", "gravel")) == sorted(stack)
    assert lying() == []


@seeds
def test_nobody_is_hurt_by_where_they_respawn(meadow, settler, seed):
    random = Random(seed)
    centre = random.choice([0, 20])
    if centre:
        assert place_block(meadow.world, (centre, 64, 0), "bed")
        esper.add_component(settler, Home((centre, 64, 0)))
    teleport(settler, (-30.5, 64, 0.5))
    radius = random.choice([0, 1, 3, 10])
    low, high = (centre - radius, -radius), (centre + radius, radius)
    hazard = random.choice(["lava", "pit", "stone", "water"])
    if hazard == "pit":
        meadow.blocks.fill((low[0], 20, low[1]), (high[0], 63, high[1]), "air")
    else:
        meadow.blocks.fill((low[0], 65, low[1]), (high[0], 65 + radius, high[1]), hazard)
    meadow.run(12)
    meadow.damage(settler, 100)
    meadow.step(2)
    meadow.do(settler, Respawn())
    start = meadow.position(settler)
    meadow.run(3)
    assert (meadow.get(settler, Health).points, meadow.get(settler, Body).submerged) == (20, 0)
    drift = glm.distance(start.xz, meadow.position(settler).xz)
    assert (drift < 1, meadow.get(settler, Body).on_ground, is_in_a_solid(meadow, settler)) == (
        True,
        True,
        False,
    )


def test_nobody_respawns_in_a_wide_lake_of_lava(meadow, settler):
    meadow.blocks.fill((-40, 62, -40), (40, 63, 40), "lava")
    meadow.damage(settler, 100)
    meadow.step(2)
    meadow.do(settler, Respawn())
    meadow.run(2)
    assert (meadow.position(settler).y, meadow.get(settler, Health).points) == (64, 20)


@seeds
def test_stacks_that_fall_down_one_column_at_different_times_land_whole(meadow, seed):
    random, count = Random(seed), 0
    for _ in range(random.randint(10, 30)):
        bottom, height = random.randint(66, 140), random.choice([1, 1, 3, 10])
        in_the_air = [position.value.y for _, (_, position) in esper.get_components(LooseBlock, Position)]
        for y in range(bottom, bottom + height):
            if meadow.blocks[0, y, 0] == "air" and all(abs(other - y) > 2 for other in in_the_air):
                meadow.blocks[0, y, 0] = "sand"
                count += 1
        meadow.step(random.randint(0, 15))
    meadow.run(10)
    assert (sum(meadow.blocks[0, y, 0] == "sand" for y in range(64, 256)), lying()) == (count, [])


def test_belongings_are_followed_through_a_merge_and_a_reopening(tmp_path):
    with Sandbox(generator="flat", world=tmp_path / "test.world") as box:
        box.get(box.drop("cobblestone", at=(0.5, 64, 0.5)), DroppedItem).pickup_delay = 9
        box.give(player := box.add_player(at=(0.5, 64, 0.5)), "cobblestone", 5)
        box.run(1)
        box.damage(player, 100)
        box.run(3)
        assert box.get(player, Dead).belongings is Belongings.DROPPED
    with Sandbox(world=tmp_path / "test.world") as box:
        box.blocks.fill((-2, 64, -2), (2, 64, 2), "lava")
        box.run(4)
        [(_, dead)] = esper.get_component(Dead)
        assert (dead.belongings, lying()) == (Belongings.GONE, [])


def test_nothing_is_claimed_of_belongings_that_a_mod_has_taken(sandbox):
    box = sandbox(mods=[ROOT / "examples" / "mods" / "gravestone"], generator="flat")
    box.give(player := box.add_player(at=(0.5, 64, 0.5)), "diamond", 5)
    box.damage(player, 100)
    box.run(1)
    assert (box.count((0, 64, 0), "diamond"), box.get(player, Dead).belongings) == (5, Belongings.UNKNOWN)


def test_a_spawn_point_in_the_sky_is_kept_and_only_the_fall_from_it_is_harmless(meadow, settler):
    meadow.world.spawn_point = glm.dvec3(0.5, 120, 0.5)
    meadow.damage(settler, 100)
    meadow.step(2)
    meadow.do(settler, Respawn())
    assert meadow.position(settler) == meadow.world.spawn_point
    meadow.run(4)
    assert (meadow.position(settler).y, meadow.get(settler, Health).points) == (64, 20)
    teleport(settler, (0.5, 74, 0.5))
    meadow.run(1.5)
    assert meadow.get(settler, Health).points < 15


def test_a_fall_out_of_the_world_does_not_end_in_the_same_hole(meadow, settler):
    meadow.blocks.fill((0, 0, 0), (0, 63, 0), "air")
    meadow.run(8)
    assert (meadow.position(settler).y, meadow.get(settler, Health).points) == (64, 20)


@seeds
def test_a_door_never_throws_or_traps_a_body(sandbox, seed):
    random = Random(seed)
    box = sandbox()
    player = box.add_player()
    for _ in range(25):
        box.blocks.fill((-3, 7, -3), (3, 40, 3), "stone")
        for cell in product((-1, 0, 1), (10, 11, 12), (-1, 0, 1)):
            if random.random() < 0.3 or cell in ((0, 10, 0), (0, 11, 0)):
                box.blocks[cell] = "air"
        cell = 0, random.choice([10, 11]), 0
        kind = random.choice(["trapdoor[half=top,", "trapdoor[half=bottom,", "oak_door[", "oak_fence_gate["])
        box.blocks[cell] = f"{kind}open={random.choice(['yes', 'no'])},facing={random.choice(COMPASS)}]"
        teleport(player, start := glm.dvec3(random.uniform(0.3, 0.7), 10, random.uniform(0.3, 0.7)))
        if is_in_a_solid(box, player):
            continue
        box.emit(BlockUsed(cell, box.blocks[cell], player))
        box.step(3)
        assert (glm.distance(start, box.position(player)) <= 1, is_in_a_solid(box, player)) == (True, False)


def test_a_door_still_shuts_behind_a_player_in_its_doorway(meadow, settler):
    assert place_block(meadow.world, (5, 64, 5), "oak_door[open=yes,facing=north]")
    for z in (5.3, 5.7):
        teleport(settler, (5.5, 64, z))
        for wanted in ("no", "yes"):
            meadow.emit(BlockUsed((5, 64, 5), "oak_door", settler))
            meadow.step(3)
            assert meadow.blocks.state(5, 64, 5)["open"] == wanted


@pytest.mark.parametrize(("filled", "ends_at"), [([11], 10), ([10], 10), ([10, 11], 41)])
def test_only_a_body_that_is_wholly_buried_rises_through_rock(sandbox, filled, ends_at):
    box = sandbox()
    box.blocks.fill((-2, 9, -2), (2, 40, 2), "stone")
    box.blocks.fill((0, 10, 0), (0, 11, 0), "air")
    player = box.add_player(at=(0.5, 10, 0.5))
    for y in filled:
        box.blocks[0, y, 0] = "dirt"
    box.step(5)
    assert box.position(player).y == ends_at


@seeds
def test_nothing_behind_obsidian_feels_a_blast(sandbox, seed):
    """The wall is straight, or of blocks that touch only along their edges."""
    random = Random(seed)
    box = sandbox()
    slope = random.choice([0, 1, -1])
    box.blocks.fill((-14, 9, -14), (14, 9, 14), "obsidian")
    behind = []
    for z in range(-12, 13):
        x = slope * z - 1 - abs(slope)
        box.blocks.fill((x, 10, z), (x, 20, z), "obsidian")
        behind += [(x - 1, y, z) for y in (11, 12)]
    for cell in behind:
        box.blocks[cell] = "glass"
    z = random.randint(-1, 1)
    spot = glm.dvec3(slope * z - 3.5 - abs(slope), 10, z + 0.5)
    item, player = box.drop("diamond", at=spot), box.add_player(at=spot - (2, 0, 0))
    box.drop("dirt", at=(2.5, 10, 0.5))
    box.blocks[0, 10, 0] = "tnt"
    ignite(box.world, (0, 10, 0), random.uniform(0.5, 2))
    box.run(3)
    assert (len(box.events(Exploded)), {box.blocks[cell] for cell in behind}) == (1, {"glass"})
    assert (lying(), box.events(Damaged)) == ([box.get(item, DroppedItem).stack], [])
    assert box.position(player).x == spot.x - 2


def test_a_chain_of_blasts_remembers_who_lit_it_across_a_save(tmp_path):
    path = tmp_path / "a.world"
    with Sandbox(generator="flat", world=path) as box:
        player = box.add_player(at=(14, 64, 14))
        box.spawn("woolback", at=(3.5, 64, 0.5))
        box.blocks.fill((0, 64, 0), (0, 64, 1), "tnt")
        ignite(box.world, (0, 64, 0), 1, actor=player)
    with Sandbox(world=path) as box:
        [(player, _)] = esper.get_component(Player)
        box.run(5)
        assert len(box.events(Exploded)) == 2
        for kind in (Exploded, BlockBroken, Damaged):
            assert {event.actor for event in box.events(kind)} == {player}


def test_a_crater_that_is_saved_half_dug_is_finished(tmp_path):
    path = tmp_path / "a.world"
    with Sandbox(generator="flat", world=path) as box:
        box.blocks[8, 64, 8] = "tnt"
        ignite(box.world, (8, 64, 8), 0.01)
        box.step(2)
        [(_, crater)] = esper.get_component(Crater)
        left = [cell for cell, _ in crater.cells]
        assert box.blocks[left[0]] != "air"
    with Sandbox(world=path) as box:
        box.blocks.load((0, 0), 1)
        box.run(1)
        assert ({box.blocks[cell] for cell in left}, esper.get_component(Crater)) == ({"air"}, [])


@seeds
def test_a_dead_player_is_told_the_truth_about_their_belongings(sandbox, seed):
    random = Random(seed)
    keeping = {0: "rule", 1: "mod"}.get(seed)

    def setup(mod):
        mod.before(Spilling, lambda world, hook: keeping == "mod" and hook.cancel())

    box = sandbox(mods=[setup], generator="flat")
    box.world.rules.keep_belongings = keeping == "rule"
    player = box.add_player(at=(0.5, 64, 0.5))
    carried = 0 if seed == 2 else random.randint(1, 12) * 40
    for _ in range(carried // 40):
        box.give(player, random.choice(["dirt", "stone", "coal"]), 40)
    for x, z in random.sample(list(product((-1, 0, 1), repeat=2)), random.choice([0, 3, 9])):
        box.blocks[x, 63, z] = "lava"
    box.damage(player, 100)
    box.run(4)
    left = sum(stack.count for stack in lying())
    if any(box.inventory(player).slots):
        truth = Belongings.KEPT
    elif left == carried:
        truth = Belongings.DROPPED if carried else Belongings.NONE
    else:
        truth = Belongings.PARTLY_GONE if left else Belongings.GONE
    assert box.get(player, Dead).belongings == truth


REMOVALS = {
    "broken": lambda box, cell: break_block(box.world, cell),
    "written over": lambda box, cell: box.blocks.__setitem__(cell, "stone"),
    "filled": lambda box, cell: box.blocks.fill(cell, cell, "air"),
}


@pytest.mark.parametrize("block", ["bed", "chest", "furnace", "crafting_table", "sign"])
@pytest.mark.parametrize("removal", [*REMOVALS, "left behind"])
def test_sleep_and_screens_end_when_their_block_goes(meadow, settler, block, removal):
    def is_using_it():
        return esper.has_component(settler, Sleeping) or bool(meadow.get(settler, Workspace).screen)

    meadow.world.clock.hour = 23
    cell = 2, 64, 0
    assert place_block(meadow.world, cell, block)
    meadow.emit(BlockUsed(cell, block, settler))
    meadow.step(5)
    assert is_using_it()
    if removal in REMOVALS:
        REMOVALS[removal](meadow, cell)
    else:
        teleport(settler, (14.5, 64, 0.5))
    meadow.step(2)
    assert not is_using_it()
    meadow.run(3)
    assert meadow.world.clock.night


@pytest.mark.parametrize("killed", [False, True])
def test_a_ride_ends_when_the_mount_goes(meadow, settler, killed):
    mount = meadow.spawn("woolback", at=(3.5, 64, 0.5))
    esper.add_component(settler, Riding(meadow.world.identify(mount), 1))
    meadow.step(5)
    if killed:
        meadow.damage(mount, 100)
    else:
        esper.delete_entity(mount)
    meadow.run(1)
    assert (esper.has_component(settler, Riding), meadow.position(settler).y) == (False, 64)


def test_digging_one_block_does_not_count_for_another_that_takes_its_place(meadow, settler):
    meadow.act(settler, pitch=-90, attack=True)
    meadow.run(0.8)
    assert meadow.get(settler, Hand).progress > 0.8
    meadow.blocks[0, 63, 0] = "obsidian"
    meadow.step()
    assert meadow.get(settler, Hand).progress < 0.01
