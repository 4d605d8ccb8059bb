"""What esper does slowly, or not at all. It reaches into esper, whose version setup.cfg pins."""

from operator import itemgetter
from typing import Any

import esper

from components import Body, Chunk, DroppedItem, Intent, Player, Position, Velocity, Viewer
from components.players.player import Guest, LocalControl

Bodies = list[tuple[int, tuple[Position, Velocity, Body]]]
_SORTED: Any = (Position, Velocity, Body, Intent, "awake and asleep")


def bodies() -> Bodies:
    found: Bodies = _query(Position, Velocity, Body)
    return found


def awake_bodies() -> Bodies:
    """The bodies that may be awake. Even glancing at each sleeping item would take most of a tick."""
    return _sorted()[0]


def sleeping_bodies() -> Bodies:
    """The rest: those that sleep and have no `Intent`."""
    return _sorted()[1]


def invalidate_sleepers() -> None:
    esper._get_components_cache.pop(_SORTED, None)


def _sorted() -> tuple[Bodies, Bodies]:
    every, cache = bodies(), esper._get_components_cache
    if _SORTED not in cache:
        willed, halves = esper._components.get(Intent, ()), (Bodies(), Bodies())
        for row in every:
            halves[row[1][2].asleep and row[0] not in willed].append(row)
        cache[_SORTED] = list(halves)
    return cache[_SORTED][0], cache[_SORTED][1]


def dropped_items() -> list[tuple[int, tuple[DroppedItem, Position, Body]]]:
    found: list[tuple[int, tuple[DroppedItem, Position, Body]]] = _query(DroppedItem, Position, Body)
    return found


def _query(*kinds: Any) -> Any:
    """What `esper.get_components` gives, rebuilt several times faster.

    Any entity that comes or goes makes esper rebuild every query, and these two can have thousands of rows.
    """
    esper.get_component(type(None))  # Any query drops the cache if it is stale.
    if kinds not in esper._get_components_cache:
        found = set.intersection(*(esper._components.get(kind, set()) for kind in kinds))
        rows = map(itemgetter(*kinds), map(esper._entities.__getitem__, found))
        esper._get_components_cache[kinds] = list(zip(found, rows, strict=True))
    return esper._get_components_cache[kinds]


def controlled_players() -> set[int]:
    """The players whom someone plays. A mod's own `Player` with no `Viewer` is not among them."""
    return esper._components.get(Player, set()) & esper._components.get(Viewer, set())


def clear_dead() -> None:
    """Remove the deleted entities, but never a column or a player at a keyboard, which the game needs."""
    if dead := esper._dead_entities:
        # One that is already gone would make every later clearing raise.
        dead -= {entity for entity in dead if entity not in esper._entities}
        for kind in (Chunk, LocalControl, Guest):
            dead -= dead.intersection(esper._components.get(kind, ()))
        esper.clear_dead_entities()
