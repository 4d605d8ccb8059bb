"""The "pick block" action: putting the kind of block that a player points at in their hand."""

from components import Content, Intent, Inventory, ItemStack
from components.players.inventory import HOTBAR_SLOTS


def pick(content: Content, item: str, inventory: Inventory, intent: Intent, creative: bool) -> None:
    """Select an item if it is in the hotbar, or bring it there. A creative player need not own it."""
    slots = inventory.slots
    owned_slot = next((slot for slot, stack in enumerate(slots) if stack and stack.item == item), None)
    if owned_slot is None and not creative:
        return
    if owned_slot is not None and owned_slot < HOTBAR_SLOTS:
        intent.slot = owned_slot
        return
    intent.slot = _hotbar_slot_to_fill(inventory, intent.slot)
    displaced = slots[intent.slot]
    if owned_slot is not None:
        slots[intent.slot] = slots[owned_slot]
        slots[owned_slot] = displaced
    else:
        slots[intent.slot] = ItemStack(item)
        if displaced:
            inventory.add(displaced, content.stack_limit(displaced.item))


def _hotbar_slot_to_fill(inventory: Inventory, selected: int) -> int:
    """An empty hotbar slot, the selected one for choice. If all are full, the selected one."""
    for slot in (selected, *range(HOTBAR_SLOTS)):
        if inventory.slots[slot] is None:
            return slot
    return selected
