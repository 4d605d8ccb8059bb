"""Short scenes that between them give work to every system that has run conditions.

Each is played on an empty stage, so that what one system waits for does not keep another awake.
"""

import esper

from components import BlockUsed, Camera, Hunger, Inventory, ItemStack, Player, Position, View
from components.entities.intent import MarkCorner
from components.events.builtin import RandomTick
from components.land import FarView
from components.players.player import LocalControl
from components.players.workspace import Equipment
from systems import break_block, ignite, shoot, teleport
from systems.actions.animals import tame
from systems.actions.carts import get_in, place_cart
from systems.actions.slowing import slow
from tests.play import tap

GROUND = 64
START = (0.5, GROUND, 0.5)
AHEAD = (0, GROUND, -2)
FLOOR_AHEAD = (0.5, GROUND - 0.01, -1.5)


def clear_stage(box, player):
    for entity, _ in esper.get_component(Position):
        if not esper.has_component(entity, Player):
            esper.delete_entity(entity)
    box.blocks.fill((-6, GROUND, -8), (6, GROUND + 6, 6), "air")
    box.blocks.fill((-6, GROUND - 1, -8), (6, GROUND - 1, 6), "dirt")
    box.step()
    teleport(player, START)
    box.act(player, forward=0, yaw=0, pitch=0, use=False, attack=False, sneak=False)


def use(box, player, item, at=FLOOR_AHEAD):
    box.get(player, Inventory).slots[0] = ItemStack(item) if item else None
    tap(box, player, at=at)
    box.step(2)


def use_block(box, player, block, item=None):
    box.blocks[AHEAD] = block
    box.step(2)
    use(box, player, item, at=(0.5, GROUND + 0.05, -1.5))


def tools(box, player):
    for item in ("iron_hoe", "water_bucket", "bucket", "flint_and_steel", "rail", "minecart"):
        use(box, player, item)
    use_block(box, player, "oak_log", "iron_axe")


def furniture(box, player):
    for block, item in (("note_block", None), ("oak_trapdoor", None), ("bell", None)):
        use_block(box, player, block, item)
    for block, item in (("flower_pot", "poppy"), ("candle", "flint_and_steel"), ("campfire", "raw_meat")):
        use_block(box, player, block, item)
    use_block(box, player, "stone", "painting")
    box.blocks[AHEAD] = "air"
    use(box, player, "chest")
    use(box, player, "chest", at=(1.5, GROUND - 0.01, -1.5))


def blocks_that_change(box, player):
    box.blocks[3, GROUND + 2, 0] = "sand"
    box.blocks[-3, GROUND, 0] = box.blocks[-3, GROUND, 1] = "oak_fence"
    box.blocks[3, GROUND, 3] = "blue_concrete_powder"
    box.blocks[4, GROUND, 3] = "water"
    box.blocks[-3, GROUND, 4] = "torch"
    box.blocks[-3, GROUND - 1, 4] = "air"
    box.blocks[0, GROUND - 1, 4] = "grass_block"
    box.emit(RandomTick((0, GROUND - 1, 4), "grass_block"))
    box.blocks.fill((0, GROUND + 4, -5), (2, GROUND + 4, -5), "oak_log")
    box.blocks.fill((0, GROUND + 5, -5), (2, GROUND + 5, -5), "oak_leaves")
    box.step(30)
    for x in range(3):
        break_block(box.world, (x, GROUND + 4, -5), drops=False)
    box.step(20)


def machines(box, player):
    for x, block in ((-4, "piston"), (0, "dropper"), (4, "redstone_lamp")):
        box.blocks[x, GROUND, -5] = block
        box.blocks[x, GROUND, -4] = "lever"
    box.blocks[-4, GROUND, -6] = "stone"
    box.drop("dirt", at=(-3.5, GROUND, -6.2))
    box.inventory((0, GROUND, -5)).slots[0] = ItemStack("dirt")
    box.blocks[4, GROUND, 4] = "hopper[facing=west]"
    box.blocks[3, GROUND, 4] = "chest"
    box.step(15)
    box.inventory((4, GROUND, 4)).slots[0] = ItemStack("dirt", 2)
    for _ in range(3):
        for x in (-4, 0, 4):
            box.emit(BlockUsed((x, GROUND, -4), "lever", player))
        box.step(20)


def pressure_plate(box, player):
    box.blocks[AHEAD] = "oak_pressure_plate"
    box.act(player, forward=1)
    box.step(40)


def railway(box, player):
    box.blocks.fill((0, GROUND, -7), (0, GROUND, -2), "rail")
    box.blocks[0, GROUND, -3] = "detector_rail"
    box.blocks[0, GROUND, -7] = "powered_rail"
    box.blocks[1, GROUND, -7] = "redstone_block"
    place_cart(box.world, (0, GROUND, -6), "hopper_minecart")
    box.drop("dirt", at=(0.5, GROUND + 0.5, -5.5))
    get_in(box.world, player, place_cart(box.world, AHEAD, "minecart"), 0.2)
    box.act(player, forward=1)
    box.step(70)


def pond(box, player):
    box.blocks.fill((-2, GROUND - 1, -5), (2, GROUND - 1, -1), "water")
    use(box, player, "fishing_rod")
    box.step(25)
    use(box, player, "oak_boat")
    use(box, player, None, at=(0.5, GROUND, -1.5))
    box.act(player, forward=1)
    box.step(25)


def animals(box, player):
    tagalong = box.spawn("tagalong", (5.5, GROUND, 5.5))
    tame(box.world, tagalong, box.world.content.creatures["tagalong"].keeping, player)
    use(box, player, "carrot", at=box.spawn("loper", (0.5, GROUND, -1.5)))
    box.step(35)
    esper.delete_entity(tagalong)


def village(box, player):
    use(box, player, None, at=box.spawn("farmer", (0.5, GROUND, -1.5)))
    box.step(35)


def fight(box, player):
    box.blocks[5, GROUND, -7] = "tnt"
    ignite(box.world, (5, GROUND, -7), seconds=0.3)
    shoot(box.world, "arrow", (3.5, GROUND + 1, 0.5), (0, -0.2, -1))
    slow(player, 0.2)
    box.spawn("lodeheart", (-3.5, GROUND, -5.5))
    box.damage(box.spawn("woolback", (3.5, GROUND + 5, 3.5)), 99)
    box.step(30)
    teleport(player, (0.5, GROUND + 4.5, 0.5))
    box.step(40)


def supper_and_bed(box, player):
    box.get(player, Hunger).points = 5
    box.get(player, Inventory).slots[0] = ItemStack("omelette")
    box.get(player, Equipment).worn.slots[3] = ItemStack("iron_boots", 1, {"enchantments": ["second_jump"]})
    box.act(player, use=True, pitch=80)
    box.step(110)
    box.act(player, use=False, pitch=0)
    box.step()
    box.world.clock.hour = 23
    use(box, player, "bed")
    use(box, player, None)
    box.step(10)


def timer_and_view(box, player):
    box.world.after(0.1, "scenes:ring")
    box.act(player, forward=1)
    esper.add_component(player, LocalControl())
    esper.add_component(player, FarView(64, fine=False))
    esper.add_component(player, Camera(view=View.ISOMETRIC))
    box.do(player, MarkCorner())
    box.step(10)
    esper.remove_component(player, Camera)
    esper.remove_component(player, LocalControl)
    esper.remove_component(player, FarView)
    box.step(2)


def setup(mod):
    mod.add_timer("ring", lambda world, timer: world.say("Ring!"))


SCENES = (
    tools, furniture, blocks_that_change, machines, pressure_plate, railway, pond, animals, village, fight,
    supper_and_bed, timer_and_view,
)  # fmt: skip
