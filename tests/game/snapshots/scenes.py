"""Busy little worlds. Each function builds one, and returns a test of whether it is in the thick of it."""

import esper
from pyglm import glm

from components import Cart, Health, ItemStack, Position, Region, Velocity, Viewer
from components.entities.fight import Fight, Stage
from components.entities.kept import Kept
from systems import (
    BlockUpdateSystem,
    FollowingSystem,
    HopperSystem,
    HuntingSystem,
    PowerSystem,
    RoutineSystem,
    StreamingSystem,
    break_block,
    damage,
)
from systems.actions.carts import place_cart
from tests.systems.bosses.conftest import FLOOR, build_lair
from tests.systems.circuits.conftest import CLOCK, draw


def sturdy_player(box, at=(0.5, 64, 0.5)):
    player = box.add_player(at=at)
    esper.add_component(player, Health(1e9, 1e9))
    return player


def flood(box):
    box.drop("dirt", at=(7.5, 64, 2.5))
    box.blocks.fill((-4, 66, -4), (6, 67, 6), "water")
    box.blocks.fill((8, 70, 0), (10, 72, 3), "sand")
    box.blocks[9, 64, 6] = "lava"
    return lambda: box.simulation.system(BlockUpdateSystem).ready


def large_fill(box):
    box.blocks.fill((0, 64, 0), (31, 64, 15), "oak_fence")
    searches = box.simulation.system(BlockUpdateSystem).region_searches
    return lambda: searches and searches[0].cells


def fight(box):
    box.world.clock.hour = 22
    player = sturdy_player(box)
    box.give(player, "iron_sword")
    hostile = sorted(
        name for name, kind in box.world.content.creatures.items() if kind.hostile and not kind.boss
    )
    for number, kind in enumerate(hostile):
        box.spawn(kind, (number - 5.5, 64, -4.5))
    box.act(player, attack=True, strafe=0.3)
    return lambda: box.simulation.system(HuntingSystem).attackers


def boss_fight(box):
    boss = build_lair(box.world)
    player = sturdy_player(box, (0.5, FLOOR, 8.5))
    box.step(10)
    damage(box.world, boss, 1, player, "struck")
    return lambda: box.get(boss, Fight).stage is Stage.WINDUP


def hunters_search(box):
    box.world.clock.hour = 22
    sturdy_player(box)
    box.blocks.fill((-9, 64, -2), (9, 66, -2), "glass")
    for x in (-1.5, 0.5):
        box.spawn("gloam", (x, 64, -4.5))
    return lambda: box.simulation.system(HuntingSystem).searches


def companions_search(box):
    owner = box.world.identify(sturdy_player(box, (0.5, 64, 4.5)))
    box.blocks.fill((-9, 64, -2), (9, 66, -2), "glass")
    kind = next(
        name for name, each in box.world.content.creatures.items() if each.keeping and each.keeping.follows
    )
    esper.add_component(box.spawn(kind, (0.5, 64, -2.5)), Kept(home=(0, 64, -3), owner=owner))
    return lambda: box.simulation.system(FollowingSystem).searches


def circuit_pulse(box):
    draw(box, " ".join(CLOCK), at=(4, 64, 4))
    draw(box, "+D>CO", at=(7, 64, 5), D="repeater[facing=east,delay=4]")
    draw(box, "cC+O", at=(0, 64, 0), c="chest")
    box.blocks[0, 65, 0] = "hopper[facing=down]"
    box.inventory((0, 65, 0)).slots[0] = ItemStack("iron_sword")
    box.inventory((0, 65, 0)).slots[1] = ItemStack("dirt", 30)
    return lambda: box.world.clock.ticks > 20


def long_circuit_step(box):
    face_to_face = "observer[facing=east,powered=yes]", "observer[facing=west]"
    for x in range(32):
        box.blocks.fill((x, 80, 0), (x, 95, 23), face_to_face[x % 2])
    return lambda: box.world.clock.ticks > 12 and box.simulation.system(PowerSystem).circuits.busy


def piston_stroke(box):
    draw(box, "Bps", at=(0, 64, 0), p="sticky_piston[facing=west]", s="slime_block")
    box.blocks.fill((2, 63, 0), (4, 63, 0), "air")
    draw(box, " ".join(CLOCK), at=(-3, 64, 4))
    draw(box, "p#", at=(0, 64, 5), p="sticky_piston[facing=west]")
    animal = box.spawn("woolback", (3.5, 64, 0.5))
    box.drop("dirt", at=(2.3, 64, 5.5))
    return lambda: box.get(animal, Position).lag


def hoppers(box):
    for x in range(4):
        box.blocks[x, 64, 0] = "hopper[facing=east]"
    box.blocks[4, 64, 0] = "furnace"
    for item in ("coal", "dirt", "coal"):
        box.drop(item, 2, at=(0.5, 65.5, 0.5))
    box.inventory((4, 64, 0)).slots[0] = ItemStack("sand", 3)
    return lambda: box.simulation.system(HopperSystem).sleeping and box.count((1, 64, 0), "coal")


def cart_ride(box):
    box.blocks.fill((0, 64, 0), (20, 64, 0), "rail[shape=east_west]")
    box.blocks[3, 64, 0] = "detector_rail[shape=east_west]"
    box.blocks[4, 64, 0] = "powered_rail[shape=east_west]"
    cart, _ = (place_cart(box.world, (x, 64, 0), "minecart") for x in (0, 7))
    player = sturdy_player(box, (0.5, 64, 1.8))
    box.look_at(player, cart)
    box.act(player, use=True)
    box.step()
    box.act(player, use=False)
    box.get(cart, Velocity).value = glm.dvec3(6, 0, 0)
    return lambda: box.get(cart, Cart).rail == (3, 64, 0)


def forest_fire(box):
    sturdy_player(box, (8.5, 64, 8.5))
    box.blocks.write((-2, 66, -2), Region.from_text(["lllll\n" * 5] * 2, {"l": "oak_leaves"}))
    box.blocks.fill((0, 64, 0), (0, 66, 0), "oak_log")
    box.blocks.fill((3, 64, -3), (6, 64, 3), "oak_planks")
    box.blocks.fill((3, 65, -3), (6, 65, 3), "fire")
    box.step()
    for y in (64, 65, 66):
        break_block(box.world, (0, y, 0))
    return lambda: box.world.clock.ticks > 2


def village_day(box):
    key = {"#": "stone", "d": "oak_door", "D": "oak_door[part=upper]"}
    walls = "#####\n#...#\n#...#\n#...#\n##{}##"
    box.build(*map(walls.format, "dD#"), key=key, at=(0, 64, 0))
    box.blocks[8, 64, -6] = "anvil"
    sturdy_player(box, (2.5, 64, 14.5))
    box.spawn("smith", (2.5, 64, 2.5))
    return lambda: box.simulation.system(RoutineSystem).errands


def streaming(box):
    player = sturdy_player(box)
    box.blocks[1, 64, 1] = "chest"
    box.inventory((1, 64, 1)).slots[0] = ItemStack("apple", 3)
    box.blocks[2, 64, 1] = "wheat_crop"
    box.drop("dirt", at=(3.5, 64, 3.5))
    box.step(20)
    box.get(player, Viewer).distance = 2
    box.get(player, Position).value = (200.5, 64, 0.5)
    system = box.simulation.system
    return lambda: (0, 0) not in box.world.blocks.chunks and system(StreamingSystem).jobs


SCENES = (
    flood, large_fill, fight, boss_fight, hunters_search, companions_search,
    circuit_pulse, long_circuit_step, piston_stroke, hoppers,
    cart_ride, forest_fire, village_day, streaming,
)  # fmt: skip


def step_into(box, scene):
    """Build a scene, and step to the first tick on which it is in the thick of it."""
    is_busy = scene(box)
    for _ in range(600):
        if is_busy():
            return
        box.step()
    raise AssertionError(f"the {scene.__name__} never got going")
