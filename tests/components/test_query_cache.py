"""A cached query always lists what a fresh one would."""

from itertools import combinations
from random import Random

import esper

from components import Body, Health, Intent, Position, Velocity
from components.ecs import all_entities, create_keeping_queries
from systems.core.queries import bodies, clear_dead

KINDS = (Position, Velocity, Body, Health, Intent)
QUERIES = [query for size in (1, 2, 3) for query in combinations(KINDS, size)]


def identities(rows):
    return [(entity, *map(id, parts)) for entity, parts in rows]


def expected(query):
    rows = ((entity, parts) for entity, parts in sorted(all_entities().items()) if parts.keys() >= {*query})
    return identities((entity, [parts[kind] for kind in query]) for entity, parts in rows)


def test_queries_stay_right_as_entities_come_change_and_go(sandbox):
    sandbox([])
    random = Random(1)
    for _ in range(600):
        luck, entities = random.random(), list(all_entities())
        if luck < 0.5 or not entities:
            create_keeping_queries(*(kind() for kind in random.sample(KINDS, random.randint(1, 5))))
        elif luck < 0.6:
            esper.add_component(random.choice(entities), random.choice(KINDS)())
        else:
            for entity in random.sample(entities, min(len(entities), random.randint(1, 2))):
                esper.delete_entity(entity)
            clear_dead()
        if random.random() < 0.8:
            assert identities(bodies()) == expected((Position, Velocity, Body))
            for query in random.sample(QUERIES, 8):
                assert identities(esper.get_components(*query)) == expected(query)
            kind = random.choice(KINDS)
            assert [(entity, id(part)) for entity, part in esper.get_component(kind)] == expected([kind])


def test_a_loop_over_a_query_does_not_meet_the_entities_that_it_makes(sandbox):
    sandbox([]).add(Health(), Body())
    for _ in esper.get_components(Health, Body):
        create_keeping_queries(Health(), Body())
    assert len(esper.get_components(Health, Body)) == 2
