"""A section's *palette*: the few block ids that occur among its 4,096 cells.

Several systems search each column for rare blocks, such as machines or the parts of circuits. A glance at
the palette rules out nearly every section, so the cells are read once, and not once for each system.
"""

from array import array
from collections.abc import Iterable
from functools import partial
from typing import Any
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from components.voxels.sections import Section

_palettes: dict[int, tuple["array[int]", ref[Section]]] = {}
"""By the `id` of a read-only section, which never changes. The reference removes the entry when it dies."""


def may_hold(section: Section, table: NDArray[Any]) -> bool:
    """False if none of a section's blocks is true in `table`, which is indexed by block id."""
    palette = _palette_of(section)
    return palette is None or any(map(table.item, palette))


def prepare_palettes(sections: Iterable[Section]) -> None:
    """Work out the palettes of some sections now. A worker does this, to spare the main thread."""
    for section in sections:
        _palette_of(section)


def _palette_of(section: Section) -> "array[int] | None":
    """None for a section that is being edited, since any write would make its palette wrong."""
    if known := _palettes.get(id(section)):
        return known[0]
    if section.flags.writeable:
        return None
    palette = array("H", np.flatnonzero(np.bincount(section.ravel()) > 0).tolist())
    _palettes[id(section)] = palette, ref(section, partial(_palettes.pop, id(section)))
    return palette
