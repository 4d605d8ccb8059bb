"""Dropped items, which spin and bob, and blocks that are falling or about to explode."""

from contextlib import suppress
from heapq import nsmallest
from math import sin

import esper
from pyglm import glm

from components import Fuse, Position
from components.entities.loose_blocks import LooseBlock
from components.errors import ContentError
from systems.core.queries import dropped_items
from systems.core.world import World
from systems.rendering.batches.item_batch import Pieces
from systems.rendering.frame import UPWARDS, Frame, light_at

SIGHT, THICK_WITHIN, MOST = 48.0, 8.0, 300
BLOCK_SIZE, PICTURE_SIZE = 0.26, 0.45
GONE_AT, WHOLE_FROM = 0.5, 1.0
"""An item shrinks away as it nears the camera, which falls among a dead player's belongings."""
SPIN = 1.4
"""Radians a second."""
PILE = (glm.vec3(0), glm.vec3(0.3, 0.2, 0.25), glm.vec3(-0.25, 0.3, -0.3))
"""A bigger stack is drawn as two or three items."""
BLINK = 0.5
"""Seconds."""


def add_dropped_items(pieces: Pieces, world: World, frame: Frame) -> None:
    items = dropped_items()
    in_range = (
        (far, entity, parts)
        for entity, parts in items
        if (far := glm.distance(parts[1].value, frame.eye)) < SIGHT and frame.shows(parts[1].value)
    )
    for far, entity, (item, position, _) in nsmallest(MOST, in_range):
        at, stack = position.between_ticks(world.clock.fraction), item.stack
        flat = world.content.look_of(stack.item).shape.flat_item
        size, phase = PICTURE_SIZE if flat else BLOCK_SIZE, frame.seconds * SPIN + entity
        middle = at + glm.dvec3(0, 0.1 + size / 2 + 0.06 * sin(phase * 1.7), 0)
        if frame.parallel is None and far < 2 * WHOLE_FROM:
            size *= glm.smoothstep(GONE_AT, WHOLE_FROM, glm.distance(middle, frame.eye))
        if not size:
            continue
        matrix = glm.rotate(glm.translate(glm.vec3(middle - frame.eye)), phase % glm.two_pi(), UPWARDS)
        matrix, light = glm.scale(matrix, glm.vec3(size)), light_at(world, middle)
        for offset in PILE[: 1 + (stack.count > 1) + (stack.count > 16)]:
            pieces.item(
                stack.item, glm.translate(matrix, offset * (0.4 if flat else 1)), light, far < THICK_WITHIN
            )


def add_loose_blocks(pieces: Pieces, world: World, frame: Frame) -> None:
    for entity, (loose, position) in esper.get_components(LooseBlock, Position):
        middle = position.between_ticks(world.clock.fraction) + glm.dvec3(0, 0.5, 0)
        if not frame.shows(position.value):
            continue
        size, flash = 0.995, 0.0
        if fuse := esper.try_component(entity, Fuse):
            size += 0.2 * min(max(1 - fuse.seconds / BLINK, 0), 1) ** 2
            flash = 0.65 * (fuse.seconds % BLINK < BLINK / 2)
        matrix = glm.scale(glm.translate(glm.vec3(middle - frame.eye)), glm.vec3(size))
        with suppress(ContentError):  # Its mod is away.
            pieces.block(world.content.block(loose.block), matrix, light_at(world, middle), flash)
