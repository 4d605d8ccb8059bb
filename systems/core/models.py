"""Every face of every block state, numbered, for meshing and rendering to share."""

from components import Content
from components.content.states import FULL_CUBE, BlockState
from systems.core.faces import Face, block_faces, item_faces


class Models:
    """One list of faces, and the ranges of it that draw each block id."""

    def __init__(self, content: Content) -> None:
        self.faces: list[Face] = []
        self.owners: list[BlockState] = []
        self.placed: list[range] = []
        self.stacked: list[range] = []
        """The faces when the same block is above: a fluid then fills its cell."""
        # In order of id, so that adding a block renumbers no face that a mesh already uses.
        for state in content.states:
            self.placed.append(self._add(state, block_faces(state, state.boxes)))
            fluid = state.definition.fluid
            self.stacked.append(
                self._add(state, block_faces(state, [FULL_CUBE])) if fluid else self.placed[-1]
            )
        self.placed_faces = len(self.faces)
        looks = {item: content.look_of(item) for item in (*content.blocks, *content.items, "")}
        self.items = {item: self._add(state, item_faces(state)) for item, state in looks.items()}
        """The faces of each item, and under "" those of any other."""
        self.most_faces = max(map(len, self.placed + self.stacked))

    def _add(self, state: BlockState, faces: list[Face]) -> range:
        self.faces += faces
        self.owners += [state] * len(faces)
        return range(len(self.faces) - len(faces), len(self.faces))
