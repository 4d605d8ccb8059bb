"""Taking in hand the block that is being looked at."""

from components import Content, Intent, Inventory, ItemStack
from components.players.inventory import HOTBAR_SLOTS


def pick(content: Content, item: str, inventory: Inventory, intent: Intent, creative: bool) -> None:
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
            inventory.add(displaced, content.stack_limit(displaced.item))
