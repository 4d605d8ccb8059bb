"""Where a world's columns come from."""

from collections.abc import Sequence

from components import Chunk
from components.chunk import AIR
from components.voxels.grid import ColumnKey
from components.voxels.sections import Sections
from game.worldgen.generator import Generator


class Columns:
    """The columns of a world with no file: generated, and kept in memory once they are edited."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self._kept: dict[ColumnKey, Chunk] = {}

    def load(self, key: ColumnKey) -> Chunk:
        if kept := self._kept.get(key):
            return Chunk(key, kept.blocks, kept.data, kept.due)
        return Chunk(key, Sections.of(self._generator.column(key), AIR))

    def arrived(self, chunk: Chunk) -> None:
        """Entities are never put away with a column here, so there are none to wake."""

    def keep(self, chunks: Sequence[Chunk]) -> None:
        for chunk in chunks:
            if chunk.edited:
                self._kept[chunk.key] = Chunk(chunk.key, chunk.blocks, chunk.data, chunk.due)
