"""The components of players.

- `player`: the game mode, the hand and the camera.
- `survival`: hunger, breath, death, sleep and the tutorial.
- `inventory`: item stacks and inventories.
- `workspace`: the open inventory screen and its actions.
"""
