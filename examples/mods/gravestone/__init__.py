"""A dead player's items wait in a gravestone, where lava and time cannot touch them. A hook and a block."""

from itertools import product
from math import dist

import esper

from components import Player, Spilling, cell_at
from game import Mod
from systems import World

NEAREST_FIRST = sorted(product(range(-3, 4), repeat=3), key=lambda step: dist(step, (0, 0, 0)))


def bury(world: World, spilling: Spilling) -> None:
    if not (spilling.drops and esper.has_component(spilling.entity, Player)):
        return
    x, y, z = cell_at(spilling.at)
    for dx, dy, dz in NEAREST_FIRST:
        cell = x + dx, min(max(y + dy, 0), 255), z + dz
        if world.blocks[cell] in world.content.named("#replaceable"):
            world.blocks[cell] = "gravestone:gravestone"
            inventory = world.blocks.data(*cell).inventory
            left = [inventory.add(stack, world.content.stack_limit(stack.item)) for stack in spilling.drops]
            spilling.drops = [stack for stack in left if stack]
            world.say("Your gravestone is at x {}, y {}, z {}.".format(*cell), to=spilling.entity)
            return


def setup(mod: Mod) -> None:
    mod.before(Spilling, bury)
