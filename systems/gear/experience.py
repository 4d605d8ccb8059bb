"""What earns experience: slaying, digging ore, smelting, and deeds such as breeding."""

import esper

from components import BlockBroken, Died, Player, Workspace
from components.content.creatures import Species
from components.events.deeds import Deed
from components.voxels.grid import middle_of
from systems.actions.creatures import species_of
from systems.actions.experience import give_experience
from systems.actions.items import wielded
from systems.actions.players import is_creative
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.items.mining import drop_table, harvests
from systems.shared.player_conditions import is_any_screen_open

POINTS_FOR_DEED = {"bred": 4, "tamed": 10, "traded": 3, "fished": 3}
HEALTH_PER_POINT = 4
PEACEFUL_POINTS = 1
CAUSES_OF_DIGGING = ("dug", "chained")


@run_if(has_events, is_any_screen_open)
class ExperienceSystem(System):
    """Reads `Died`, `BlockBroken`, `Deed` and open furnaces. Writes `Experience`.

    It runs before `LifeSystem`, which deletes the creatures that have died.
    """

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.deaths = reader(Died)
        self.breaks = reader(BlockBroken, block="#field:experience")
        self.deeds = reader(Deed)

    def process(self, dt: float) -> None:
        world = self.world
        for death in self.deaths:
            if _earns(death.actor) and esper.entity_exists(death.entity):
                self._pay_for_slaying(death)
        for broken in self.breaks:
            if broken.cause in CAUSES_OF_DIGGING and _earns(broken.actor):
                self._pay_for_digging(broken)
        for deed in self.deeds:
            if _earns(deed.player):
                give_experience(world, deed.player, POINTS_FOR_DEED.get(deed.name, 0))
        for player, workspace in esper.get_component(Workspace):
            if workspace.cell and workspace.screen:
                self._pay_for_smelting(player, workspace)

    def _pay_for_slaying(self, death: Died) -> None:
        if death.actor is not None and (species := species_of(self.world, death.entity)):
            give_experience(self.world, death.actor, points_for(species), death.at)

    def _pay_for_digging(self, broken: BlockBroken) -> None:
        """A block that drops itself pays nothing, since it could be placed and dug again."""
        world = self.world
        if broken.actor is None:
            return
        state = world.content.block(broken.block)
        drops_itself = any(drop.item == state.name for drop in drop_table(state))
        if harvests(world.content, state.definition, wielded(world, broken.actor)) and not drops_itself:
            give_experience(world, broken.actor, state.definition.experience, middle_of(broken.cell))

    def _pay_for_smelting(self, player: int, workspace: Workspace) -> None:
        screen = self.world.content.screens.get(workspace.screen)
        if workspace.cell and screen and screen.smelts:
            values = self.world.blocks.data(*workspace.cell).values
            if "experience" in values:
                give_experience(self.world, player, values.pop("experience"))


def points_for(species: Species) -> int:
    """The experience for slaying a creature. The tougher and fiercer an enemy is, the more it gives."""
    return round(species.health / HEALTH_PER_POINT + species.damage) if species.hostile else PEACEFUL_POINTS


def _earns(entity: int | None) -> bool:
    """Whether an entity is a survival player who is still in the world."""
    if entity is None or not esper.entity_exists(entity):
        return False
    return esper.has_component(entity, Player) and not is_creative(entity)
