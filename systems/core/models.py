"""Every face of every block state, numbered, for meshing and rendering to share."""

from components import Content
from components.content.states import FULL_CUBE, BlockState
from systems.core.faces import Face, block_faces, item_faces


class Models:
    """One list of faces, and the ranges of it that draw each block id."""

    def __init__(self, content: Content) -> None:
        self.faces: list[Face] = []
        self.owners: list[BlockState] = []
        self.placed = [self._add(state, block_faces(state, state.boxes)) for state in content.states]
        self.stacked = [
            self._add(state, block_faces(state, [FULL_CUBE])) if state.definition.fluid else placed
            for state, placed in zip(content.states, self.placed, strict=True)
        ]
        """The faces when the same block is above: a fluid then fills its cell."""
        looks = [content.look_of(item) for item in (*content.blocks, "")]
        self.items = {state: self._add(state, item_faces(state)) for state in looks}
        """The faces of each `content.look_of(item)`."""
        self.most_faces = max(map(len, self.placed + self.stacked))

    def _add(self, state: BlockState, faces: list[Face]) -> range:
        self.faces += faces
        self.owners += [state] * len(faces)
        return range(len(self.faces) - len(faces), len(self.faces))
