"""Blocks that have left the grid: those that are falling, and those that are about to explode."""

from contextlib import suppress

import esper
from pyglm import glm

from components import Fuse, Position
from components.entities.loose_blocks import LooseBlock
from components.errors import ContentError
from systems.core.world import World
from systems.rendering.batches.item_batch import ItemBatch
from systems.rendering.frame import Frame
from systems.rendering.light.light_sampling import light_at

BLOCK_SIZE = 0.995
"""Just under 1, so that its faces do not z-fight with those of the blocks beside it."""
BLINK_SECONDS = 0.5
"""A block with a fuse is white for half of each blink, and swells during the last one."""
FLASH_WHITENESS = 0.65
MAX_SWELLING = 0.2


def add_loose_blocks(items: ItemBatch, world: World, frame: Frame) -> None:
    for entity, (loose, position) in esper.get_components(LooseBlock, Position):
        if not frame.below_ceiling(position.value):
            continue
        middle = position.between_ticks(world.clock.fraction) + glm.dvec3(0, 0.5, 0)
        size = BLOCK_SIZE
        flash = 0.0
        if fuse := esper.try_component(entity, Fuse):
            through_last_blink = min(max(1 - fuse.seconds / BLINK_SECONDS, 0), 1)
            size += MAX_SWELLING * through_last_blink**2
            if fuse.seconds % BLINK_SECONDS < BLINK_SECONDS / 2:
                flash = FLASH_WHITENESS
        matrix = glm.scale(glm.translate(glm.vec3(middle - frame.eye)), glm.vec3(size))
        with suppress(ContentError):  # The mod that defines the block is not loaded.
            items.add_block(world.content.block(loose.block), matrix, light_at(world, middle), flash)
