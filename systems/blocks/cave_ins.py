"""Cave-ins: a loose roof cracks over a player, and hurts whoever is still under it when it falls."""

import esper
from pyglm import glm

from components import Body, Health, Player, Position, UpdateWanted, Velocity
from components.entities.loose_blocks import LooseBlock
from components.errors import ContentError
from components.voxels.grid import Box, Cell, cell_at, middle_of, moved
from systems.actions.health import damage
from systems.actions.ordering import position_key
from systems.actions.players import is_creative
from systems.core.system import System
from systems.shared.physics.aabb import body_box, overlap

MAX_ROOF_BLOCKS = 4
"""The highest roof, above a player's feet, that their footsteps shake."""
CRACK_SPREAD = range(-1, 2)
"""How far to each side the roof cracks at once."""
HARMFUL_SPEED = 1.0
"""In blocks a second. A block that falls more slowly does no harm."""


class CaveInSystem(System):
    """Reads players and each `LooseBlock`. Writes `cracked` on a block that `caves_in`. Does damage.

    `FallingSystem` makes a cracked block fall, once its `delay` is over.
    """

    def process(self, dt: float) -> None:
        for player, (_, position, body) in esper.get_components(Player, Position, Body):
            is_careful = body.sneaking or is_creative(player)
            if not is_careful and (roof := self._roof_over(cell_at(position.value))):
                self._crack(roof)
        if loose := esper.get_component(LooseBlock):
            for block in sorted((entity for entity, _ in loose), key=position_key):
                self._hit_bodies(block)

    def _roof_over(self, feet: Cell) -> Cell | None:
        """The first solid block over a player's head, if it is ready to crack."""
        x, y, z = feet
        for height in range(y + 2, y + MAX_ROOF_BLOCKS + 1):
            state = self.world.blocks.at(x, height, z)
            if state and state.solids:
                return (x, height, z) if self._can_crack((x, height, z)) else None
        return None

    def _can_crack(self, cell: Cell) -> bool:
        state = self.world.blocks.at(*cell)
        return bool(state and state.definition.caves_in and state.properties["cracked"] == "no")

    def _crack(self, roof: Cell) -> None:
        world = self.world
        world.play("cave_in", middle_of(roof))
        for cell in (moved(roof, (x, 0, z)) for x in CRACK_SPREAD for z in CRACK_SPREAD):
            if self._can_crack(cell) and (state := world.blocks.at(*cell)):
                world.blocks.change(cell, cracked="yes")
                world.events.emit(UpdateWanted(cell, state.definition.delay))

    def _hit_bodies(self, block: int) -> None:
        """A falling block breaks up on any body that it hits, so nobody is buried."""
        world = self.world
        try:
            state = world.content.block(esper.component_for_entity(block, LooseBlock).block)
        except ContentError:
            return  # Its mod is missing.
        speed = -esper.component_for_entity(block, Velocity).value.y
        if not state.definition.caves_in or speed < HARMFUL_SPEED:
            return
        at = esper.component_for_entity(block, Position).value
        for victim in world.nearby(at, MAX_ROOF_BLOCKS, Health, Body):
            if overlap(_box_of(block), _box_of(victim)):
                damage(world, victim, self._share(victim, at) * state.definition.caves_in, cause="crushed")
                world.show.particles(at + glm.dvec3(0, 0.5, 0), like=state.name)
                world.play(f"break_{state.definition.material}", at)
                esper.delete_entity(block)
                return

    def _share(self, victim: int, at: glm.dvec3) -> float:
        """How much of a body is under a block, so that four blocks that graze it hurt as much as one."""
        feet = esper.component_for_entity(victim, Position).value
        width = esper.component_for_entity(victim, Body).width
        overlaps = [(1 + width) / 2 - abs(feet[axis] - at[axis]) for axis in (0, 2)]
        across, along = (min(each, width, 1) / min(width, 1) for each in overlaps)
        return float(across * along)


def _box_of(entity: int) -> Box:
    return body_box(
        esper.component_for_entity(entity, Position).value, esper.component_for_entity(entity, Body)
    )
