"""Pointing at blocks, and breaking, placing and picking them."""

import esper
from pyglm import glm

from components import Body, Hand, Hit, Intent, Inventory, ItemStack, Mode, PickBlock, Player, Position
from components.content.states import BlockState, state_key
from components.grid import compass_point
from components.intent import look_direction
from components.inventory import HOTBAR_SLOTS
from systems.actions.building import break_block, place_block
from systems.core.raycast import raycast
from systems.core.system import System

SECONDS_PER_HARDNESS = 1.5
REPEAT = 0.25
"""Seconds between the acts of a held button."""


class InteractionSystem(System):
    """Reads `Intent`. Writes `Hand`, `Inventory` and blocks. Emits `BlockBroken` and `BlockPlaced`."""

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
            picking = intent.take(PickBlock)
            if target is None or (block := self.world.blocks.at(*target.cell)) is None:
                continue
            if picking:
                _pick(block.name, inventory, intent, creative)
            if intent.attack and hand.attack_wait <= 0:
                seconds = 0.0 if creative else block.definition.hardness * SECONDS_PER_HARDNESS
                hand.progress += dt / seconds if seconds else 1.0
                if hand.progress >= 1 - 1e-9:
                    break_block(self.world, target.cell, entity, drops=not creative)
                    hand.target, hand.progress, hand.attack_wait = None, 0.0, REPEAT
            elif intent.use and hand.use_wait <= 0 and self._place(entity, target, block, intent, inventory):
                hand.use_wait = REPEAT
                if not creative:
                    inventory.take(intent.slot)

    def _aim(self, entity: int, intent: Intent) -> Hit | None:
        feet = esper.component_for_entity(entity, Position).value
        eye = feet + glm.dvec3(0, esper.component_for_entity(entity, Body).eye_height, 0)
        reach = self.world.rules.reach
        if intent.aim:
            return intent.aim if glm.distance(eye, intent.aim.point) <= reach else None
        return raycast(self.world.blocks, eye, look_direction(intent.yaw, intent.pitch), reach)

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
        properties = {key: wishes[key] for key in self.world.content.block(held.item).properties}
        return place_block(self.world, cell, state_key(held.item, properties), entity)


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
