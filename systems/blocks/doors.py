"""Doors, gates and trapdoors open and close."""

import esper
from pyglm import glm

from components import BlockUsed, Body, Position
from components.content.states import BlockState
from components.voxels.grid import Cell, middle_of
from systems.core.system import System
from systems.shared.blocks.support_rules import other_half_of
from systems.shared.physics.aabb import body_box, overlap, shifted
from systems.shared.physics.depenetration import MAX_PUSH_BLOCKS, shortest_push, solids_around


class DoorSystem(System):
    """Reads `BlockUsed`. Switches the `open` property of a block that `opens`, and of its other half.

    A door does not move if it would trap a body, or push one further than a block.
    """

    def __init__(self) -> None:
        self.uses = self.world.events.reader(BlockUsed, block="#opens")

    def process(self, dt: float) -> None:
        world = self.world
        for use in self.uses:
            if (door := world.blocks.at(*use.cell)) is None or not door.definition.opens:
                continue
            opening = door.properties["open"] == "no"
            halves = self._halves(use.cell, door)
            moved = {cell: half.but(open="yes" if opening else "no") for cell, half in halves.items()}
            if self._would_trap(halves, {cell: world.content.block(key) for cell, key in moved.items()}):
                continue
            for cell, key in moved.items():
                world.blocks[cell] = key
            world.play("door_open" if opening else "door_close", middle_of(use.cell))

    def _halves(self, cell: Cell, door: BlockState) -> dict[Cell, BlockState]:
        halves = {cell: door}
        if other_half := other_half_of(cell, door):
            other_cell, _ = other_half
            if (other := self.world.blocks.at(*other_cell)) and other.name == door.name:
                halves[other_cell] = other
        return halves

    def _would_trap(self, before: dict[Cell, BlockState], after: dict[Cell, BlockState]) -> bool:
        old_solids = [shifted(box, *cell) for cell, state in before.items() for box in state.solids]
        new_solids = [shifted(box, *cell) for cell, state in after.items() for box in state.solids]
        for _, (position, body) in esper.get_components(Position, Body):
            if not body.obstructs:
                continue
            box = body_box(position.value, body)
            if any(overlap(box, solid) for solid in new_solids):
                others = [solid for solid in solids_around(box, self.world.blocks) if solid not in old_solids]
                push = shortest_push(box, others + new_solids)
                if push is None or glm.length(push) > MAX_PUSH_BLOCKS:
                    return True
        return False
