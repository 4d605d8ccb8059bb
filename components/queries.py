"""Sparing esper's cached queries. This file and `systems/core/entities.py` alone reach into esper."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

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
