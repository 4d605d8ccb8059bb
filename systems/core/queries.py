"""The entity queries that several systems share, cached because they can have thousands of rows.

Most bodies are items lying still. As in any physics engine these are *sleeping bodies*: they are kept in
a list of their own, which the physics systems skip, since even a glance at each would take most of a tick.
"""

from typing import NamedTuple

import esper

from components import Body, Chunk, DroppedItem, Intent, Player, Position, Velocity, Viewer
from components.ecs import CachedQuery, clear_dead_entities, entities_with_all
from components.players.player import Guest, LocalControl

Bodies = list[tuple[int, tuple[Position, Velocity, Body]]]
DroppedItems = list[tuple[int, tuple[DroppedItem, Position, Body]]]
NEVER_DELETED = (Chunk, LocalControl, Guest)
"""The game cannot go on without a loaded column, or a player whom someone is controlling."""


class BodiesBySleep(NamedTuple):
    awake: Bodies
    """The bodies that are awake, and all that have an `Intent`, since that can wake them on any tick."""
    sleeping: Bodies
    """The bodies that are asleep and have no `Intent`."""
    intents: dict[int, Intent]
    """The `Intent` of each entity that has one."""


def _split_by_sleep() -> BodiesBySleep:
    awake: Bodies = []
    sleeping: Bodies = []
    intents = dict(esper.get_component(Intent))
    for row in bodies():
        entity, (_, _, body) = row
        if body.asleep and entity not in intents:
            sleeping.append(row)
        else:
            awake.append(row)
    return BodiesBySleep(awake, sleeping, intents)


_BODY = (Position, Velocity, Body)
_ITEM = (DroppedItem, Position, Body)
_bodies: CachedQuery[Bodies] = CachedQuery(_BODY, lambda: esper.get_components(*_BODY))
_dropped_items: CachedQuery[DroppedItems] = CachedQuery(_ITEM, lambda: esper.get_components(*_ITEM))
_bodies_by_sleep = CachedQuery((*_BODY, Intent), _split_by_sleep)


def bodies() -> Bodies:
    """Every body, awake or asleep."""
    return _bodies.get()


def bodies_by_sleep() -> BodiesBySleep:
    """Every body, sorted into those that physics must look at and those that it can skip."""
    return _bodies_by_sleep.get()


def awake_bodies() -> Bodies:
    """The bodies that are awake, and all that have an `Intent`, since that can wake them on any tick."""
    return _bodies_by_sleep.get().awake


def sleeping_bodies() -> Bodies:
    """The bodies that are asleep and have no `Intent`."""
    return _bodies_by_sleep.get().sleeping


def invalidate_sleepers() -> None:
    """Call this after changing `Body.asleep`, so that the body moves to the other list."""
    _bodies_by_sleep.invalidate()


def dropped_items() -> DroppedItems:
    """Every item that is lying or falling in the world."""
    return _dropped_items.get()


def controlled_players() -> set[int]:
    """The players whom someone plays. A mod's own `Player` with no `Viewer` is not among them."""
    return entities_with_all(Player, Viewer)


def clear_dead() -> None:
    """Remove the deleted entities, except for those that the game cannot do without."""
    clear_dead_entities(protected=NEVER_DELETED)
