"""Importing and exporting builds: structures saved in the file formats of other games and tools.

An import reads a file into a `Build`, and then translates its palette into this game's blocks. An export
does the reverse. `transfer.py` does both, and is the place to start reading.

    build.py         `Build`: a grid of indices into a palette of block names
    sponge.py        .schem, the only format that is also written
    litematic.py     .litematic
    schematic.py     .schematic
    vox.py           .vox
    nbt.py           the binary container that the first three use
    varints.py       the encoding of a .schem's cells
    legacy.py        Minecraft's old block numbers
    translation.py   Minecraft's block names and properties, to and from this game's
    colors.py        the nearest colour, for voxels and for mods' blocks
"""
