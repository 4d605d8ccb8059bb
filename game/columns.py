"""Where a world's columns come from."""

from components import Chunk
from components.chunk import AIR
from components.grid import ColumnKey
from components.sections import Sections
from game.terrain.generator import Generator


class Columns:
    """Generates columns, and holds on to those that were edited while nobody is near them."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self._kept: dict[ColumnKey, Chunk] = {}

    def load(self, key: ColumnKey) -> Chunk:
        if kept := self._kept.get(key):
            return Chunk(key, kept.blocks, kept.data, edited=True)
        return Chunk(key, Sections.of(self._generator.column(key), AIR))

    def keep(self, chunk: Chunk) -> None:
        if chunk.edited:
            self._kept[chunk.key] = Chunk(chunk.key, chunk.blocks, chunk.data)
