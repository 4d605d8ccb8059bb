"""Copy-on-write storage for one value in each cell of a column: its block ids, or its light.

A section is shared for as long as it is only read, and is copied by the first write to it. So a worker
thread can read a snapshot, with no lock, while the main thread goes on editing.
"""

from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from components.transient import transient
from components.voxels.grid import SECTIONS, SIZE, Cell

Section = NDArray[Any]
"""16 x 16 x 16 values, indexed [y, z, x]."""


@cache
def uniform_section(value: int, dtype: np.dtype[Any]) -> Section:
    """The one read-only array that stands for every section filled with `value`."""
    section = np.full((SIZE, SIZE, SIZE), value, dtype)
    section.flags.writeable = False
    return section


def frozen_section(data: bytes, dtype: np.dtype[Any]) -> Section:
    """A read-only section over `data`, shared if it is uniform."""
    first = data[: dtype.itemsize]
    if data == first * SIZE**3:
        return uniform_section(int.from_bytes(first, "little"), dtype)
    return np.ndarray((SIZE, SIZE, SIZE), dtype, data)


@transient()
class Sections:
    """A column's values as a stack of sections, copied on write.

    A read-only section may be shared, with other columns or with a snapshot on a worker thread.
    So all-air and all-stone sections cost one pointer, and a snapshot copies no cells.
    """

    __slots__ = ("_owned", "empty", "stack")

    def __init__(self, empty: int, dtype: DTypeLike) -> None:
        self.empty = uniform_section(empty, np.dtype(dtype))
        self.stack = [self.empty] * SECTIONS
        """The sections, from the bottom up."""
        self._owned: list[Section] = []
        """The copies made since the last snapshot, which are the only writable sections."""

    @classmethod
    def of(cls, values: NDArray[Any], empty: int) -> Self:
        """Copy an array indexed [y, z, x]. It may stop after any section; the rest is `empty`."""
        sections = cls(empty, values.dtype)
        for index in range(len(values) // SIZE):
            data = values[index * SIZE : (index + 1) * SIZE].tobytes()
            sections.stack[index] = frozen_section(data, values.dtype)
        return sections

    def get(self, x: int, y: int, z: int) -> int:
        """The value in a cell. x and z may be world coordinates, since only their low four bits count."""
        value: int = self.stack[y >> 4].item(y & 15, z & 15, x & 15)
        return value

    def writable(self, index: int) -> Section:
        """Section `index`, first copied if anything else may be reading it."""
        if not self.stack[index].flags.writeable:
            self.stack[index] = self.stack[index].copy()
            self._owned.append(self.stack[index])
        return self.stack[index]

    def paste(self, corner: Cell, values: NDArray[Any]) -> None:
        """Write `values`, [y, z, x], from a cell upwards. A negative value leaves its cell as it is."""
        x, y, z = corner
        height, depth, width = values.shape
        zs = slice(z & 15, (z & 15) + depth)
        xs = slice(x & 15, (x & 15) + width)
        for index in range(y >> 4, ((y + height - 1) >> 4) + 1):
            low, high = max(y, index * SIZE), min(y + height, (index + 1) * SIZE)
            section = self.stack[index].copy()
            part = values[low - y : high - y]
            target = section[low - index * SIZE : high - index * SIZE, zs, xs]
            np.copyto(target, part, casting="unsafe", where=part >= 0)
            self.stack[index] = frozen_section(section.tobytes(), section.dtype)

    def snapshot(self) -> tuple[Section, ...]:
        """The sections as they are now. Later writes do not show in them."""
        while self._owned:
            self._owned.pop().setflags(write=False)
        return tuple(self.stack)

    def top(self) -> int:
        """How many sections lie below the empty ones at the top."""
        count = SECTIONS
        while count and self.stack[count - 1] is self.empty:
            count -= 1
        return count

    def array(self) -> NDArray[Any]:
        """A copy of the whole column, indexed [y, z, x]."""
        return np.concatenate(self.stack)
