"""The kinds of block that some system or handler wants to hear about."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from systems.core.world import World


class Listeners:
    """Finds the kinds of block that have a listener for an event, so that all other kinds can be skipped."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._tables: dict[tuple[frozenset[str], int], NDArray[np.bool_]] = {}

    def names(self, event: type) -> frozenset[str]:
        """The names of the blocks that some reader or handler of `event` has given as its `block=`."""
        named = self._world.content.named
        subjects = self._world.subjects(event)
        return _union(*(named(subject.block) for subject in subjects if subject.block))

    def table(self, names: frozenset[str]) -> NDArray[np.bool_]:
        """A lookup table, indexed by block id, that is True for the blocks with one of these names."""
        states = self._world.content.states
        key = (names, len(states))  # Reloading a mod can add ids, and then a longer table is needed.
        if key not in self._tables:
            self._tables[key] = np.array([state.name in names for state in states])
        return self._tables[key]


@lru_cache(maxsize=16)
def _union(*names: frozenset[str]) -> frozenset[str]:
    return frozenset[str]().union(*names)
