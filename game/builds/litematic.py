"""Litematica's .litematic: several regions, each with its own palette."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components import GameError
from components.content.states import state_key
from game.builds.build import Build, checked_size, from_layers
from game.editing.boxes import MAX_VOLUME


def read_litematic(root: Any) -> Build:
    regions = []
    for region in root["Regions"].values():
        place, span = (
            np.array([region[name][axis].value for axis in "xyz"]) for name in ("Position", "Size")
        )
        # A negative size runs back from the position, but its cells are still listed from the lowest.
        if span.all():
            regions.append((np.where(span < 0, place + span + 1, place), checked_size(*abs(span)), region))
    if not regions:
        raise GameError("it has no blocks in it.")
    if sum(prod(size) for _, size, _ in regions) > 2 * MAX_VOLUME:
        raise GameError(f"its regions add up to more than the limit of {2 * MAX_VOLUME:,} blocks.")
    low = np.min([corner for corner, _, _ in regions], axis=0)
    cells = np.zeros(
        checked_size(*np.max([corner + size for corner, size, _ in regions], axis=0) - low), np.int32
    )
    palette: list[str | None] = [None]
    for corner, size, region in regions:
        states = [
            state_key(
                str(entry["Name"].value), {key: tag.value for key, tag in entry.get("Properties", {}).items()}
            )
            for entry in region["BlockStatePalette"]
        ]
        numbers = unpack_bits(region["BlockStates"].value, max(2, (len(states) - 1).bit_length()), prod(size))
        if numbers.max() >= len(states):
            raise ValueError("a block is not in its palette")
        (x, y, z), (width, height, depth) = corner - low, size
        part, layers = cells[x : x + width, y : y + height, z : z + depth], from_layers(numbers, size)
        # Where regions overlap, one's air does not rub out another's blocks.
        solid = np.array([state != "minecraft:air" for state in states])
        np.copyto(part, layers + len(palette), where=solid[layers] | (part == 0))
        palette += states
    return Build(cells, palette)


def unpack_bits(words: NDArray[np.int64], bits: int, count: int) -> NDArray[np.int32]:
    """Numbers of `bits` each, the lowest bit first, which run on from one 64-bit word into the next."""
    if len(words) * 64 < bits * count:
        raise EOFError
    stream = np.unpackbits(np.array(words, "<i8").view(np.uint8), count=bits * count, bitorder="little")
    numbers = np.zeros(count, np.int32)
    for bit in range(bits):
        numbers |= stream[bit::bits].astype(np.int32) << bit
    return numbers
