"""Blockwright: the program that wires the systems and components together."""

from game.modding.mod import Mod

__all__ = ["Mod"]
