"""Testing systems and mods against small worlds, with no window."""

from game.testing.sandbox import Sandbox

__all__ = ["Sandbox"]
