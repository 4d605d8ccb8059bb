"""Which columns matter most: the nearest, and those in front."""

from collections.abc import Collection
from itertools import chain
from math import cos, radians, sin

import esper
import numpy as np
from numpy.typing import NDArray

from components import Intent, Position, Viewer
from components.voxels.grid import SIZE, ColumnKey

BEHIND = 0.3
"""A column straight behind counts as this much further away, and one ahead as this much nearer."""


def column_priorities(keys: Collection[ColumnKey]) -> NDArray[np.float64]:
    """A rank for each column, for the viewers as they stand now. Lower is sooner."""
    eyes = []
    for entity, (position, _) in esper.get_components(Position, Viewer):
        yaw = radians(intent.yaw) if (intent := esper.try_component(entity, Intent)) else 0.0
        x, _, z = position.value
        eyes.append((x / SIZE - 0.5, z / SIZE - 0.5, sin(yaw) * BEHIND, -cos(yaw) * BEHIND))
    xs, zs, ahead_x, ahead_z = np.array(eyes).reshape(-1, 4).T
    columns = np.fromiter(chain.from_iterable(keys), float).reshape(-1, 2)
    dx, dz = columns[:, :1] - xs, columns[:, 1:] - zs
    ranks: NDArray[np.float64] = (np.sqrt(dx * dx + dz * dz) - dx * ahead_x - dz * ahead_z).min(
        1, initial=1e9
    )
    return ranks


def by_priority(keys: Collection[ColumnKey]) -> dict[ColumnKey, float]:
    return dict(zip(keys, column_priorities(keys).tolist(), strict=True)) if keys else {}
