"""The adapter to esper, the entity component system (ECS) library that the game is built on.

In an ECS an *entity* is only a number, a *component* is a plain piece of data attached to an entity,
and a *system* is code that runs over every entity that has certain components. A *query*, such as
`esper.get_components(Position, Velocity)`, lists those entities as rows of `(entity, components)`.

Two facts about esper explain most of this file:

- It keeps its entities in module globals, one set for each named *world*, and its functions reach
  only the current world. `switched_to` and `in_own_world` choose which one that is.
- It has a *query cache*. A query returns the very same list until any entity or component is added
  or removed, and then every query is rebuilt. With thousands of entities, that is much of a tick.

esper lists entities in the order of a set, which depends on all that was ever in the set. Importing this file
makes every query list them oldest first instead, so that equal states have equal futures.

No other file uses esper's private names. Each function here that does so says why: either esper has
no public way, or benchmarks/ecs.py shows that the public way is too slow.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Set
from contextlib import AbstractContextManager, contextmanager
from functools import wraps
from itertools import count
from operator import itemgetter
from typing import Any, Generic, TypeVar, cast

import esper

from components.transient import transient

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
MAX_PATCHED_ROWS = 2000
"""Adding a row copies a query's list. With longer lists, making many entities would take quadratic time."""


class _Switch:
    """A class, since `contextmanager` would take longer than the switch itself."""

    __slots__ = ("_before", "_esper_world")

    def __init__(self, esper_world: str) -> None:
        self._esper_world = esper_world

    def __enter__(self) -> None:
        self._before = esper.current_world
        if self._before != self._esper_world:
            esper.switch_world(self._esper_world)

    def __exit__(self, *_: object) -> None:
        if esper.current_world != self._before:
            esper.switch_world(self._before)


def switched_to(esper_world: str) -> AbstractContextManager[None]:
    """Make the named esper world current for the length of a `with` block."""
    return _Switch(esper_world)


def in_own_world(function: F) -> F:
    """Decorate a function or method so that its esper calls reach the world of its first argument.

    That argument, such as a `World`, names its esper world in an `esper_world` attribute.
    """

    @wraps(function)
    def switching(world: Any, *args: Any, **kwargs: Any) -> Any:
        if world.esper_world == esper.current_world:
            return function(world, *args, **kwargs)
        with switched_to(world.esper_world):
            return function(world, *args, **kwargs)

    return cast(F, switching)


class _Absent:
    """A component that no entity has, so a query that names it is empty and costs nothing to build."""


@transient()
class CachedQuery(Generic[T]):
    """A value built from the entities that have some `kinds` of component, kept while esper's cache is.

    It asks esper an empty query about the same kinds. esper answers with the same list object until
    its cache is dropped, so a different list means that the value must be built again.
    """

    def __init__(self, kinds: Iterable[type], build: Callable[[], T]) -> None:
        self._empty_query: tuple[Any, ...] = (*kinds, _Absent)
        self._build = build
        self._by_world: dict[str, tuple[object, T]] = {}
        """For each esper world: esper's answer when the value was built, and the value."""

    def get(self) -> T:
        """The value for the current esper world."""
        answer = esper.get_components(*self._empty_query)
        kept = self._by_world.get(esper.current_world)
        if kept is None:
            self._forget_deleted_worlds()
        elif kept[0] is answer:
            return kept[1]
        value = self._build()
        self._by_world[esper.current_world] = answer, value
        return value

    def invalidate(self) -> None:
        """Have the next `get` build the value again, after a change that esper knows nothing of."""
        self._by_world.pop(esper.current_world, None)

    def _forget_deleted_worlds(self) -> None:
        for name in self._by_world.keys() - esper.list_worlds():
            del self._by_world[name]


def components_of(entity: int, *kinds: type) -> list[Any]:
    """Several of an entity's components, all of which it must have."""
    return [esper.component_for_entity(entity, kind) for kind in kinds]


@contextmanager
def affecting_only(kinds: Iterable[type]) -> Iterator[None]:
    """Wrap changes that touch only `kinds` of component, to keep the cached queries about other kinds.

    Run no query inside the block. Private for speed: a chunk or a mesh comes or goes on nearly every
    tick, and esper would rebuild every query each time.
    """
    changed = set(kinds)
    was_dirty = esper._cache_dirty
    yield
    esper._cache_dirty = was_dirty
    for kind in changed:
        esper._get_component_cache.pop(kind, None)
    stale = [query for query in esper._get_components_cache if not changed.isdisjoint(query)]
    for query in stale:
        del esper._get_components_cache[query]


def create_keeping_queries(*components: object) -> int:
    """As `esper.create_entity`, but the new row is added to each cached query, so that none is rebuilt.

    Private for speed: on a server some creature comes or goes every few ticks.
    """
    was_dirty = esper._cache_dirty
    entity = esper.create_entity(*components)
    parts = esper._entities[entity]
    if was_dirty or any(len(esper._components[kind]) > MAX_PATCHED_ROWS for kind in parts):
        return entity
    # Each list is replaced and not changed, since a system may be looping over it.
    for kind, rows in _cached_rows_of_one_kind(parts.keys()):
        esper._get_component_cache[kind] = [*rows, (entity, parts[kind])]
    for query, rows in _cached_rows_of_kinds(parts.keys()):
        if all(kind in parts for kind in query):
            esper._get_components_cache[query] = [*rows, (entity, tuple(parts[kind] for kind in query))]
    esper._cache_dirty = False
    return entity


def _cached_rows_of_one_kind(kinds: Set[type]) -> list[tuple[type, list[Any]]]:
    return [(kind, rows) for kind, rows in esper._get_component_cache.items() if kind in kinds]


def _cached_rows_of_kinds(kinds: Set[type]) -> list[tuple[tuple[type, ...], list[Any]]]:
    """The cached queries that name any of `kinds`. Each `CachedQuery` about those is made out of date."""
    cache = esper._get_components_cache
    touched = [query for query in cache if not kinds.isdisjoint(query)]
    for query in touched:
        if _Absent in query:
            del cache[query]
    return [(query, cache[query]) for query in touched if query in cache]


def rows_oldest_first(first: type, second: type, *more: type) -> list[tuple[int, Any]]:
    """The rows of `esper.get_components`, in the order that their entities were created. Not cached.

    Private for speed: the loops here run in C, where esper's run in Python.
    """
    kinds = (first, second, *more)
    entities = sorted(entities_with_all(*kinds))
    component_dicts = map(esper._entities.__getitem__, entities)
    components = map(itemgetter(*kinds), component_dicts)
    return list(zip(entities, components, strict=True))


def _rows_of_one_kind(kind: type) -> Iterable[tuple[int, Any]]:
    entities = sorted(esper._components.get(kind, ()))
    return zip(entities, map(itemgetter(kind), map(esper._entities.__getitem__, entities)), strict=True)


def _rows_of_kinds(*kinds: type) -> Iterable[tuple[int, Any]]:
    if not kinds or not all(map(esper._components.__contains__, kinds)):
        return ()
    if len(kinds) == 1:
        return [(entity, (component,)) for entity, component in _rows_of_one_kind(*kinds)]
    return rows_oldest_first(*kinds)


# esper calls these two to fill its query cache. Private because it has no public way to choose the order.
vars(esper).update(_get_component=_rows_of_one_kind, _get_components=_rows_of_kinds)


def entities_with_all(*kinds: type) -> set[int]:
    """The entities that a query for `kinds` would list. Private for speed: it builds no rows."""
    return set.intersection(*[esper._components.get(kind, set()) for kind in kinds])


def kinds_in_use() -> Set[type]:
    """A live view of the kinds of component that entities have. It may also have some that none has now.

    Private for speed: it rules out most run conditions in one step.
    """
    return esper._components.keys()


def any_entity_has(kinds: Iterable[type]) -> bool:
    """Whether some entity has any one of `kinds`.

    Private for speed: run conditions ask this many times in a tick, and a query would build its rows.
    """
    having = esper._components
    for kind in kinds:  # noqa: SIM110
        if kind in having and len(having[kind]) > 0:  # A `_ReportingSet` is true even when it is empty.
            return True
    return False


def components_by_type(entity: int) -> dict[type, Any]:
    """An entity's components, or an empty dict if it has been deleted. Do not change the dict.

    Private for speed: the dict is esper's own, and not a copy.
    """
    if entity in esper._dead_entities:
        return {}
    return esper._entities.get(entity, {})


class _ReportingSet(set[int]):
    """Stands in for esper's set of the entities that have one kind of component."""

    report: Callable[[int], object]

    def add(self, entity: int) -> None:
        super().add(entity)
        self.report(entity)

    def discard(self, entity: Any) -> None:
        super().discard(entity)
        self.report(entity)

    def __bool__(self) -> bool:
        return True  # esper would throw an empty set away.


def report_changes(kind: type, report: Callable[[int], object]) -> None:
    """From now on, call `report(entity)` whenever one gets, loses or is given another component of a kind.

    Those that have one already are reported at once. A kind has only one reporter in each world.
    Private because esper has no events for this, and to look at every entity would slow each autosave.
    """
    entities = _ReportingSet(esper._components.get(kind, ()))
    entities.report = report
    esper._components[kind] = entities
    for entity in entities:
        report(entity)


def marked_for_deletion() -> set[int]:
    """The entities that are deleted, but keep their components until the tick ends. Do not change the set.

    Private because esper's public way is to ask about each entity in turn.
    """
    return esper._dead_entities


def restore_components(entity: int, parts: dict[type, Any]) -> None:
    """Give components back to an entity, under its own id even if it has been deleted.

    Private because esper has no public way to undo a deletion.
    """
    esper._dead_entities.discard(entity)
    esper._entities.setdefault(entity, {})
    for kind, part in parts.items():
        esper.add_component(entity, part, kind)


def all_entities() -> dict[int, dict[type, Any]]:
    """Every entity's components by type, deleted or not. Do not change it. Private for speed."""
    return esper._entities


def replace_all_entities(entities: dict[int, dict[type, Any]]) -> None:
    """Make these the world's only entities. Private because esper has no public way to choose an id."""
    by_kind = esper._components
    for kind, having in list(by_kind.items()):
        having.clear()
        if not having:  # One that reports its changes is never false, and so stays.
            del by_kind[kind]
    esper._dead_entities.clear()
    esper._entities.clear()
    esper._entities.update(entities)
    for entity, components in entities.items():
        for kind in components:
            if kind not in by_kind:
                by_kind[kind] = set()
            by_kind[kind].add(entity)
    esper.clear_cache()


def next_entity_id() -> int:
    """The id that the next entity will have. Private because esper has no public way to ask."""
    upcoming = next(esper._entity_count)
    esper._entity_count = count(upcoming)
    return upcoming


def set_next_entity_id(upcoming: int) -> None:
    """It must be above the id of every entity that exists."""
    esper._entity_count = count(upcoming)


def clear_dead_entities(protected: Collection[type]) -> None:
    """Remove the entities that `esper.delete_entity` has marked, except those with a `protected` component.

    Private because esper has no public way to take a mark back. Their rows are taken out of the cached
    queries, which is much quicker than rebuilding those.
    """
    marked = esper._dead_entities
    if not marked:
        return
    for entity in list(marked):
        components = esper._entities.get(entity)
        # A mark on an entity that is already gone would make esper raise, now and on every later call.
        if components is None or not components.keys().isdisjoint(protected):
            marked.remove(entity)
    if not esper._cache_dirty:
        kinds = set[type]().union(*(esper._entities[entity] for entity in marked))
        for kind, rows in _cached_rows_of_one_kind(kinds):
            esper._get_component_cache[kind] = [row for row in rows if row[0] not in marked]
        for query, rows in _cached_rows_of_kinds(kinds):
            if kinds.issuperset(query):
                esper._get_components_cache[query] = [row for row in rows if row[0] not in marked]
    with affecting_only(()):
        esper.clear_dead_entities()
