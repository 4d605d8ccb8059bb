"""What players do with boats, and how a boat keeps up with its crew."""

import esper
from pyglm import glm

from components import (
    Body,
    Dead,
    EntityUsed,
    Hand,
    Intent,
    ItemUsed,
    Player,
    Position,
    Riding,
    Swung,
    Using,
    Velocity,
)
from components.ecs import components_of
from components.entities.boat import DRAFT_BLOCKS, Boat
from components.events.deeds import Deed
from components.events.melee import Struck
from components.players.survival import Sleeping
from components.voxels.grid import column_at
from systems.actions.boats import board, design_of_boat, launch, pick_up, step_ashore, take_the_oars
from systems.actions.items import use_up
from systems.actions.pointing import raycast
from systems.core.run_conditions import any_with, has_events, once_in, run_if
from systems.core.system import System
from systems.shared.boats import boat_of, follow_rower
from systems.shared.physics.raycast import eye_of

TELEPORTED_BLOCKS = 5.0
"""One of the crew who is further than this from their boat has been moved by something else."""
SPARE_THE_BANK_SECONDS = 0.4
"""The click that picks a boat up would otherwise go on to dig what was behind it."""
CHECK_ROWERS_TICKS = 10


@run_if(has_events, any_with(Boat), once_in(CHECK_ROWERS_TICKS))
class BoatSystem(System):
    """Reads `ItemUsed`, `EntityUsed`, `Struck` and the crews' `Intent`. Writes `Boat` and `Body.rowing`.

    Launches boats, picks them up, and lets players in and out. Emits `Deed`.
    Runs `Using` for the block that a boat is put on.
    """

    def __init__(self) -> None:
        self.item_uses = self.world.events.reader(ItemUsed, item="#field:boat")
        self.uses = self.world.events.reader(EntityUsed)
        self.blows = self.world.events.reader(Struck)

    def process(self, dt: float) -> None:
        for entity, boat in esper.get_component(Boat):
            if boat.crew:
                self._keep_crew(entity, boat)
        if self.world.clock.ticks % CHECK_ROWERS_TICKS == 0:
            self._free_rowers_with_no_boat()
        for item_use in self.item_uses:
            self._launch(item_use)
        for use in self.uses:
            self._board(use.actor, use.entity)
        for blow in self.blows:
            self._pick_up(blow.actor, blow.entity)

    def _keep_crew(self, entity: int, boat: Boat) -> None:
        """Let go of those who are leaving, and pass the oars on if the rower is among them."""
        world = self.world
        position, velocity, hull = components_of(entity, Position, Velocity, Body)
        crew = [stable_id for stable_id in boat.crew if self._stays(world.find(stable_id), position.value)]
        if crew != boat.crew:
            boat.crew = crew
        rower = world.find(crew[0]) if crew else None
        hull.guided = rower is not None
        if rower is None:
            hull.paused = False
            return
        if not esper.component_for_entity(rower, Body).rowing and (design := design_of_boat(world, entity)):
            take_the_oars(rower, entity, design)
        velocity.value = esper.component_for_entity(rower, Velocity).value
        follow_rower(world, boat, position)

    def _stays(self, member: int | None, boat_at: glm.dvec3) -> bool:
        """Whether one of a crew is still aboard. One who is getting out is put ashore."""
        if member is None:
            return False
        position, body, intent = components_of(member, Position, Body, Intent)
        if not body.rowing and self._rides_a_boat(member):
            return True
        is_elsewhere = (
            glm.distance(position.value, boat_at) > TELEPORTED_BLOCKS
            or esper.has_component(member, Riding)
            or esper.has_component(member, Sleeping)
        )
        if body.rowing and not (is_elsewhere or intent.sneak or esper.has_component(member, Dead)):
            return True
        body.rowing = 0.0
        if not is_elsewhere:
            step_ashore(self.world, member, boat_at)
        return False

    def _rides_a_boat(self, player: int) -> bool:
        riding = esper.try_component(player, Riding)
        mount = self.world.find(riding.mount) if riding else None
        return mount is not None and esper.has_component(mount, Boat)

    def _free_rowers_with_no_boat(self) -> None:
        """Their boat has been deleted, or went on without them while they were away."""
        for player, (_, body, position) in esper.get_components(Player, Body, Position):
            is_loaded = body.rowing and column_at(position.value) in self.world.blocks.chunks
            if is_loaded and boat_of(self.world, player) is None:
                body.rowing = 0.0

    def _launch(self, use: ItemUsed) -> None:
        world = self.world
        intent = esper.component_for_entity(use.actor, Intent)
        hit = raycast(world, eye_of(use.actor), intent.looking, world.rules.reach, fluids=True)
        if not (hit and (block := world.blocks.at(*hit.cell))):
            return
        if not world.allows(Using(hit.cell, block=block.name, actor=use.actor, cause="boat")):
            return
        at = glm.dvec3(hit.point)
        if block.depth:
            at.y = hit.cell[1] + block.depth - DRAFT_BLOCKS
        if launch(world, use.item, at, intent.yaw) is not None:
            use_up(world, use.actor, use.slot)
            world.play("splash" if block.depth else "place_wood", at, 0.6)
            world.events.emit(Swung(use.actor))

    def _board(self, player: int, used: int) -> None:
        """Using someone who is in a boat is using the boat."""
        world = self.world
        entity = boat_of(world, used) or used
        design = design_of_boat(world, entity)
        # A player who is sneaking would get straight out again.
        if design is None or esper.component_for_entity(player, Intent).sneak:
            return
        if boat_of(world, player) is None and board(world, player, entity, design):
            world.events.emit(Deed(player, "sailed"))

    def _pick_up(self, player: int, entity: int) -> None:
        is_a_boat = design_of_boat(self.world, entity) is not None
        if is_a_boat and not esper.component_for_entity(entity, Boat).crew:
            pick_up(self.world, entity, player)
            esper.component_for_entity(player, Hand).dig_cooldown = SPARE_THE_BANK_SECONDS
