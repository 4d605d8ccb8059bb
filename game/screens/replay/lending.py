"""Lending components to a replay's entities for the length of one frame, so that no tick ever sees them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import esper

from components import Camera
from components.ecs import affecting_only, components_by_type, restore_components

SPECTATOR = -1
"""The entity of a camera with no body. esper never gives this id out, so it takes none from the replay."""


@contextmanager
def lending(entity: int, components: Sequence[object]) -> Iterator[None]:
    """Give an entity some components, one of them a `Camera`, and afterwards put everything back.

    Meanwhile no other entity has a camera. The world must be active.
    """
    lent = {type(component): component for component in components}
    own = {kind: part for kind, part in components_by_type(entity).items() if kind in lent}
    cameras = [row for row in esper.get_component(Camera) if row[0] != entity]
    with affecting_only(lent):
        for other, _ in cameras:
            esper.remove_component(other, Camera)
        restore_components(entity, lent)
    try:
        yield
    finally:
        with affecting_only(lent):
            for kind in lent.keys() - own.keys():
                esper.try_remove_component(entity, kind)
            restore_components(entity, own)
            if entity == SPECTATOR:
                esper.delete_entity(entity, immediate=True)
            for other, camera in cameras:
                esper.add_component(other, camera)
