"""A column with its eight neighbours, in the form that kernels take."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components import Blocks, Chunk
from components.voxels.grid import SIZE, ColumnKey, around
from components.voxels.sections import Section

CENTRE = 4
"""The middle column's index. The nine run row by row from the north-west."""


def neighbourhood(blocks: Blocks, key: ColumnKey) -> list[Chunk] | None:
    """A column and its eight neighbours, or None unless all are loaded."""
    chunks = [chunk for near in around(key) if (chunk := blocks.chunks.get(near))]
    return chunks if len(chunks) == 9 else None


def lit_neighbourhood(blocks: Blocks, key: ColumnKey) -> list[Chunk] | None:
    """A column and its eight neighbours, or None unless all are loaded and lit."""
    chunks = neighbourhood(blocks, key)
    return chunks if chunks and all(chunk.light for chunk in chunks) else None


def touched_columns(low_x: int, low_z: int, high_x: int, high_z: int) -> Iterable[ColumnKey]:
    """The columns that hold a range of cells or a cell next to it."""
    for z in range((low_z - 1) >> 4, ((high_z + 1) >> 4) + 1):
        for x in range((low_x - 1) >> 4, ((high_x + 1) >> 4) + 1):
            yield x, z


def gather(columns: Sequence[Sequence[Section]], sections: int) -> NDArray[Any]:
    """The lowest sections of nine columns as one read-only array, indexed [column, y, z, x]."""
    # np.concatenate would give up the GIL for each section, and wait each time to get it back.
    data = b"".join([section.data for column in columns for section in column[:sections]])
    return np.ndarray((9, sections * SIZE, SIZE, SIZE), columns[0][0].dtype, data)
