"""The screens that have item slots: the inventory, a crafting table, a chest and a furnace.

`screen` is the one class for all four. `panels` lays its slots out, `pointer` moves among them, and
`gestures` turns clicks and drags into actions. `catalogue` is the searchable grid at the side, filled by
`recipe_book` or `palette`. `tooltip`, `portrait` and `prompts` are what it shows besides.
"""
