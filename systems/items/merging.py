"""Dropped items that lie close together merge into one stack, which keeps the number of entities down.

Comparing every pair would take quadratic time, so the items go into a spatial hash: a dictionary of
buckets, one for each item name and square of a horizontal grid. An item is compared only with those in
nearby buckets.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from math import floor

import esper
from pyglm import glm

from components import DroppedItem
from components.checked import set_unchecked
from systems.core.queries import dropped_items
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System

MERGE_DISTANCE_BLOCKS = 0.75
BUCKET_SIZE_BLOCKS = 2 * MERGE_DISTANCE_BLOCKS
"""At this size, everything within merging distance of a point is in the four nearest buckets."""
SpatialHash = defaultdict[tuple[str, int, int], list[tuple[glm.dvec3, DroppedItem]]]


@run_if(any_with(DroppedItem))
class MergingSystem(System):
    """Adds each `DroppedItem` to a nearby one that matches it and has room for all of it, and deletes it.

    Only an item that has moved looks for another, so items at rest cost next to nothing.
    """

    def process(self, dt: float) -> None:
        items = dropped_items()
        moving = {
            entity: (item, position, body)
            for entity, (item, position, body) in items
            if not (item.settled and body.asleep)
        }
        if not moving:
            return

        # Hash the items at rest, but only the kinds that a moving item could merge with.
        names = {item.stack.item for item, _, _ in moving.values()}
        buckets: SpatialHash = defaultdict(list)
        for entity, (item, position, _) in items:
            if item.stack.item in names and entity not in moving:
                at = position.value
                key = item.stack.item, floor(at.x / BUCKET_SIZE_BLOCKS), floor(at.z / BUCKET_SIZE_BLOCKS)
                buckets[key].append((at, item))

        for entity, (item, position, body) in sorted(moving.items()):
            set_unchecked(item, "settled", body.asleep)
            at = position.value
            limit = self.world.content.stack_limit(item.stack.item)
            if target := _merge_target(buckets, item, at, limit):
                target.stack = replace(target.stack, count=target.stack.count + item.stack.count)
                target.seconds_left = max(target.seconds_left, item.seconds_left)
                target.pickup_delay = max(target.pickup_delay, item.pickup_delay)
                esper.delete_entity(entity)
            elif item.stack.count < limit:
                key = item.stack.item, floor(at.x / BUCKET_SIZE_BLOCKS), floor(at.z / BUCKET_SIZE_BLOCKS)
                buckets[key].append((at, item))


def _merge_target(buckets: SpatialHash, item: DroppedItem, at: glm.dvec3, limit: int) -> DroppedItem | None:
    """The first item near `at` that `item` can be added to without going over `limit`."""
    x = at.x / BUCKET_SIZE_BLOCKS
    z = at.z / BUCKET_SIZE_BLOCKS
    for bucket_x, bucket_z in product((floor(x - 0.5), floor(x + 0.5)), (floor(z - 0.5), floor(z + 0.5))):
        for other_at, other in buckets.get((item.stack.item, bucket_x, bucket_z), ()):
            if (
                other.stack.count + item.stack.count <= limit
                and glm.distance(other_at, at) < MERGE_DISTANCE_BLOCKS
                and other.stack.matches(item.stack)
            ):
                return other
    return None
