"""Checking the columns that come from data. Their cells reach kernels, which never check an index."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from components import BlockData, Content
from components.chunk import OPEN_SKY, UpdateCause, WrittenBox
from components.signals import SIGNAL_LIMIT
from components.voxels.grid import HEIGHT, SECTIONS, SIZE, WORLD_EDGE, ColumnKey
from components.voxels.sections import Section, Sections, frozen_section
from game.snapshots.columns import ColumnState

SECTION_CELLS = SIZE**3
MAX_COLUMN_DISTANCE = 2 * WORLD_EDGE // SIZE
"""A player at the world's edge has columns loaded beyond it."""
UPDATE_KEYS = range(len(UpdateCause) * HEIGHT * SIZE * SIZE)


def ids_of(palette: list[str], content: Content) -> NDArray[np.uint16]:
    """For each id in some data, that of the same block here. One that no mod defines gets a placeholder."""
    known = [state.key for state in content.states]
    if palette == known[: len(palette)]:
        return np.arange(len(palette), dtype=np.uint16)
    id_by_key = {key: number for number, key in enumerate(known)}
    for key in palette:
        if key not in id_by_key:
            id_by_key[key] = content.block_or_placeholder(key).id
    return np.array([id_by_key[key] for key in palette], np.uint16)


def block_section(cells: bytes, ids: NDArray[np.uint16]) -> Section:
    return frozen_section(ids.take(_all_cells(cells, "<u2")).tobytes(), ids.dtype)


def light_section(cells: bytes) -> Section:
    return frozen_section(_all_cells(cells, "u1").tobytes(), np.dtype(np.uint8))


def light_of(stack: list[Section]) -> Sections:
    light = Sections(OPEN_SKY, np.uint8)
    light.stack = stack
    return light


def checked_column(column: ColumnState) -> ColumnState:
    """Raises `ValueError` unless every part of a column is in its range."""
    x, z = column.key
    checks = {
        "place": _are_ints(x, z) and max(abs(x), abs(z)) <= MAX_COLUMN_DISTANCE,
        "height": len(column.blocks) == SECTIONS
        and (not column.light or len(column.light.stack) == SECTIONS),
        "block data": all(type(each) is BlockData for each in column.data.values()),
        "cells": all(_is_in(column.key, cell) for cell in (*column.data, *column.signs, *column.displays)),
        "updates": _are_ints(*column.updates, *column.updates.values(), column.ticked_at or 0, column.entity)
        and all(key in UPDATE_KEYS for key in column.updates)
        and all(type(box) is WrittenBox and _are_ints(*box.low, *box.high) for box in column.written_boxes),
        "circuits": all(
            level in range(SECTIONS) and _are_signals(each) for level, each in column.signals.items()
        ),
    }
    for part, is_right in checks.items():
        if not is_right:
            raise ValueError(f"the column {column.key} has something wrong with its {part}")
    return column


def _all_cells(cells: bytes, dtype: str) -> NDArray[Any]:
    return np.broadcast_to(np.frombuffer(cells, dtype), SECTION_CELLS)


def _are_ints(*values: object) -> bool:
    return all(type(each) is int for each in values)


def _is_in(key: ColumnKey, cell: Any) -> bool:
    x, y, z = cell
    return _are_ints(x, y, z) and (x >> 4, z >> 4) == key and 0 <= y < HEIGHT


def _are_signals(signals: Any) -> bool:
    is_section = isinstance(signals, np.ndarray) and signals.shape == (SECTION_CELLS,)
    return (
        is_section and signals.dtype == np.int64 and bool(0 <= signals.min() <= signals.max() < SIGNAL_LIMIT)
    )
