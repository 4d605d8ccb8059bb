"""The ids in observations. One list numbers every block, item and kind of entity."""

import numpy as np
from numpy.typing import NDArray

from components import Content
from components.content.states import BlockState

NOTHING, UNKNOWN, PLAYER = 0, 1, 2
"""The ids of air or an empty slot, of land that is not loaded or a thing with no name, and of a player."""
MAX_ID = (1 << 15) - 1
ID_TYPE = np.int16


def names_of(content: Content) -> list[str]:
    """The name of each id, such as `oak_log`. It is the same for every world that has the same mods."""
    names = ["air", "unknown", "player", *content.blocks, *content.items, *content.entity_kinds]
    return list(dict.fromkeys(names))


class Ids:
    """The inverse of `names_of`, for whichever content it was last told to `follow`."""

    def __init__(self) -> None:
        self.by_name: dict[str, int] = {}
        self.by_block_id: NDArray[np.int16] = np.zeros(0, ID_TYPE)
        """All the states of a block, such as stairs that face each way, have the id of its name."""
        self.version = 0
        """Goes up whenever those two change."""
        self._blocks: object = None
        self._states: list[BlockState] = []

    def follow(self, content: Content) -> None:
        # Another world, or a reload of mods, has another dict of blocks. A placeholder adds a state.
        if content.blocks is self._blocks and len(content.states) == len(self._states):
            return
        self._blocks = content.blocks
        by_name = {name: number for number, name in enumerate(names_of(content))}
        if by_name != self.by_name or content.states != self._states:
            self.version += 1
            self.by_name = by_name
            self._states = list(content.states)
            self.by_block_id = np.array([self.of(state.name) for state in self._states], ID_TYPE)

    def of(self, name: str) -> int:
        return self.by_name.get(name, UNKNOWN)
