"""Which columns matter most: the nearest, and those in front."""

from collections.abc import Callable
from math import hypot

import esper

from components import Intent, Position, Viewer
from components.grid import SIZE, ColumnKey
from components.intent import look_direction

BEHIND = 0.3
"""A column straight behind counts as this much further away, and one ahead as this much nearer."""


def urgency() -> Callable[[ColumnKey], float]:
    """A ranking of columns for the viewers as they stand now. Lower is sooner."""
    eyes = []
    for entity, (position, _) in esper.get_components(Position, Viewer):
        intent = esper.try_component(entity, Intent)
        ahead = look_direction(intent.yaw if intent else 0.0, 0.0) * BEHIND
        eyes.append((position.value.x / SIZE - 0.5, position.value.z / SIZE - 0.5, ahead.x, ahead.z))

    def rank(key: ColumnKey) -> float:
        best = 1e9
        for x, z, ahead_x, ahead_z in eyes:
            dx, dz = key[0] - x, key[1] - z
            best = min(best, hypot(dx, dz) - dx * ahead_x - dz * ahead_z)
        return best

    return rank
