"""The rules behind the inventory, crafting, chest and furnace screens.

`system` opens and closes screens, and `moves` carries out each click.
"""
