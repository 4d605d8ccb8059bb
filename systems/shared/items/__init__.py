"""Plain functions about items, shared by systems and screens.

`containers` moves stacks between slots, `crafting` matches recipes, and `mining` gives digging times and
drops.
"""
