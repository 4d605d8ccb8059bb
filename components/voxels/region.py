"""A box of blocks as a numpy array of small numbers, with a palette that gives each number's block.

Mods and tests read and write many blocks at once in this form. It names its blocks, so unlike block ids,
it means the same in any world.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import Self

import numpy as np
from numpy.typing import NDArray

from components.errors import ContentError


@dataclass(slots=True, eq=False)
class Region:
    """`cells[x, y, z]` indexes `palette`, a list of block names.

    A palette entry of None is a gap: when the region is written to a world, the block there is kept.
    """

    cells: NDArray[np.integer]
    palette: list[str | None]

    def index(self, name: str | None) -> int:
        """A name's place in the palette, to which it is added if need be."""
        if name not in self.palette:
            self.palette.append(name)
        return self.palette.index(name)

    @classmethod
    def from_text(cls, layers: Sequence[str], key: Mapping[str, str]) -> Self:
        """A region from its layers, bottom first. Each is a map in text, with north at the top.

        `key` gives each character's block. A dot is air, and a space is a gap.
        """
        names = {" ": None, ".": "air", **key}
        rows = [dedent(layer.replace("\r\n", "\n")).strip("\n").splitlines() for layer in layers]
        width = max((len(row.rstrip()) for layer in rows for row in layer), default=0)
        depth = max(map(len, rows), default=0)
        cells = np.zeros((width, len(rows), depth), np.uint16)
        numbers = {character: number for number, character in enumerate(names)}
        for y, layer in enumerate(rows):
            for z, row in enumerate(layer):
                try:
                    drawn = [numbers[character] for character in row.rstrip()]
                except KeyError as error:
                    raise ContentError(
                        f'layer {y + 1}, row {z + 1} has "{error.args[0]}", which is not in the key'
                    ) from None
                cells[: len(drawn), y, z] = drawn
        return cls(cells, list(names.values()))
