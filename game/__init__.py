"""Blockwright: the program that wires the systems and components together.

`BlockName`, `ItemName` and `PlayerName` are strings that a command's parameter is annotated with, so that
what is typed is completed. A block or an item is also checked.
"""

from game.modding.command import BlockName, ItemName, PlayerName
from game.modding.mod import Mod
from game.worldgen.custom import NewColumn

__all__ = ["BlockName", "ItemName", "Mod", "NewColumn", "PlayerName"]
