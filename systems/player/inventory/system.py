"""Opening and closing screens, and carrying out what a player does in them."""

from dataclasses import replace

import esper
from pyglm import glm

from components import (
    BlockPlaced,
    BlockUsed,
    CloseScreen,
    Dead,
    DroppedItem,
    Intent,
    ItemUsed,
    OpenInventory,
    Player,
    Slot,
    Throw,
    Workspace,
)
from components.players.workspace import CURSOR, MAX_SIGN_TEXT, InventoryAction, WriteSign
from components.voxels.grid import Cell, middle_of
from systems.actions.items import block_inventory, drop
from systems.core.system import System
from systems.player.inventory.moves import Moves
from systems.shared.items.containers import ARMOR_SLOTS, OpenContainers
from systems.shared.physics.raycast import eye_of

EXTRA_SCREEN_REACH_BLOCKS = 4.0
"""A block's screen closes when its player is this much further away than they can reach."""
THROW_SPEED = 5.0
"""Blocks a second."""
THROWN_PICKUP_DELAY_SECONDS = 1.5
ALLOWED_INVISIBLES = "\u200c\u200d\u3000"
"""The zero-width non-joiner and joiner and the ideographic space. Some scripts need them on a sign, although
Python does not count them as printable."""


class InventorySystem(System):
    """Carries out each `InventoryAction`, opens the screen of a block that is used, and puts armour on.

    Reads `Intent.actions`, `BlockUsed`, `BlockPlaced` and `ItemUsed`. Writes `Workspace`, `Equipment` and
    inventories. Emits `ItemCrafted`.
    """

    def __init__(self) -> None:
        events = self.world.events
        self.uses = events.reader(BlockUsed, block="#screen")
        self.placings = events.reader(BlockPlaced, block="#screen")
        self.armor_uses = events.reader(ItemUsed, item="#worn")

    def process(self, dt: float) -> None:
        for use in self.uses:
            self._open(use.actor, use.cell)
        for placed in self.placings:
            if placed.actor is not None and self._screen_at(placed.cell) == "sign":
                self._open(placed.actor, placed.cell)
        for armor_use in self.armor_uses:
            self._equip(armor_use)
        for player, (_, workspace, intent) in sorted(esper.get_components(Player, Workspace, Intent)):
            if not (intent.actions or workspace.screen or any(workspace.cursor.slots + workspace.grid.slots)):
                continue
            actions = intent.take(InventoryAction)
            if esper.has_component(player, Dead):
                self._close(workspace)
                continue
            if workspace.cell and not self._within_reach(player, workspace.cell, workspace.screen):
                self._close(workspace)
            for action in actions:
                if self._is_as_seen(player, intent, action):
                    self._act(player, workspace, action)
            if not workspace.screen:
                self._put_away(player, workspace)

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

    def _act(self, player: int, workspace: Workspace, action: InventoryAction) -> None:
        match action:
            case OpenInventory() | CloseScreen():
                self._close(workspace)
                self._put_away(player, workspace)
                workspace.screen = "inventory" if isinstance(action, OpenInventory) else ""
            case Throw(slot, whole):
                slots = OpenContainers(self.world, player)
                if slot in slots:
                    self._throw(player, slots, slot, whole)
            case WriteSign(text):
                if workspace.cell and workspace.screen == "sign":
                    printable = "".join(
                        c for c in text[:MAX_SIGN_TEXT] if c.isprintable() or c in ALLOWED_INVISIBLES
                    )
                    self.world.blocks.data(*workspace.cell).values["text"] = printable
            case _:
                Moves(self.world, player).perform(action)

    def _screen_at(self, cell: Cell) -> str | None:
        state = self.world.blocks.at(*cell)
        return state.definition.screen if state else None

    def _within_reach(self, player: int, cell: Cell, screen: str) -> bool:
        """Whether a player is still near the block that they have open, and the block is still there."""
        near = (
            glm.distance(eye_of(player), middle_of(cell))
            <= self.world.rules.reach + EXTRA_SCREEN_REACH_BLOCKS
        )
        return near and self._screen_at(cell) == screen

    def _open(self, player: int, cell: Cell) -> None:
        if (workspace := esper.try_component(player, Workspace)) and (screen := self._screen_at(cell)):
            self._put_away(player, workspace)
            block_inventory(self.world, cell)  # Fills a chest with its loot, the first time.
            workspace.screen = screen
            workspace.cell = cell
            if screen == "chest":
                self.world.play("chest_open", middle_of(cell))

    def _close(self, workspace: Workspace) -> None:
        if workspace.cell and workspace.screen == "chest":
            self.world.play("chest_close", middle_of(workspace.cell))
        workspace.screen = ""
        workspace.cell = None

    def _put_away(self, player: int, workspace: Workspace) -> None:
        """Empty the cursor and the grid into the pack, and what does not fit onto the ground."""
        if any(workspace.cursor.slots) or any(workspace.grid.slots):
            slots = OpenContainers(self.world, player)
            for slot in (CURSOR, *slots.every("grid")):
                slots.move(slot, slots.every("pack"))
                self._throw(player, slots, slot, whole=True)

    def _throw(self, player: int, slots: OpenContainers, slot: Slot, whole: bool) -> None:
        """Drop one item from a slot, or the `whole` stack, in the direction that the player is looking."""
        if (stack := slots[slot]) is None:
            return
        thrown = replace(stack, count=stack.count if whole else 1)
        at = eye_of(player) - glm.dvec3(0, 0.35, 0)
        looking = esper.component_for_entity(player, Intent).looking
        velocity = looking * THROW_SPEED + glm.dvec3(0, 1.5, 0)
        if (item := drop(self.world, thrown, at, velocity, player, "thrown")) is not None:
            slots[slot] = stack.less(thrown.count)
            esper.component_for_entity(item, DroppedItem).pickup_delay = THROWN_PICKUP_DELAY_SECONDS
            self.world.play("throw", at)
