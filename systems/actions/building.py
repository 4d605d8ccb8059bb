"""Placing and breaking blocks by the rules of the game, unlike a raw write to `world.blocks`."""

import esper
from pyglm import glm

from components import BlockBroken, BlockPlaced, Body, Breaking, ItemStack, Placing, Position
from components.content.states import BlockState
from components.grid import Cell, in_world
from systems.actions.items import scatter
from systems.core.boxes import body_box, overlap, shifted
from systems.core.world import World


def place_block(world: World, cell: Cell, name: str, actor: int | None = None, cause: str = "") -> bool:
    """Place a block, unless the cell is taken, a body is in the way, it would not stand or a mod says no."""
    hook = Placing(cell, name, actor=actor, cause=cause)
    if not (_fits(world, cell, name) and world.allows(hook) and _fits(world, cell, hook.block)):
        return False
    world.blocks[cell] = hook.block
    world.events.emit(BlockPlaced(cell, world.content.block(hook.block).name, actor))
    return True


def break_block(
    world: World, cell: Cell, actor: int | None = None, cause: str = "", drops: bool = True
) -> bool:
    """Break a block and whatever stood on it. What it held drops even if the block itself does not."""
    state = world.blocks.at(*cell)
    if state is None or not state.outline or not in_world(*cell):
        return False
    item = state.name if state.definition.drops is None else state.definition.drops
    hook = Breaking(cell, state.name, [ItemStack(item)] if drops and item else [], actor=actor, cause=cause)
    if not world.allows(hook):
        return False
    data = world.blocks.data(*cell)
    held = [stack for stack in data.inventory.slots if stack] if data.inventory else []
    world.blocks[cell] = "air"
    for stack in held + hook.drops:
        scatter(world, stack, glm.dvec3(*cell) + glm.dvec3(0.5, 0.3, 0.5), actor, "broken")
    world.events.emit(BlockBroken(cell, state.name, actor, data.values))

    above = cell[0], cell[1] + 1, cell[2]
    if (perched := world.blocks.at(*above)) and not _stands(world, above, perched):
        break_block(world, above, actor, "unsupported", drops)
    return True


def _fits(world: World, cell: Cell, name: str) -> bool:
    new, old = world.content.block(name), world.blocks.at(*cell)
    if not in_world(*cell) or old is None or old.id == new.id or not old.definition.replaceable:
        return False
    return _stands(world, cell, new) and not _in_a_body(cell, new)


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
