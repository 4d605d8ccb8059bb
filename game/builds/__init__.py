"""Other people's builds: reading .schem, .litematic, .schematic and .vox, and writing .schem."""
