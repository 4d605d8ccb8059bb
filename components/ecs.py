"""Sparing esper's cached queries. This file and `components/ecs.py` alone reach into esper."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import esper


@contextmanager
def affecting_only(kinds: Iterable[type]) -> Iterator[None]:
    """Keep the queries that name none of `kinds`, across changes that touch no other kind of component.

    esper would rebuild them all, and a chunk or a mesh comes or goes on nearly every tick.
    """
    changed, dirty = set(kinds), esper._cache_dirty
    yield
    esper._cache_dirty = dirty
    for kind in changed:
        esper._get_component_cache.pop(kind, None)
    for query in [query for query in esper._get_components_cache if not changed.isdisjoint(query)]:
        del esper._get_components_cache[query]


def components_of(entity: int, *kinds: type) -> list[Any]:
    """Several of an entity's components, all of which it must have."""
    return list(map(esper._entities[entity].__getitem__, kinds))


def entities_with_any(kinds: Iterable[type]) -> set[int]:
    """The living entities that have at least one of some kinds of component."""
    return set[int]().union(*(esper._components.get(kind, ()) for kind in kinds)) - esper._dead_entities


def components_by_type(entity: int) -> dict[type, Any]:
    """An entity's components, or none if it has been deleted. Do not change the dict: it is esper's."""
    return {} if entity in esper._dead_entities else esper._entities.get(entity, {})


def restore_components(entity: int, parts: dict[type, Any]) -> None:
    """Give components back to an entity, under its own id even if it has been deleted."""
    esper._dead_entities.discard(entity)
    esper._entities.setdefault(entity, {})
    for kind, part in parts.items():
        esper.add_component(entity, part, kind)
