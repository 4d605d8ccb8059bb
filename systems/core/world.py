"""What a system can reach besides entities."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import esper
from pyglm import glm

from components import Blocks, Clock, Content, Events, Position, Rules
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

    def spawn(self, kind: str, at: Point) -> int:
        """Create an entity of a kind that `mod.add_entity_kind` registered."""
        kinds = self.content.entity_kinds
        if kind not in kinds:
            raise unknown("entity kind", kind, kinds)
        return esper.create_entity(Position(glm.dvec3(*at)), *kinds[kind]())
