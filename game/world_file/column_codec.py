"""A column's blocks and block data, to bytes and back."""

import zlib
from collections.abc import Sequence
from typing import Annotated

import msgspec
import numpy as np

from components import BlockData, Chunk, Content
from components.chunk import AIR
from components.voxels.grid import HEIGHT, SIZE, Cell, ColumnKey
from components.voxels.sections import Section, Sections
from game.world_file.packing import inflate, pack, unpack

MAX_BYTES = 32 << 20
"""The most that one column may inflate to. Its blocks take at most 128 KB; the rest is block data."""


class StoredColumn(msgspec.Struct, omit_defaults=True):
    """A column before it is compressed."""

    palette: list[str]
    cells: bytes
    data: msgspec.Raw
    """A packed list of cells, each with its `BlockData`."""
    due: list[Annotated[int, msgspec.Meta(ge=0, lt=HEIGHT * SIZE * SIZE)]] = []


def encode_column(
    sections: Sequence[Section], data: bytes, due: list[int], content: Content
) -> tuple[bytes, list[str]]:
    """A column's bytes, and the block names that they use."""
    ids = np.frombuffer(b"".join([section.data for section in sections]), np.uint16)
    used = np.bincount(ids).nonzero()[0]
    numbering = np.zeros(len(content.states), _cell_type(len(used)))
    numbering[used] = np.arange(len(used))
    palette = [content.states[block].key for block in used.tolist()]
    packed = pack(StoredColumn(palette, numbering.take(ids).tobytes(), msgspec.Raw(data), due))
    return zlib.compress(packed, 4), palette


def stored_column(blob: bytes) -> StoredColumn:
    """Raises `ValueError` if the bytes are damaged. zlib's checksum catches a single flipped bit."""
    try:
        stored: StoredColumn = unpack(inflate(blob, MAX_BYTES), StoredColumn)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError(str(error)) from None
    return stored


def decode_column(key: ColumnKey, blob: bytes, content: Content) -> Chunk:
    """Raises `ValueError` if the bytes are damaged."""
    stored = stored_column(blob)
    try:
        palette = np.array([content.block(name).id for name in stored.palette], np.uint16)
        cells = np.frombuffer(stored.cells, _cell_type(len(palette)))
        if len(cells) % SIZE**3 or len(cells) > HEIGHT * SIZE * SIZE:
            raise ValueError(f"it has {len(cells)} cells")
        blocks = Sections.of(palette.take(cells).reshape(-1, SIZE, SIZE), AIR)
        return Chunk(
            key,
            blocks,
            dict(unpack(stored.data, list[tuple[Cell, BlockData]])),
            set(stored.due),
            recorded_data=bytes(stored.data),
        )
    except (msgspec.DecodeError, IndexError) as error:
        raise ValueError(str(error)) from None


def _cell_type(palette_size: int) -> str:
    return "u1" if palette_size <= 256 else "<u2"
