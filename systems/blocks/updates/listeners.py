"""The kinds of block that some system or handler wants to hear about."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from systems.core.world import World


class Listeners:
    def __init__(self, world: World) -> None:
        self._world = world
        self._tables: dict[tuple[frozenset[str], int], NDArray[np.bool_]] = {}

    def names(self, event: type) -> frozenset[str]:
        """The blocks that an event has been asked for about."""
        named, subjects = self._world.content.named, self._world.subjects(event)
        return _union(*(named(subject.block) for subject in subjects if subject.block))

    def table(self, names: frozenset[str]) -> NDArray[np.bool_]:
        """For each block id, whether it has one of the names."""
        states = self._world.content.states
        if (names, len(states)) not in self._tables:
            self._tables[names, len(states)] = np.array([state.name in names for state in states])
        return self._tables[names, len(states)]


@lru_cache(maxsize=16)
def _union(*names: frozenset[str]) -> frozenset[str]:
    return frozenset[str]().union(*names)
