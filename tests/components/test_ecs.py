import esper

from components import Body, Position, Velocity
from components.ecs import affecting_only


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
