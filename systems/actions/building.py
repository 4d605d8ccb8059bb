"""Placing and breaking blocks by the rules of the game, unlike a raw write to `world.blocks`."""

import esper
from pyglm import glm

from components import BlockBroken, BlockPlaced, Body, ItemStack, Position
from components.content.states import BlockState
from components.grid import Cell, in_world
from systems.actions.items import scatter
from systems.core.boxes import body_box, overlap, shifted
from systems.core.world import World


def place_block(world: World, cell: Cell, name: str, actor: int | None = None) -> bool:
    """Place a block, unless the cell is taken, a body is in the way or it would not stand."""
    new, old = world.content.block(name), world.blocks.at(*cell)
    if not in_world(*cell) or old is None or old is new or not old.definition.replaceable:
        return False
    if not _stands(world, cell, new) or _in_a_body(cell, new):
        return False
    world.blocks[cell] = name
    world.events.emit(BlockPlaced(cell, new.name, actor))
    return True


def break_block(world: World, cell: Cell, actor: int | None = None, drops: bool = True) -> bool:
    """Break a block and whatever stood on it. What it held always drops, even if the block does not."""
    state = world.blocks.at(*cell)
    if state is None or not state.outline:
        return False
    inventory = world.blocks.data(*cell).inventory
    stacks = [stack for stack in inventory.slots if stack] if inventory else []
    item = state.name if state.definition.drops is None else state.definition.drops
    if drops and item:
        stacks.append(ItemStack(item))
    world.blocks[cell] = "air"
    for stack in stacks:
        scatter(world, stack, glm.dvec3(*cell) + glm.dvec3(0.5, 0.3, 0.5))
    world.events.emit(BlockBroken(cell, state.name, actor))

    above = cell[0], cell[1] + 1, cell[2]
    if (perched := world.blocks.at(*above)) and not _stands(world, above, perched):
        break_block(world, above, actor, drops)
    return True


def _stands(world: World, cell: Cell, state: BlockState) -> bool:
    if not state.definition.needs_support:
        return True
    below = world.blocks.at(cell[0], cell[1] - 1, cell[2])
    if below is None:
        return False
    tops = below.outline if below.name == state.name else below.solids
    return any(box[4] == 1 for box in tops)


def _in_a_body(cell: Cell, state: BlockState) -> bool:
    solids = [shifted(box, *cell) for box in state.solids]
    return any(
        body.obstructs and overlap(body_box(position.value, body), solid)
        for _, (position, body) in esper.get_components(Position, Body)
        for solid in solids
    )
