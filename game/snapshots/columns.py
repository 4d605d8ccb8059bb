"""A column at one moment. There are hundreds of columns, so they have this fast path of their own.

No cell is copied: sections are copied on write, and light and signals are replaced and never changed.
"""

from operator import is_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components import BlockData, Chunk
from components.chunk import WrittenBox
from components.voxels.grid import Cell, ColumnKey
from components.voxels.sections import Section, Sections

_NOTHING: dict[Any, Any] = {}
"""Most columns share this, in place of copies of their empty dicts."""


class ColumnState(NamedTuple):
    """The fields of a `Chunk`, except for those that only saving and drawing use."""

    key: ColumnKey
    blocks: tuple[Section, ...]
    data: dict[Cell, BlockData]
    updates: dict[int, int]
    written_boxes: tuple[WrittenBox, ...]
    ticked_at: int | None
    signals: dict[int, NDArray[np.int64]]
    circuits_are_paused: bool
    light: Sections | None
    light_is_stale: bool
    edited: bool
    signs: tuple[Cell, ...]
    displays: tuple[Cell, ...]
    entity: int


def read_column(chunk: Chunk) -> ColumnState:
    fields = (
        chunk.key,
        chunk.blocks.snapshot(),
        chunk.data.copy() if chunk.data else _NOTHING,
        chunk.updates.copy() if chunk.updates else _NOTHING,
        tuple(chunk.written_boxes),
        chunk.ticked_at,
        chunk.signals.copy() if chunk.signals else _NOTHING,
        chunk.circuits_are_paused,
        chunk.light,
        chunk.light_is_stale,
        chunk.edited,
        tuple(chunk.signs),
        tuple(chunk.displays),
        chunk.entity,
    )
    return tuple.__new__(ColumnState, fields)  # Three times as fast as calling the class.


def write_column(chunk: Chunk, state: ColumnState) -> None:
    """Most of a column's containers are empty, then and now, and those are not made again."""
    chunk.blocks.snapshot()  # Gives up the sections that it has copied since.
    chunk.blocks.stack[:] = state.blocks
    if chunk.data or state.data or chunk.signs or chunk.displays or state.signs or state.displays:
        chunk.data = state.data.copy()
        chunk.signs = set(state.signs)
        chunk.displays = set(state.displays)
    if chunk.updates or state.updates or chunk.written_boxes or state.written_boxes:
        chunk.updates = state.updates.copy()
        chunk.written_boxes = list(state.written_boxes)
    if chunk.signals or state.signals or chunk.strokes:
        chunk.signals = state.signals.copy()
        chunk.strokes.clear()
    chunk.ticked_at = state.ticked_at
    chunk.circuits_are_paused = state.circuits_are_paused
    chunk.light = state.light
    chunk.light_is_stale = state.light_is_stale
    chunk.edited = state.edited
    chunk.entity = state.entity


def looks_the_same(chunk: Chunk, state: ColumnState) -> bool:
    """Whether a column still has the very sections and light that it had."""
    return chunk.light is state.light and all(map(is_, chunk.blocks.stack, state.blocks))
