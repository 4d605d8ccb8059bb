"""The `ColumnSource` of a world that has no file. `game/saves/columns.py` has a saved world's."""

from collections.abc import Sequence
from functools import lru_cache, partial

from components import Chunk
from components.chunk import AIR
from components.transient import transient
from components.voxels.grid import ColumnKey
from components.voxels.sections import Section, Sections
from game.worldgen.generator import Generator
from game.worldgen.sites import sites_of

COLUMNS_KEPT = 64
"""After each restore, a world is likely to want the same few columns again."""


@transient("_sites", "_generated")
class UnsavedColumns:
    """Generates columns, and holds the edited ones in memory while they are unloaded."""

    def __init__(self, generator: Generator) -> None:
        self._sites = sites_of(generator)
        self._generated = lru_cache(maxsize=COLUMNS_KEPT)(partial(_generate, generator))
        self.edited: dict[ColumnKey, Chunk] = {}

    def load(self, key: ColumnKey) -> Chunk:
        if edited := self.edited.get(key):
            return _unlit_copy(edited)
        data = self._sites.block_data(key) if self._sites else {}
        stack = self._generated(key)
        blocks = Sections(AIR, stack[0].dtype)
        blocks.stack = list(stack)
        return Chunk(key, blocks, data)

    def arrived(self, chunk: Chunk) -> None:
        """Nothing to do: entities are never unloaded with a column here, so there are none to restore."""

    def keep(self, chunks: Sequence[Chunk]) -> None:
        for chunk in chunks:
            if chunk.edited:
                self.edited[chunk.key] = _unlit_copy(chunk)


def _generate(generator: Generator, key: ColumnKey) -> tuple[Section, ...]:
    """A new column's sections. They are read-only, and so can be shared."""
    return Sections.of(generator.column(key), AIR).snapshot()


def _unlit_copy(chunk: Chunk) -> Chunk:
    return Chunk(
        chunk.key,
        chunk.blocks,
        chunk.data,
        chunk.updates,
        chunk.written_boxes,
        chunk.ticked_at,
        chunk.signals,
    )
