"""Finding places around a point for a crowd of players to stand.

The candidates lie on a sunflower spiral (Vogel's model). Each is turned from the last by the golden angle,
at a radius that grows with the square root of its number, which spreads any count of points evenly.
"""

from collections.abc import Iterator
from math import cos, pi, sin, sqrt

from pyglm import glm

from components import Body
from systems import World
from systems.shared.physics.aabb import body_box, overlap, solids_in

SPACING_BLOCKS = 1.2
MAX_CANDIDATES = 150
GOLDEN_ANGLE = pi * (3 - sqrt(5))
MAX_DROP_BLOCKS = 1.5
"""How far below a position its floor may be."""


def free_positions(world: World, middle: glm.dvec3) -> Iterator[glm.dvec3]:
    """Positions for a player's feet near `middle`, the nearest first, at its height or one block off."""
    for number in range(MAX_CANDIDATES):
        angle = number * GOLDEN_ANGLE
        radius = SPACING_BLOCKS * sqrt(number + 2)  # The 2 leaves room for whoever stands in the middle.
        for rise in (0, 1, -1):
            feet = middle + glm.dvec3(cos(angle) * radius, rise, sin(angle) * radius)
            if _can_stand(world, feet):
                yield feet
                break


def _can_stand(world: World, feet: glm.dvec3) -> bool:
    """Whether a player's body fits at a position, and has a floor just below."""
    return _collides(world, feet - glm.dvec3(0, MAX_DROP_BLOCKS, 0)) and not _collides(world, feet)


def _collides(world: World, feet: glm.dvec3) -> bool:
    box = body_box(feet, Body())
    return any(overlap(box, solid) for solid in solids_in(world.blocks, box) or ())
