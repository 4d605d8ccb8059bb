"""Pointing at blocks, and breaking, placing and picking them."""

from math import inf

import esper
from pyglm import glm

from components import (
    BlockUsed,
    EntityUsed,
    Hand,
    Hit,
    Intent,
    Inventory,
    ItemStack,
    ItemUsed,
    Mode,
    PickBlock,
    Player,
)
from components.content.states import BlockState, state_key
from components.grid import compass_point
from components.inventory import HOTBAR_SLOTS
from systems.actions.building import break_block, place_block
from systems.core.raycast import entity_along, eye_of, raycast
from systems.core.system import System

SECONDS_PER_HARDNESS = 1.5
ENTITY_REACH = 3.0
REPEAT = 0.25
"""Seconds between the acts of a held button."""


class InteractionSystem(System):
    """Reads `Intent`. Writes `Hand`, `Inventory` and blocks.

    Emits `BlockBroken`, `BlockPlaced`, `BlockUsed`, `ItemUsed` and `EntityUsed`.
    """

    def process(self, dt: float) -> None:
        for entity, (player, hand, intent, inventory) in sorted(
            esper.get_components(Player, Hand, Intent, Inventory)
        ):
            creative = player.mode is Mode.CREATIVE
            target = self._aim(entity, intent)
            if not (intent.attack and target and hand.target and target.cell == hand.target.cell):
                hand.progress = 0.0
            hand.target = target
            hand.attack_wait = hand.attack_wait - dt if intent.attack else 0.0
            hand.use_wait = hand.use_wait - dt if intent.use else 0.0
            # Using a thing happens once for each press, and that press then places nothing.
            if intent.use and not hand.using and self._use(entity, target, intent, inventory):
                hand.use_wait = inf
            hand.using = intent.use
            picking = intent.take(PickBlock)
            if target is None or (block := self.world.blocks.at(*target.cell)) is None:
                continue
            if picking:
                _pick(block.name, inventory, intent, creative)
            if intent.attack and hand.attack_wait <= 0:
                seconds = 0.0 if creative else block.definition.hardness * SECONDS_PER_HARDNESS
                hand.progress += dt / seconds if seconds else 1.0
                if hand.progress >= 1 - 1e-9:
                    break_block(self.world, target.cell, entity, "dug", drops=not creative)
                    hand.target, hand.progress, hand.attack_wait = None, 0.0, REPEAT
            elif intent.use and hand.use_wait <= 0 and self._place(entity, target, block, intent, inventory):
                hand.use_wait = REPEAT
                if not creative:
                    inventory.take(intent.slot)

    def _aim(self, entity: int, intent: Intent) -> Hit | None:
        reach = self.world.rules.reach
        if intent.aim:
            return intent.aim if glm.distance(eye_of(entity), intent.aim.point) <= reach else None
        return raycast(self.world.blocks, eye_of(entity), intent.looking, reach)

    def _use(self, actor: int, target: Hit | None, intent: Intent, inventory: Inventory) -> bool:
        """Offer a press to the entity pointed at, then the block, then the item. Sneaking skips the block."""
        world, eye = self.world, eye_of(actor)
        reach = min(ENTITY_REACH, glm.distance(eye, target.point) if target else inf)
        if (entity := entity_along(eye, intent.looking, reach)) is not None:
            world.events.emit(EntityUsed(entity, actor))
            return True
        offers: list[object] = []
        if target and not intent.sneak and (block := world.blocks[target.cell]):
            offers.append(BlockUsed(target.cell, block, actor))
        if held := inventory.slots[intent.slot]:
            offers.append(ItemUsed(held.item, actor, intent.slot, target))
        for offer in offers:
            world.events.emit(offer)
            if world.handlers.hears(offer):
                return True
        return False

    def _place(
        self, entity: int, hit: Hit, against: BlockState, intent: Intent, inventory: Inventory
    ) -> bool:
        held = inventory.slots[intent.slot]
        if held is None or held.item not in self.world.content.blocks:
            return False
        (x, y, z), (dx, dy, dz) = hit.cell, hit.normal
        cell = hit.cell if against.definition.replaceable else (x + dx, y + dy, z + dz)
        wishes = {
            "facing": compass_point(intent.yaw),
            "half": "top" if dy < 0 or (dy == 0 and hit.point.y - y > 0.5) else "bottom",
            "axis": "x" if dx else "z" if dz else "y",
        }
        turns: dict[str, str] = {
            turn: wishes[turn] for turn in self.world.content.block(held.item).shape.turns
        }
        return place_block(self.world, cell, state_key(held.item, turns), entity, "placed")


def _pick(item: str, inventory: Inventory, intent: Intent, creative: bool) -> None:
    """Select an item if it is in the hotbar, or bring it there. A creative player need not own it."""
    slots = inventory.slots
    owned = next((i for i, held in enumerate(slots) if held and held.item == item), None)
    if owned is not None and owned < HOTBAR_SLOTS:
        intent.slot = owned
    elif owned is not None or creative:
        intent.slot = next((i for i in (intent.slot, *range(HOTBAR_SLOTS)) if slots[i] is None), intent.slot)
        displaced = slots[intent.slot]
        if owned is not None:
            slots[intent.slot], slots[owned] = slots[owned], displaced
            return
        slots[intent.slot] = ItemStack(item)
        if displaced:
            inventory.add(displaced)
