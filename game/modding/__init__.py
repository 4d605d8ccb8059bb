"""Mods: the object that they register through, and loading them."""
