"""Bringing the names of saved items up to date."""

from dataclasses import replace

from components import Content, DroppedItem, Inventory, ItemStack


def rename_items(holder: object, content: Content) -> None:
    """Follow the aliases of whatever an `Inventory` or a `DroppedItem` holds."""

    def renamed(stack: ItemStack) -> ItemStack:
        return replace(stack, item=content.aliases[stack.item]) if stack.item in content.aliases else stack

    if isinstance(holder, Inventory):
        holder.slots[:] = [stack and renamed(stack) for stack in holder.slots]
    elif isinstance(holder, DroppedItem):
        holder.stack = renamed(holder.stack)
