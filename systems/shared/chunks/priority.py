"""Which columns to load, light and mesh first: those nearest to a viewer, and those in front."""

from collections.abc import Collection
from itertools import chain
from math import cos, radians, sin

import esper
import numpy as np
from numpy.typing import NDArray

from components import Intent, Position, Viewer
from components.voxels.grid import SIZE, ColumnKey

FACING_WEIGHT = 0.3
"""A column straight ahead counts as nearer by this fraction of its distance, and one behind as further."""
PRIORITY_WITHOUT_VIEWERS = 1e9


def column_priorities(keys: Collection[ColumnKey]) -> NDArray[np.float64]:
    """Each column's weighted distance, in columns, from the nearest viewer. Lower is sooner."""
    viewers = []
    for entity, (position, _) in esper.get_components(Position, Viewer):
        intent = esper.try_component(entity, Intent)
        yaw = radians(intent.yaw) if intent else 0.0
        x, _, z = position.value
        # Half a column is taken off, because a key names a column's corner and not its middle.
        viewers.append((x / SIZE - 0.5, z / SIZE - 0.5, sin(yaw) * FACING_WEIGHT, -cos(yaw) * FACING_WEIGHT))
    viewer_x, viewer_z, ahead_x, ahead_z = np.array(viewers).reshape(-1, 4).T
    columns = np.fromiter(chain.from_iterable(keys), float).reshape(-1, 2)
    # These three are [column, viewer].
    dx = columns[:, :1] - viewer_x
    dz = columns[:, 1:] - viewer_z
    distances = np.sqrt(dx * dx + dz * dz) - dx * ahead_x - dz * ahead_z
    priorities: NDArray[np.float64] = distances.min(axis=1, initial=PRIORITY_WITHOUT_VIEWERS)
    return priorities


def by_priority(keys: Collection[ColumnKey]) -> dict[ColumnKey, float]:
    """The same priorities as `column_priorities`, by key."""
    if not keys:
        return {}
    return dict(zip(keys, column_priorities(keys).tolist(), strict=True))
