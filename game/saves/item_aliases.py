"""Bringing the names of saved items up to date."""

from dataclasses import replace

from components import Content, DroppedItem, Equipment, Inventory, ItemStack, Workspace

HOLDERS = (Inventory, DroppedItem, Equipment, Workspace)


def rename_items(holder: object, content: Content) -> None:
    """Follow the aliases of whatever one of the `HOLDERS` holds."""

    def renamed(stack: ItemStack) -> ItemStack:
        return replace(stack, item=content.aliases[stack.item]) if stack.item in content.aliases else stack

    match holder:
        case Inventory():
            holder.slots[:] = [stack and renamed(stack) for stack in holder.slots]
        case DroppedItem():
            holder.stack = renamed(holder.stack)
        case Equipment():
            rename_items(holder.worn, content)
        case Workspace():
            rename_items(holder.cursor, content)
            rename_items(holder.grid, content)
