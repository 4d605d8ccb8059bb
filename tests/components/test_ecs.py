import re
from itertools import combinations
from random import Random

import esper
import pytest

from components import Body, Position, Velocity
from components.ecs import (
    CachedQuery,
    affecting_only,
    clear_dead_entities,
    components_by_type,
    components_of,
    entities_with_all,
    marked_for_deletion,
    report_changes,
    restore_components,
    rows_oldest_first,
    switched_to,
)
from tests.machine import ROOT

KINDS = [type(name, (), {}) for name in ("Red", "Green", "Blue", "Protected")]
PROTECTED = KINDS[-1]
QUERIES = [kinds for size in (2, 3) for kinds in combinations(KINDS, size)]


def public_components(entity):
    return {type(part): part for part in esper.components_for_entity(entity)}


def change_at_random(random, graveyard):
    """Make one change to the entities. `graveyard` keeps the components of those that were deleted."""
    living = [entity for entity in esper.get_entities() if esper.entity_exists(entity)]
    entity = random.choice(living) if living else None
    kind = random.choice(KINDS)
    change = random.choice(["create", "create", "add", "remove", "mark", "delete", "clear", "restore"])
    # Half of the changes go through `affecting_only`, and the others make esper drop its whole cache.
    narrow = random.random() < 0.5

    def make(kinds, call, *arguments):
        if not narrow:
            return call(*arguments)
        with affecting_only(kinds):
            return call(*arguments)

    if change == "create" or entity is None:
        kinds = random.sample(KINDS, random.randint(1, len(KINDS)))
        make(kinds, esper.create_entity, *[kind() for kind in kinds])
    elif change == "add":
        make([kind], esper.add_component, entity, kind())
    elif change == "remove":
        make([kind], esper.try_remove_component, entity, kind)
    elif change in ("mark", "delete"):
        graveyard[entity] = public_components(entity)
        make(graveyard[entity], esper.delete_entity, entity, change == "delete")
    elif change == "clear":
        protected = [each for each, _ in esper.get_component(PROTECTED)]
        esper.delete_entity(10**9)  # A mark on an entity that does not exist is ignored.
        clear_dead_entities([PROTECTED])
        assert set(esper.get_entities()) == {*living, *protected}
        assert all(map(esper.entity_exists, protected))
    elif gone := sorted(graveyard.keys() - set(living)):
        entity = random.choice(gone)
        restore_components(entity, graveyard[entity])
        assert esper.entity_exists(entity)
        assert public_components(entity) == graveyard[entity]


@pytest.mark.parametrize("seed", range(5))
def test_the_adapter_agrees_with_espers_public_calls_after_random_changes(sandbox, seed):
    sandbox([])
    random, graveyard = Random(seed), {}
    cached = {kinds: CachedQuery(kinds, lambda kinds=kinds: rows_oldest_first(*kinds)) for kinds in QUERIES}
    reported, reds = set(), {}
    report_changes(KINDS[0], reported.add)
    for _ in range(300):
        for _ in range(random.randint(1, 3)):
            change_at_random(random, graveyard)
        # These calls use no cache, so they are the truth that the cached queries are held to as well.
        truth = {entity: public_components(entity) for entity in sorted(esper.get_entities())}
        assert marked_for_deletion() == {entity for entity in truth if not esper.entity_exists(entity)}
        before, reds = reds, {entity: parts[KINDS[0]] for entity, parts in truth.items() if KINDS[0] in parts}
        assert {entity for entity, _ in before.items() ^ reds.items()} <= reported
        reported.clear()
        for kind in KINDS:
            rows = [(entity, parts[kind]) for entity, parts in truth.items() if kind in parts]
            assert sorted(esper.get_component(kind)) == rows
        for kinds in random.sample(QUERIES, 4):
            having = [entity for entity in truth if esper.has_components(entity, *kinds)]
            rows = [(entity, tuple(truth[entity][kind] for kind in kinds)) for entity in having]
            assert sorted(esper.get_components(*kinds)) == rows
            assert rows_oldest_first(*kinds) == cached[kinds].get() == rows
            assert [(entity, tuple(components_of(entity, *kinds))) for entity in having] == rows
            assert entities_with_all(*kinds) == set(having)
        for entity in {*truth, *graveyard}:
            assert components_by_type(entity) == (truth[entity] if esper.entity_exists(entity) else {})


def test_no_other_file_uses_espers_private_names():
    private = re.compile(r"\besper\._(?!_)|from esper import")
    folders = ("game", "systems", "components", "tools", "benchmarks", "examples")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    users = [path for path in files if private.search(path.read_text(encoding="utf-8"))]
    assert users == [ROOT / "components" / "ecs.py"]


def test_a_cached_query_is_built_once_for_each_world_until_something_changes(sandbox):
    query = CachedQuery([Position], object)
    outer = sandbox([])
    outers = query.get()
    inner = sandbox([])
    inners = query.get()
    with affecting_only([Velocity]):
        inner.add(Velocity())
    assert query.get() is inners is not outers
    inner.add(Position())
    rebuilt = query.get()
    query.invalidate()
    assert query.get() is not rebuilt is not inners
    with switched_to(outer.simulation.name):
        assert query.get() is outers


def test_only_the_queries_that_name_a_changed_kind_are_rebuilt(sandbox):
    box = sandbox([])
    entity = box.add(Position(), Body(0.5, 0.5))
    untouched = esper.get_components(Position, Body)
    assert esper.get_component(Velocity) == esper.get_components(Position, Velocity) == []
    with affecting_only([Velocity]):
        esper.add_component(entity, Velocity())
    assert esper.get_components(Position, Body) is untouched
    assert len(esper.get_component(Velocity)) == len(esper.get_components(Position, Velocity)) == 1


def test_an_earlier_change_is_not_forgotten(sandbox):
    box = sandbox([])
    assert esper.get_component(Position) == []
    entity = box.add(Position())
    with affecting_only([Velocity]):
        esper.add_component(entity, Velocity())
    assert len(esper.get_component(Position)) == 1
