"""Dropped items that lie together become one stack."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from math import floor

import esper
from pyglm import glm

from components import DroppedItem
from components.checked import assign
from systems.core.queries import dropped_items
from systems.core.system import System

MERGE_DISTANCE = 0.75
BUCKET = 2 * MERGE_DISTANCE
"""So everything near a point is in four buckets."""


class MergingSystem(System):
    """Adds each `DroppedItem` to one nearby that matches it and has room for all of it.

    Only an item that has moved looks for another, so those at rest cost next to nothing.
    """

    def process(self, dt: float) -> None:
        items = dropped_items()
        moving = {entity: parts for entity, parts in items if not (parts[0].settled and parts[2].asleep)}
        names = {item.stack.item for item, _, _ in moving.values()}
        buckets: defaultdict[tuple[str, int, int], list[tuple[glm.dvec3, DroppedItem]]] = defaultdict(list)
        for entity, (item, position, _) in items if moving else ():
            if item.stack.item in names and entity not in moving:
                at = position.value
                buckets[item.stack.item, floor(at.x / BUCKET), floor(at.z / BUCKET)].append((at, item))
        for entity, (item, position, body) in sorted(moving.items()):
            assign(item, "settled", body.asleep)
            name, x, z = item.stack.item, position.value.x / BUCKET, position.value.z / BUCKET
            limit = self.world.content.stack_limit(name)
            near = product((floor(x - 0.5), floor(x + 0.5)), (floor(z - 0.5), floor(z + 0.5)))
            for at, older in (entry for a, b in near for entry in buckets.get((name, a, b), ())):
                total = older.stack.count + item.stack.count
                if (
                    total <= limit
                    and glm.distance(at, position.value) < MERGE_DISTANCE
                    and older.stack.matches(item.stack)
                ):
                    older.stack = replace(older.stack, count=total)
                    older.seconds_left = max(older.seconds_left, item.seconds_left)
                    older.pickup_delay = max(older.pickup_delay, item.pickup_delay)
                    esper.delete_entity(entity)
                    break
            else:
                if item.stack.count < limit:
                    buckets[name, floor(x), floor(z)].append((position.value, item))
