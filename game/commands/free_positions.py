"""Places for a crowd of players to stand."""

from collections.abc import Iterator
from math import cos, pi, sin, sqrt

from pyglm import glm

from components import Body
from systems import World
from systems.shared.physics.aabb import body_box, overlap, solids_in

SPACING, PLACES_TRIED = 1.2, 150
GOLDEN_ANGLE = pi * (3 - sqrt(5))


def free_positions(world: World, middle: glm.dvec3) -> Iterator[glm.dvec3]:
    """Firm ground round a point, the nearest first, and spread as evenly as a sunflower's seeds."""
    for number in range(PLACES_TRIED):
        angle, radius = number * GOLDEN_ANGLE, SPACING * sqrt(number + 2)
        heights = (middle + glm.dvec3(cos(angle) * radius, rise, sin(angle) * radius) for rise in (0, 1, -1))
        if (feet := next((feet for feet in heights if _can_stand(world, feet)), None)) is not None:
            yield feet


def _can_stand(world: World, feet: glm.dvec3) -> bool:
    """Whether there is room, with a floor just under it."""

    def blocked(drop: float) -> bool:
        box = body_box(feet - glm.dvec3(0, drop, 0), Body())
        return any(overlap(box, solid) for solid in solids_in(world.blocks, box) or ())

    return blocked(1.5) and not blocked(0)
