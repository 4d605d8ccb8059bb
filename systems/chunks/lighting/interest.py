"""Which columns are worth lighting."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import esper

from components import Position, Viewer
from components.players.player import Guest
from components.voxels.grid import ColumnKey, around
from systems.shared.chunks.view_range import Sight, view_range_of

GUEST_REACH = 4
"""Columns. It covers all that grows or spawns round a player."""


class Interest:
    """All of them, unless there are guests. Most of what is loaded for a guest is only sent to them."""

    def __init__(self) -> None:
        self._reaches: dict[int, Sight] = {}
        self._wanted = Counter[ColumnKey]()

    def __contains__(self, key: ColumnKey) -> bool:
        return not self._reaches or key in self._wanted

    @property
    def narrowed(self) -> bool:
        return bool(self._reaches)

    def follow(self, loaded: Iterable[ColumnKey]) -> set[ColumnKey]:
        """Keep up with the viewers. Gives the columns that may have become wanted."""
        before, self._reaches = self._reaches, {}
        for entity, parts in esper.get_components(Position, Viewer) if esper.get_component(Guest) else ():
            middle, distance = view_range_of(*parts)
            self._reaches[entity] = (
                middle,
                GUEST_REACH if esper.has_component(entity, Guest) else distance + 1,
            )
        if before == self._reaches:
            return set()
        fresh = set[ColumnKey]()
        for entity, reach in self._reaches.items() - before.items():
            entered = _square(reach) - _square(before.get(entity))
            fresh.update(key for key in entered if key not in self._wanted)
            self._wanted.update(entered)
        for entity, reach in before.items() - self._reaches.items():
            for key in _square(reach) - _square(self._reaches.get(entity)):
                self._wanted[key] -= 1
                if not self._wanted[key]:
                    self._wanted.pop(key)
        return fresh if self._reaches else set(loaded)


@lru_cache(maxsize=8)
def _square(reach: Sight | None) -> frozenset[ColumnKey]:
    return frozenset(around(*reach) if reach else ())
