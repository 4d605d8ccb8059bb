"""Between the protocol's numbers and our blocks."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from components import Content, GameError
from components.content.states import SOURCE, BlockState
from game.builds import legacy
from game.builds.translation import Translation

STONE, TALL_GRASS = (1, 0), (31, 1)
# Where several numbers give the same block, these are not the ones to read back.
SECOND_BEST = {8, 10, 43, 74, 125}


class Numbering:
    """For one world's content. Make a new one when that changes."""

    def __init__(self, content: Content) -> None:
        self._content, self._translation = content, Translation(content)
        self._states: dict[tuple[int, int, int], tuple[BlockState, bool]] = {}
        self._known = set(legacy.known_ids())

    def state(self, number: int, data: int, other_half: int = 0) -> BlockState:
        if number not in self._known:
            raise GameError(f"there is no block with the id {number}")
        return self._translated(number, data & 15, other_half)[0]

    def _translated(self, *key: int) -> tuple[BlockState, bool]:
        number, data, other_half = key
        if (found := self._states.get((number, data, other_half))) is None:
            found = self._states[number, data, other_half] = self._translation.to_ours(legacy.state_of(*key))
        return found

    def numbers(self, state: BlockState) -> tuple[int, int]:
        """The id and data that give a state, or the nearest to it."""
        name = legacy.table()["read_as"].get(state.name, state.name)
        if not (options := self._options.get(name)):
            return STONE if state.solids else TALL_GRASS

        def unlikeness(option: tuple[bool, int, int, BlockState]) -> tuple[bool, int, bool]:
            substitute, number, _, candidate = option
            differences = sum(
                candidate.properties.get(key) != value for key, value in state.properties.items()
            )
            running = state.properties.get("level", SOURCE) != SOURCE
            return (
                substitute,
                differences + 9 * (candidate.properties.get("part") != state.properties.get("part")),
                (number in SECOND_BEST) != running,
            )

        _, number, data, _ = min(options, key=unlikeness)
        return number, data

    @cached_property
    def table(self) -> NDArray[np.int64]:
        """[block id, 2]: the protocol's id and data."""
        return np.array([self.numbers(state) for state in self._content.states])

    @cached_property
    def _options(self) -> dict[str, list[tuple[bool, int, int, BlockState]]]:
        options: dict[str, list[tuple[bool, int, int, BlockState]]] = {}
        for number in sorted(self._known):
            seen, meanings = set(), [legacy.state_of(number, data) for data in range(16)]
            for meaning in dict.fromkeys(meanings):
                data = meanings.index(meaning)
                state, same = self._translated(number, data, 0)
                exported_so = same or self._translation.to_theirs(state).partition("[")[0].endswith(
                    ":" + meaning.partition("[")[0]
                )
                if (state, exported_so) not in seen:
                    seen.add((state, exported_so))
                    options.setdefault(state.name, []).append((not exported_so, number, data, state))
        return options
