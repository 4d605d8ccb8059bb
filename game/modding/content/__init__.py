"""Reading and checking a mod's content: its TOML files, textures and sounds."""
