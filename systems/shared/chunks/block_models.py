"""Every face of every block state, numbered, for meshing and rendering to share."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from components import Content
from components.content.states import BlockState
from systems.shared.chunks.faces import Face, block_faces, picture_faces


class Models:
    """One list of faces, and the range of it that draws each block id."""

    def __init__(self, states: Sequence[BlockState]) -> None:
        self.faces: list[Face] = []
        self.owners: list[BlockState] = []
        self.picture = self._add(states[0], picture_faces())
        """The faces of any flat item, which takes its own texture as it is drawn."""
        # In order of id, so that adding a block renumbers no face that a mesh already uses.
        self.placed = [self._add(state, block_faces(state)) for state in states]
        self.most_faces = max(map(len, self.placed))

    def _add(self, state: BlockState, faces: Iterable[Face]) -> range:
        first = len(self.faces)
        self.faces += faces
        self.owners += [state] * (len(self.faces) - first)
        return range(first, len(self.faces))


def models_of(content: Content) -> Models:
    """Shared among worlds with the same blocks, because there are thousands of faces."""
    return _models(tuple(content.states))


_models = lru_cache(maxsize=2)(Models)
