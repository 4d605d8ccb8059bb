"""Content: the definitions of blocks, items, recipes, creatures, models, hints and terrain.

Each definition is an immutable record whose fields are the keys of a table in a TOML file. `definition`
validates them, `states` expands a block into its block states, and `registry` holds them all for one
world.
"""
