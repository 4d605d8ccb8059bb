"""Doors, gates and trapdoors open and close."""

from components import BlockUsed
from components.voxels.grid import middle_of
from systems.core.system import System
from systems.shared.blocks.support_rules import other_half_of


class DoorSystem(System):
    """Reads `BlockUsed`. Switches the `open` property of a block that `opens`, and of its other half."""

    def __init__(self) -> None:
        self.uses = self.world.events.reader(BlockUsed, block="#opens")

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        for use in self.uses:
            if (door := blocks.at(*use.cell)) is None or not door.definition.opens:
                continue
            opening = door.properties["open"] == "no"
            cells = [use.cell]
            if other_half := other_half_of(use.cell, door):
                other_cell, _ = other_half
                cells.append(other_cell)
            for cell in cells:
                if (half := blocks.at(*cell)) and half.name == door.name:
                    blocks[cell] = half.but(open="yes" if opening else "no")
            self.world.play("door_open" if opening else "door_close", middle_of(use.cell))
