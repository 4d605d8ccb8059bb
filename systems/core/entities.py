"""What esper does slowly, or not at all. It reaches into esper, whose version setup.cfg pins."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

import esper

from components import Body, Chunk, DroppedItem, Intent, Player, Position, Velocity, Viewer
from components.players.player import Guest, LocalControl

Bodies = list[tuple[int, tuple[Position, Velocity, Body]]]
_SORTED: Any = (Position, Velocity, Body, Intent, "stirring and lying")


def bodies() -> Bodies:
    found: Bodies = _query(Position, Velocity, Body)
    return found


def stirring() -> Bodies:
    """The bodies that may be awake. Even glancing at each sleeping item would take most of a tick."""
    return _sorted()[0]


def lying() -> Bodies:
    """The rest: those that sleep and have no `Intent`. Whoever finds that one has woken calls `resort`."""
    return _sorted()[1]


def resort() -> None:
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


def parts_of(entity: int, *kinds: type) -> list[Any]:
    """Several of an entity's components, all of which it must have."""
    return list(map(esper._entities[entity].__getitem__, kinds))


def having_any(kinds: Iterable[type]) -> set[int]:
    """The living entities that have at least one of some kinds of component."""
    return set[int]().union(*(esper._components.get(kind, ()) for kind in kinds)) - esper._dead_entities


def played() -> set[int]:
    """The players whom someone plays. A mod's own `Player` with no `Viewer` is not among them."""
    return esper._components.get(Player, set()) & esper._components.get(Viewer, set())


def parts_by_kind(entity: int) -> dict[type, Any]:
    """An entity's components, or none if it has been deleted. Do not change the dict: it is esper's."""
    return {} if entity in esper._dead_entities else esper._entities.get(entity, {})


def put_back(entity: int, parts: dict[type, Any]) -> None:
    """Give components back to an entity, under its own id even if it has been deleted."""
    esper._dead_entities.discard(entity)
    esper._entities.setdefault(entity, {})
    for kind, part in parts.items():
        esper.add_component(entity, part, kind)


def clear_dead() -> None:
    """Remove the deleted entities, but never a column or a player at a keyboard, which the game needs."""
    if dead := esper._dead_entities:
        # One that is already gone would make every later clearing raise.
        dead -= {entity for entity in dead if entity not in esper._entities}
        for kind in (Chunk, LocalControl, Guest):
            dead -= dead.intersection(esper._components.get(kind, ()))
        esper.clear_dead_entities()
