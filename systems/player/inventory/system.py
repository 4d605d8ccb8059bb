"""Opening and closing screens, and carrying out what a player does in them."""

import esper
from pyglm import glm

from components import (
    BlockPlaced,
    BlockUsed,
    CloseScreen,
    Dead,
    Intent,
    ItemUsed,
    OpenInventory,
    Player,
    Position,
    Slot,
    Throw,
    UsePart,
    Using,
    Workspace,
)
from components.content.screens import OWN_SCREEN
from components.players.workspace import OFF_HAND, InventoryAction, SwapHands
from components.voxels.grid import Cell, Point, middle_of
from systems.actions.screens import close_screen, open_screen, throw
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.player.inventory.controls import use_part
from systems.player.inventory.moves import Moves
from systems.shared.blocks.furnishings import container_cells
from systems.shared.items.containers import ARMOR_SLOTS, OpenContainers
from systems.shared.items.open_screen import OpenScreen
from systems.shared.physics.raycast import eye_of

EXTRA_SCREEN_REACH_BLOCKS = 4.0
"""A screen closes when its player is this much further from its block or entity than they can reach."""


def _is_busy(workspace: Workspace, intent: Intent) -> bool:
    """Whether a player has an action queued, a screen open, or anything left over from one."""
    is_active = bool(intent.actions or workspace.screen)
    return is_active or any(workspace.cursor.slots) or any(workspace.grid.slots)


def _is_anyone_busy(system: System) -> bool:
    for _, (_, workspace, intent) in esper.get_components(Player, Workspace, Intent):
        if _is_busy(workspace, intent):
            return True
    return False


@run_if(has_events, _is_anyone_busy)
class InventorySystem(System):
    """Carries out each `InventoryAction`, opens a used block's or item's screen, and puts armour on.

    Reads `Intent.actions`, `BlockUsed`, `BlockPlaced` and `ItemUsed`. Writes `Workspace`, `Equipment` and
    inventories. Emits `ItemCrafted` and `PartUsed`.
    """

    def __init__(self) -> None:
        events = self.world.events
        self.uses = events.reader(BlockUsed, block="#screen")
        self.placings = events.reader(BlockPlaced, block="#screen")
        self.item_uses = events.reader(ItemUsed, item="#opens_screen")
        self.armor_uses = events.reader(ItemUsed, item="#worn")

    def process(self, dt: float) -> None:
        self._open_screens()
        for armor_use in self.armor_uses:
            self._equip(armor_use)
        for player, (_, workspace, intent) in esper.get_components(Player, Workspace, Intent):
            if not _is_busy(workspace, intent):
                continue
            actions = intent.take(InventoryAction)
            if esper.has_component(player, Dead):
                workspace.close()  # The cursor and the grid are spilt with the rest.
                continue
            if workspace.screen and not self._can_stay_open(player):
                close_screen(self.world, player)
            for action in actions:
                if self._is_as_seen(player, intent, action):
                    self._act(player, action)
            if not workspace.screen:
                close_screen(self.world, player)  # A world may have been saved with a stack on the cursor.

    def _open_screens(self) -> None:
        content = self.world.content
        for use in self.uses:
            self._open_block(use.actor, use.cell)
        for placed in self.placings:
            state = self.world.blocks.at(*placed.cell)
            if placed.actor is not None and state and content.screen_of(state.definition).inscribed:
                self._open_block(placed.actor, placed.cell)
        for item_use in self.item_uses:
            screen = content.item_definition(item_use.item).screen
            if screen and esper.has_component(item_use.actor, Workspace):
                open_screen(self.world, item_use.actor, screen, slot=item_use.slot)

    def _open_block(self, player: int, cell: Cell) -> None:
        state = self.world.blocks.at(*cell)
        if not (state and state.definition.screen and esper.has_component(player, Workspace)):
            return
        # A mod that locks one half of a double chest locks the whole.
        other_halves = [half for half in container_cells(self.world.blocks, cell) if half != cell]
        if all(self.world.allows(Using(half, block=state.name, actor=player)) for half in other_halves):
            open_screen(self.world, player, state.definition.screen, cell=cell)

    def _is_as_seen(self, player: int, intent: Intent, action: InventoryAction) -> bool:
        """Whether the slot of a guest's action still holds what they saw in it."""
        seen = intent.sighting
        if not (seen and seen.slot and seen.slot == getattr(action, "slot", None)):
            return True
        return OpenContainers(self.world, player).item_in(seen.slot) == seen.in_slot

    def _equip(self, use: ItemUsed) -> None:
        """Swap the armour in a player's hand with the piece that they wear in its place."""
        if piece := self.world.content.item_definition(use.item).worn:
            slots = OpenContainers(self.world, use.actor)
            slots.swap(Slot("pack", use.slot), Slot("worn", ARMOR_SLOTS.index(piece)))
            self.world.play("equip", eye_of(use.actor))

    def _act(self, player: int, action: InventoryAction) -> None:
        world = self.world
        match action:
            case OpenInventory():
                open_screen(world, player, OWN_SCREEN)
            case CloseScreen():
                close_screen(world, player)
            case Throw(slot, whole):
                slots = OpenContainers(world, player)
                if slot in slots:
                    throw(world, player, slots, slot, whole)
            case SwapHands(slot):
                slots = OpenContainers(world, player)
                if slot in slots and slot != OFF_HAND:
                    slots.swap(slot, OFF_HAND)
            case UsePart():
                use_part(world, player, action)
            case _:
                Moves(world, player).perform(action)

    def _can_stay_open(self, player: int) -> bool:
        """Whether the screen still exists, and what it is open on is still there and near the player."""
        screen = OpenScreen(self.world, player)
        workspace = screen.workspace
        if workspace.screen not in self.world.content.screens:
            return False
        if workspace.replica is not None:
            return True  # On a guest, the host decides.
        if workspace.cell:
            state = self.world.blocks.at(*workspace.cell)
            is_there = state and (
                state.name == workspace.holder or state.definition.screen == workspace.screen
            )
            return bool(is_there) and self._is_near(player, middle_of(workspace.cell))
        if workspace.entity is not None:
            if (entity := screen.entity) is None:
                return False
            position = esper.try_component(entity, Position)
            return position is None or self._is_near(player, position.value)
        return workspace.slot is None or screen.held_item is not None

    def _is_near(self, player: int, point: Point) -> bool:
        reach = self.world.rules.reach + EXTRA_SCREEN_REACH_BLOCKS
        return glm.distance(eye_of(player), glm.dvec3(*point)) <= reach
