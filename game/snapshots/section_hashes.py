"""Hashing sections by the names of their blocks. A section in a snapshot never changes, so once is enough."""

from collections.abc import Sequence
from functools import cache, partial
from hashlib import blake2b, shake_128
from weakref import WeakKeyDictionary, ref

import numpy as np
from numpy.typing import NDArray

from components import Content
from components.content.states import BlockState
from components.voxels.grid import SIZE
from components.voxels.sections import Section


class SectionHashes:
    """A section's hash is the sum of each block's hash times a weight for its cell. All air gives 0."""

    def __init__(self, block_hashes: NDArray[np.uint64]) -> None:
        self.block_hashes = block_hashes
        self._by_id: dict[int, int] = {}
        self._references: dict[int, ref[Section]] = {}
        """Each forgets its section's hash when the section is freed, since its `id` may be used again."""

    def of(self, sections: Sequence[Section]) -> list[int | None]:
        hashes = list(map(self._by_id.get, map(id, sections)))
        return list(map(self._hash, sections)) if None in hashes else hashes

    def _hash(self, section: Section) -> int:
        key = id(section)
        if key not in self._by_id:
            self._references[key] = ref(section, partial(self._forget, key))
            self._by_id[key] = int(self.block_hashes.take(section.ravel()) @ _cell_weights())
        return self._by_id[key]

    def _forget(self, key: int, _: object) -> None:
        self._by_id.pop(key, None)
        self._references.pop(key, None)


_by_content = WeakKeyDictionary[Content, SectionHashes]()


def section_hashes(content: Content) -> SectionHashes:
    block_hashes = content.by_id(_hash_of_block, np.uint64)
    if content not in _by_content or _by_content[content].block_hashes is not block_hashes:
        _by_content[content] = SectionHashes(block_hashes)
    return _by_content[content]


def _hash_of_block(state: BlockState) -> int:
    return 0 if state.key == "air" else int.from_bytes(blake2b(state.key.encode(), digest_size=8).digest())


@cache
def _cell_weights() -> NDArray[np.uint64]:
    """Fixed numbers that look random. They are odd, so that no change of one block can cancel out."""
    weights: NDArray[np.uint64] = np.frombuffer(shake_128().digest(8 * SIZE**3), "<u8") | np.uint64(1)
    return weights
