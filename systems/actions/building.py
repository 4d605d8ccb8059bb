"""Placing and breaking blocks by the rules of the game, unlike a raw write to `world.blocks`."""

import esper

from components import BlockBroken, BlockPlaced, Body, Breaking, Placing, Position
from components.content.items import Item
from components.content.states import BlockState
from components.voxels.grid import STEPS, Cell, middle_of, moved
from systems.actions.items import contents, scatter
from systems.core.world import World
from systems.shared.blocks.support_rules import is_supported, stands, twin_of
from systems.shared.items.mining import drop_table, harvests, roll
from systems.shared.physics.aabb import body_box, overlap, shifted


def place_block(world: World, cell: Cell, name: str, actor: int | None = None, cause: str = "") -> bool:
    """Place a block, unless the cell is taken, a body is in the way, it would not stand or a mod says no."""
    hook = Placing(cell, name, actor=actor, cause=cause)
    if not (_writes(world, cell, name) and world.allows(hook)):
        return False
    if not (writes := _writes(world, cell, hook.block)):
        return False
    for place, block in writes.items():
        world.blocks[place] = block
    world.events.emit(BlockPlaced(cell, world.content.block(hook.block).name, actor))
    return True


def break_block(
    world: World,
    cell: Cell,
    actor: int | None = None,
    cause: str = "",
    drops: bool = True,
    tool: Item | None = None,
) -> bool:
    """Break a block and whatever it held up. What was in it drops even if the block itself does not.

    A `tool` decides what drops. With none, the block gives what it would to the best.
    """
    state = world.blocks.load_at(cell)
    if state is None or not state.outline:
        return False
    gives = drops and (tool is None or harvests(world.content, state.definition, tool))
    stacks = roll(drop_table(state), world.random, tool.tool if tool else None) if gives else []
    hook = Breaking(cell, state.name, stacks, actor=actor, cause=cause)
    if not world.allows(hook):
        return False
    inventory, values = contents(world, cell), world.blocks.data(*cell).values
    world.blocks[cell] = "air"
    for stack in filter(None, [*(inventory.slots if inventory else ()), *hook.drops]):
        scatter(world, stack, middle_of(cell, 0.3), actor, "broken")
    world.events.emit(BlockBroken(cell, state.name, actor, values, cause))

    for near in (moved(cell, step) for step in STEPS):
        if (held_up := world.blocks.at(*near)) and not stands(world.blocks, world.content, near, held_up):
            # Half a door is part of what was broken. A torch on it is not, but in creative nothing drops.
            break_block(
                world, near, actor, "unsupported", drops or (actor is None and held_up.name != state.name)
            )
    return True


def _writes(world: World, cell: Cell, name: str) -> dict[Cell, str]:
    """The blocks that placing one would write, or none if it does not fit."""
    new, old = world.content.block(name), world.blocks.load_at(cell)
    if old and old.name == new.name and old is not new and (whole := new.definition.doubles):
        return {} if _in_a_body(cell, world.content.block(whole)) else {cell: whole}
    writes = {cell: name} | dict(filter(None, [twin_of(cell, new)]))
    for place, block in writes.items():
        state, old = world.content.block(block), world.blocks.load_at(place)
        if old is None or old is state or not old.definition.replaceable or _in_a_body(place, state):
            return {}
    return writes if is_supported(world.blocks, world.content, cell, new) else {}


def _in_a_body(cell: Cell, state: BlockState) -> bool:
    solids, x = [shifted(box, *cell) for box in state.solids], cell[0] + 0.5
    return any(
        overlap(body_box(position.value, body), solid)
        for _, (position, body) in (esper.get_components(Position, Body) if solids else ())
        if abs(position.value.x - x) < body.width + 1 and body.obstructs
        for solid in solids
    )
