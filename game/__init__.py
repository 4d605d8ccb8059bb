"""Blockwright: the program that wires the systems and components together."""

from game.modding.mod import Mod
from game.terrain.custom import NewColumn

__all__ = ["Mod", "NewColumn"]
