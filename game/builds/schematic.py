"""MCEdit's .schematic, which has the same numbers as the scripting protocol."""

from typing import Any

import numpy as np

from game.builds.build import Build, checked_size, from_layers
from game.builds.legacy import DOORS, UPPER, state_of


def read_schematic(root: Any) -> Build:
    size = checked_size(*(root[side].value & 0xFFFF for side in ("Width", "Height", "Length")))
    ids, data = (np.frombuffer(root[name].value, np.uint8).astype(np.int32) for name in ("Blocks", "Data"))
    if "AddBlocks" in root:
        # Four more bits for each block, two to a byte, in the order that WorldEdit writes them.
        extra = np.frombuffer(root["AddBlocks"].value, np.uint8)
        nibbles = np.stack([extra & 15, extra >> 4], axis=1).ravel()[: len(ids)]
        ids[: len(nibbles)] |= nibbles.astype(np.int32) << 8
    numbers, values = from_layers(ids, size), from_layers(data & 15, size)

    # Each half of a door has only half of the facts, so each cell takes its other half's data too.
    above, below = np.roll(values, -1, axis=1), np.roll(values, 1, axis=1)
    other_half = np.where(np.isin(numbers, DOORS), np.where(values & UPPER, below, above), 0)
    codes = numbers << 8 | other_half << 4 | values
    used = np.flatnonzero(np.bincount(codes.ravel()))
    palette: list[str | None] = [state_of(code >> 8, code & 15, code >> 4 & 15) for code in used.tolist()]
    return Build(np.searchsorted(used, codes).astype(np.int32), palette)
