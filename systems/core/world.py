"""What a system can reach besides entities."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import esper
from pyglm import glm

from components import Blocks, Clock, Content, Events, Identity, Kind, Position, Rules
from components.errors import unknown

Point = glm.dvec3 | Sequence[float]


@dataclass(slots=True, eq=False)
class World:
    """The state of one world that belongs to no entity."""

    content: Content
    events: Events
    blocks: Blocks
    random: Random
    """The simulation's only source of chance, so that a seed replays."""
    clock: Clock = field(default_factory=Clock)
    rules: Rules = field(default_factory=Rules)
    spawn_point: glm.dvec3 = field(default_factory=glm.dvec3)
    last_id: int = 0
    """The highest `Identity` given out so far."""

    def identify(self, entity: int) -> int:
        """An entity's stable id, given to it now if it has none."""
        if not esper.has_component(entity, Identity):
            self.last_id += 1
            esper.add_component(entity, Identity(self.last_id))
        return esper.component_for_entity(entity, Identity).id

    def find(self, stable_id: int) -> int | None:
        """The entity with a stable id, or None if it is gone or its column is not loaded."""
        return next(
            (entity for entity, identity in esper.get_component(Identity) if identity.id == stable_id), None
        )

    def spawn(self, kind: str, at: Point) -> int:
        """Create an entity of a kind that `mod.add_entity_kind` registered."""
        kinds = self.content.entity_kinds
        if kind not in kinds:
            raise unknown("entity kind", kind, kinds)
        return esper.create_entity(Kind(kind), Position(glm.dvec3(*at)), *kinds[kind]())
