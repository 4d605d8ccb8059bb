"""Running the screens of the anvil and the enchanting table."""

from collections.abc import Callable
from typing import NamedTuple

import esper

from components import Inventory, PartUsed, Workspace
from components.players.experience import Experience
from components.voxels.grid import Point, middle_of
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.core.world import World
from systems.gear.workstations.anvil import describe_repair, make_repair
from systems.gear.workstations.enchanting_table import describe_offers, enchant
from systems.shared.player_conditions import is_any_screen_open

SLOT_COUNT = 2


class Workstation(NamedTuple):
    """A screen with two slots and a button."""

    button: str
    describe: Callable[[World, int, Inventory, Workspace], None]
    work: Callable[[World, int, Inventory, Workspace, Point], None]


WORKSTATIONS = {
    "anvil": Workstation("repair", describe_repair, make_repair),
    "enchanting": Workstation("enchant", describe_offers, enchant),
}
"""By the name of the screen. Any block that has the screen and its slots works as one."""


@run_if(has_events, is_any_screen_open)
class WorkstationSystem(System):
    """Reads `PartUsed`. Writes the open block's slots, `Experience` and `Workspace.values`. Emits `Deed`."""

    def __init__(self) -> None:
        self.uses = self.world.events.reader(PartUsed)

    def process(self, dt: float) -> None:
        for use in self.uses:
            station = WORKSTATIONS.get(use.screen)
            if station and use.part == station.button and use.cell:
                workspace = esper.component_for_entity(use.player, Workspace)
                if workspace.cell == use.cell and (slots := self._slots(workspace)):
                    station.work(self.world, use.player, slots, workspace, middle_of(use.cell, 1.1))
        for player, (workspace, experience) in esper.get_components(Workspace, Experience):
            if workspace.screen in WORKSTATIONS and (slots := self._slots(workspace)):
                workspace.values["level"] = experience.level
                WORKSTATIONS[workspace.screen].describe(self.world, player, slots, workspace)

    def _slots(self, workspace: Workspace) -> Inventory | None:
        inventory = self.world.blocks.data(*workspace.cell).inventory if workspace.cell else None
        return inventory if inventory and len(inventory.slots) >= SLOT_COUNT else None
