"""What a creature is made of."""

from components import Appearance, Body, Creature, Hand, Health, Intent, Mind, Rules, Velocity
from components.content.creatures import Species


def creature_parts(species: Species) -> list[object]:
    """Its components, besides its `Kind` and `Position`. It walks by `Intent`, as a player does."""
    pace = species.speed / Rules().walk_speed
    body = Body(width=species.width, height=species.height, weight=species.weight, pace=pace)
    health = Health(species.health, species.health)
    return [Creature(), Mind(), Intent(), Hand(), Velocity(), body, health, Appearance(species.model)]
