"""Items that lie on the ground, where they spin and bob."""

from heapq import nsmallest
from math import sin

from pyglm import glm

from systems.core.queries import dropped_items
from systems.core.world import World
from systems.rendering.batches.blob_batch import BlobBatch
from systems.rendering.batches.item_batch import ItemBatch, glint_of
from systems.rendering.entities.item_placement import (
    BLOCK_SIZE,
    FLAT_SIZE,
    HOVER_HEIGHT,
    SPIN_RADIANS_PER_SECOND,
)
from systems.rendering.frame import Frame
from systems.rendering.light.light_sampling import light_at
from systems.rendering.transforms import Y_AXIS

MAX_ITEMS = 300
"""Only this many of the nearest are drawn."""
# Distances from the camera, and sizes, are in blocks.
MAX_DISTANCE = 48.0
THICK_DISTANCE = 8.0
"""Any further away, a flat item is drawn without its edges."""
VANISH_DISTANCE, FULL_SIZE_DISTANCE = 0.5, 1.0
"""An item shrinks away as it nears the camera, which falls among a dead player's belongings."""
BLOB_DISTANCE, BLOB_RADIUS = 10.0, 0.22
BOB_HEIGHT = 0.06
BOBS_PER_SPIN = 1.7
PILE_OFFSETS = (glm.vec3(0), glm.vec3(0.3, 0.2, 0.25), glm.vec3(-0.25, 0.3, -0.3))
"""A stack of several is drawn as two copies, and one of more than `MAX_SMALL_PILE` as three."""
MAX_SMALL_PILE = 16
FLAT_PILE_SPREAD = 0.4


def add_dropped_items(items: ItemBatch, blobs: BlobBatch, world: World, frame: Frame) -> None:
    in_range = []
    for entity, (item, position, _) in dropped_items():
        distance = glm.distance(position.value, frame.eye)
        if distance < MAX_DISTANCE and frame.below_ceiling(position.value):
            in_range.append((distance, entity, item, position))

    for distance, entity, item, position in nsmallest(MAX_ITEMS, in_range):
        stack = item.stack
        flat = world.content.look_of(stack.item).shape.flat_item
        size = FLAT_SIZE if flat else BLOCK_SIZE
        angle = frame.seconds * SPIN_RADIANS_PER_SECOND + entity  # The id keeps items out of step.
        height = HOVER_HEIGHT + size / 2 + BOB_HEIGHT * sin(angle * BOBS_PER_SPIN)
        middle = position.between_ticks(world.clock.fraction) + glm.dvec3(0, height, 0)
        if not frame.isometric and distance < 2 * FULL_SIZE_DISTANCE:
            size *= glm.smoothstep(VANISH_DISTANCE, FULL_SIZE_DISTANCE, glm.distance(middle, frame.eye))
        if not size:
            continue
        matrix = glm.rotate(glm.translate(glm.vec3(middle - frame.eye)), angle % glm.two_pi(), Y_AXIS)
        matrix = glm.scale(matrix, glm.vec3(size))
        if distance < BLOB_DISTANCE:
            blobs.add(position.value, frame.eye, BLOB_RADIUS, min(BLOB_DISTANCE - distance, 1))
        light = light_at(world, middle)
        copies = 3 if stack.count > MAX_SMALL_PILE else min(stack.count, 2)
        spread = FLAT_PILE_SPREAD if flat else 1
        thick = distance < THICK_DISTANCE
        glint = glint_of(stack, frame.seconds)
        for offset in PILE_OFFSETS[:copies]:
            items.add_item(stack.item, glm.translate(matrix, offset * spread), light, thick, glint=glint)
