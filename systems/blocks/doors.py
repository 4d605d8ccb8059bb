"""Doors, gates and trapdoors open and close, by hand or by power. A pair of doors moves as one."""

import esper
from pyglm import glm

from components import BlockUsed, Body, Position, PowerChanged, Using
from components.content.states import BlockState
from components.voxels.grid import COMPASS, HEADINGS, Cell, middle_of, moved
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.support_rules import other_half_of
from systems.shared.circuits import power_at
from systems.shared.physics.aabb import body_box, overlap, shifted
from systems.shared.physics.depenetration import MAX_PUSH_BLOCKS, shortest_push, solids_around


@run_if(has_events)
class DoorSystem(System):
    """Reads `BlockUsed` and `PowerChanged`. Writes the `open` property of the blocks that `opens` is set for.

    One with the tag `needs_power` does not move by hand.
    A door does not move if it would trap a body, or push one further than a block.
    """

    def __init__(self) -> None:
        self.uses = self.world.events.reader(BlockUsed, block="#opens")
        self.changes = self.world.events.reader(PowerChanged, block="#opens")

    def process(self, dt: float) -> None:
        world = self.world
        for use in self.uses:
            door = world.blocks.at(*use.cell)
            if door and door.definition.opens and "needs_power" not in door.definition.tags:
                leaves = [self._halves(use.cell, door)]
                other = self._other_door(use.cell, door)
                if other and world.allows(Using(other[0], block=door.name, actor=use.actor)):
                    leaves.append(self._halves(*other))
                self._swing(use.cell, leaves, opening=door.properties["open"] == "no")
        for change in self.changes:
            door = world.blocks.at(*change.cell)
            if door and door.definition.opens and not (change.power and change.was):
                leaves = [self._halves(change.cell, door)]
                if other := self._other_door(change.cell, door):
                    leaves.append(self._halves(*other))
                is_powered = change.power > 0 or any(
                    power_at(world, cell) for leaf in leaves for cell in leaf
                )
                self._swing(change.cell, leaves, opening=is_powered)

    def _swing(self, at: Cell, leaves: list[dict[Cell, BlockState]], opening: bool) -> None:
        """Open or close one door or a pair. Each leaf is its cells, with their states."""
        world = self.world
        wanted = "yes" if opening else "no"
        has_moved = False
        for before in leaves:
            after = {cell: world.content.block(half.but(open=wanted)) for cell, half in before.items()}
            if after != before and not self._would_trap(before, after):
                for cell, state in after.items():
                    world.blocks[cell] = state.key
                has_moved = True
        if has_moved:
            world.play("door_open" if opening else "door_close", middle_of(at))

    def _other_door(self, cell: Cell, door: BlockState) -> tuple[Cell, BlockState] | None:
        """The door that makes a pair with this one: beside its free edge, and hinged on the far side."""
        hinge, facing = door.properties.get("hinge"), door.properties.get("facing")
        if hinge not in ("left", "right") or facing not in COMPASS:
            return None
        quarter_turns = 1 if hinge == "left" else -1
        beside = moved(cell, HEADINGS[COMPASS[(COMPASS.index(facing) + quarter_turns) % 4]])
        other = self.world.blocks.at(*beside)
        if other is None or other.name != door.name or other.properties["hinge"] == hinge:
            return None
        is_alike = all(other.properties.get(name) == door.properties.get(name) for name in ("facing", "part"))
        return (beside, other) if is_alike else None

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
