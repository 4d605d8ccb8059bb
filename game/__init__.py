"""Blockwright: the program that wires the systems and components together."""

from game.commands.command import BlockName, ItemName, PlayerName
from game.modding.mod import Mod
from game.terrain.custom import NewColumn

__all__ = ["BlockName", "ItemName", "Mod", "NewColumn", "PlayerName"]
