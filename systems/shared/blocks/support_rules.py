"""What holds a block up."""

from components import Blocks, Content
from components.content.states import BlockState
from components.voxels.grid import DOWN, HEADINGS, STEPS, UP, Cell, moved


def twin_of(cell: Cell, state: BlockState) -> tuple[Cell, str] | None:
    """Where the other half of a door or a bed belongs, and what it is."""
    if not state.definition.twin:
        return None
    first, second = state.definition.states["part"]
    step = STEPS[UP] if state.definition.twin == "above" else HEADINGS[state.properties["facing"]]
    if state.properties["part"] == first:
        return moved(cell, step), state.but(part=second)
    return moved(cell, step, -1), state.but(part=first)


def is_supported(blocks: Blocks, content: Content, cell: Cell, state: BlockState) -> bool:
    """Whether a block has the floor or the wall that it needs. Unloaded terrain is trusted."""
    block = state.definition
    if not (block.hangs or block.needs_support):
        return True
    step = HEADINGS[state.properties["facing"]] if block.hangs else STEPS[DOWN]
    support = blocks.at(*moved(cell, step))
    if support is None:
        return True
    if support.name == state.name and not block.hangs:
        return any(box[4] == 1 for box in support.outline)
    if block.soil:
        return support.name in content.named(block.soil)
    # The middle of the side that it touches must be solid.
    x, y, z = (0.5 - part / 2 for part in step)
    return any(b[0] <= x <= b[3] and b[1] <= y <= b[4] and b[2] <= z <= b[5] for b in support.solids)


def stands(blocks: Blocks, content: Content, cell: Cell, state: BlockState) -> bool:
    """Whether a block is supported, and has its other half if it needs one."""
    twin = twin_of(cell, state)
    whole = twin is None or blocks[twin[0]] in (state.name, None)
    return whole and is_supported(blocks, content, cell, state)
