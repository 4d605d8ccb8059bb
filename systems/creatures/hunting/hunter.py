"""One creature that can fight, with the components that hunting reads and writes."""

from typing import NamedTuple

from pyglm import glm

from components import Body, Hand, Intent, Mind, Position, Velocity
from components.content.creatures import Species
from components.entities.body import EYE_HEIGHT_SHARE


class Hunter(NamedTuple):
    """It lasts for only one tick, since a mod may replace any component."""

    entity: int
    species: Species
    mind: Mind
    intent: Intent
    body: Body
    position: Position
    velocity: Velocity
    hand: Hand

    @property
    def eye(self) -> glm.dvec3:
        """Where it looks from, even while it crouches in ambush."""
        return self.position.value + glm.dvec3(0, self.body.height * EYE_HEIGHT_SHARE, 0)


HUNTER_COMPONENTS = (Mind, Intent, Body, Position, Velocity, Hand)
"""In the order of `Hunter`'s fields."""
