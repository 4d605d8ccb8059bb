"""Textures, and the base game's content as TOML."""
