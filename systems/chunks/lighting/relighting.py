"""Lighting nine columns again after an edit in the middle one, and finding out which of them changed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.chunk import OPEN_SKY
from components.voxels.grid import SIZE
from components.voxels.sections import Sections
from systems.chunks.lighting.flood_fill import light_columns
from systems.shared.chunks.neighbourhood import CENTRE


class RelitColumn(NamedTuple):
    """What relighting did to one column."""

    light: Sections | None
    """Its new light, or None if that has not changed."""
    needs_mesh: bool


def relight(
    blocks: NDArray[np.uint16], old_light: NDArray[np.uint8], optics: NDArray[np.uint8]
) -> list[RelitColumn]:
    """The outcome for each of nine columns, which are indexed [column, y, z, x]. Safe on any thread."""
    new_light = light_columns(blocks, old_light, optics)
    changed = (new_light != old_light).any(axis=1)  # [column, z, x]
    # The same as one map seen from above, [z, x], with a border of one cell.
    changed_map = np.pad(changed.reshape(3, 3, SIZE, SIZE).swapaxes(1, 2).reshape(3 * SIZE, 3 * SIZE), 1)
    columns = []
    for index in range(9):
        light = Sections.of(new_light[index], OPEN_SKY) if changed[index].any() else None
        z, x = index // 3 * SIZE, index % 3 * SIZE
        # A mesh reads one cell past its column. The middle column's mesh always waits for its new light.
        needs_mesh = index == CENTRE or bool(changed_map[z : z + SIZE + 2, x : x + SIZE + 2].any())
        columns.append(RelitColumn(light, needs_mesh))
    return columns
