"""A box of blocks as a numpy array of small numbers, with a palette that gives each number's block."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import Self

import numpy as np
from numpy.typing import NDArray

from components.errors import ContentError


@dataclass(slots=True, eq=False)
class Region:
    """`cells[x, y, z]` indexes `palette`, whose entries are block names, or None to leave a cell as it is."""

    cells: NDArray[np.integer]
    palette: list[str | None]

    def index(self, name: str | None) -> int:
        """A name's place in the palette, to which it is added if need be."""
        if name not in self.palette:
            self.palette.append(name)
        return self.palette.index(name)

    @classmethod
    def from_text(cls, layers: Sequence[str], key: Mapping[str, str]) -> Self:
        """Layers from the bottom up, each drawn from above with north at the top.

        `key` gives each character's block. A dot is air, and a space leaves the cell as it is.
        """
        names = {" ": None, ".": "air", **key}
        rows = [dedent(layer.replace("\r\n", "\n")).strip("\n").splitlines() for layer in layers]
        width = max((len(row.rstrip()) for layer in rows for row in layer), default=0)
        depth = max(map(len, rows), default=0)
        cells = np.zeros((width, len(rows), depth), np.uint16)
        numbers = {character: number for number, character in enumerate(names)}
        for y, layer in enumerate(rows):
            for z, row in enumerate(layer):
                for x, character in enumerate(row.rstrip()):
                    if character not in numbers:
                        raise ContentError(
                            f'layer {y + 1}, row {z + 1} has "{character}", which is not in the key'
                        )
                    cells[x, y, z] = numbers[character]
        return cls(cells, list(names.values()))
