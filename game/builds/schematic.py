"""Reading MCEdit's .schematic format.

The file is NBT, with one array of old block ids and one of data values, which `legacy.py` turns into names.
"""

from typing import Any

import numpy as np

from game.builds.build import Build, from_layers, size_from_tags
from game.builds.legacy import DOOR_IDS, UPPER_HALF_BIT, state_of


def read_schematic(root: Any) -> Build:
    """The build in a file's root NBT tag."""
    size = size_from_tags(root)
    flat_ids = np.frombuffer(root["Blocks"].value, np.uint8).astype(np.int32)
    flat_data = np.frombuffer(root["Data"].value, np.uint8).astype(np.int32)
    if "AddBlocks" in root:
        # Four more bits for each block's id, two to a byte, in the order that WorldEdit writes them.
        extra = np.frombuffer(root["AddBlocks"].value, np.uint8)
        nibbles = np.stack([extra & 15, extra >> 4], axis=1).ravel()[: len(flat_ids)]
        flat_ids[: len(nibbles)] |= nibbles.astype(np.int32) << 8
    ids = from_layers(flat_ids, size)
    data = from_layers(flat_data & 15, size)

    # A door's properties are split between its halves, so each half takes the other's data value too.
    above, below = np.roll(data, -1, axis=1), np.roll(data, 1, axis=1)
    other_half = np.where(data & UPPER_HALF_BIT, below, above)
    other_half[~np.isin(ids, DOOR_IDS)] = 0

    # The three numbers are packed into one code, and each code that occurs gets an entry in the palette.
    codes = (ids << 8) | (other_half << 4) | data
    used = np.flatnonzero(np.bincount(codes.ravel()))
    palette: list[str | None] = [state_of(code >> 8, code & 15, (code >> 4) & 15) for code in used.tolist()]
    return Build(np.searchsorted(used, codes).astype(np.int32), palette)
