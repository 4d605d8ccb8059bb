"""The screens that have slots: the inventory, a table, a chest and a furnace."""
