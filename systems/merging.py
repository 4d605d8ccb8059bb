"""Dropped items that lie together become one stack."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from math import floor

import esper
from pyglm import glm

from components import DroppedItem, Position
from components.grid import Cell
from components.inventory import STACK_LIMIT
from systems.core.system import System

MERGE_DISTANCE = 0.75


class MergingSystem(System):
    """Adds each `DroppedItem` to an older one nearby that matches it and has room for all of it."""

    def process(self, dt: float) -> None:
        # Buckets are twice the merging distance wide, so everything near a point is in eight of them.
        buckets: defaultdict[Cell, list[tuple[glm.dvec3, DroppedItem]]] = defaultdict(list)
        for entity, (item, position) in sorted(esper.get_components(DroppedItem, Position)):
            if item.stack.count >= STACK_LIMIT:
                continue
            x, y, z = position.value / (2 * MERGE_DISTANCE)
            near = product(*((floor(v - 0.5), floor(v + 0.5)) for v in (x, y, z)))
            for at, older in (entry for a, b, c in near for entry in buckets.get((a, b, c), ())):
                total = older.stack.count + item.stack.count
                close = glm.distance(at, position.value) < MERGE_DISTANCE
                if close and older.stack.matches(item.stack) and total <= STACK_LIMIT:
                    older.stack = replace(older.stack, count=total)
                    esper.delete_entity(entity)
                    break
            else:
                buckets[floor(x), floor(y), floor(z)].append((position.value, item))
