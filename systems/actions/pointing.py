"""Picking: finding the block or entity that a player points at, by casting a ray from their eyes."""

import esper
from pyglm import glm

from components import Chatted, Hand, Hit, Intent
from components.entities.intent import MarkCorner
from components.players.player import Selection
from components.voxels.grid import Point
from systems.actions.players import is_creative
from systems.core.world import World
from systems.shared.physics.raycast import ENTITY_REACH_BLOCKS, block_along, entity_along, eye_of, with_mount

SELECTION_RANGE_BLOCKS = 160.0
"""How far away a block can be pointed at for a selection or a command."""
CREATIVE_POINTER_REACH_BLOCKS = 64.0
"""How far a creative player reaches with the mouse pointer, in the isometric view."""


def raycast(world: World, origin: Point, direction: Point, reach: float) -> Hit | None:
    """The first block within `reach` along a ray. It passes through fluids, and ends at unloaded terrain."""
    ray = glm.dvec3(*direction)
    length = glm.length(ray)
    return block_along(world.blocks, glm.dvec3(*origin), ray / length, reach) if length else None


def aim(world: World, player: int, hand: Hand, intent: Intent) -> None:
    """Set `hand.target` and `hand.entity` to the block or entity that a player points at within reach.

    An entity in front of a block hides the block. Digging progress is lost when the target changes or
    attack is released.
    """
    eye = eye_of(player)
    looking = intent.looking
    if intent.aim:
        # The mouse pointer has already chosen a block, so only check that it exists and is within reach.
        reach = max(world.rules.reach, CREATIVE_POINTER_REACH_BLOCKS if is_creative(player) else 0)
        there = world.blocks.at(*intent.aim.cell)
        reached = there and there.outline and glm.distance(eye, intent.aim.point) <= reach
        target = intent.aim if reached else None
    else:
        target = block_along(world.blocks, eye, looking, world.rules.reach)
    hand.entity = entity_along(world.blocks, eye, looking, ENTITY_REACH_BLOCKS, with_mount(world, player))
    if hand.entity is not None:
        target = None
    if not (intent.attack and target and hand.target and target.cell == hand.target.cell):
        hand.progress = 0.0
    hand.target = target


def pointed_at(world: World, player: int) -> Hit | None:
    """The block that a player points at, even far beyond their reach."""
    intent = esper.component_for_entity(player, Intent)
    return intent.aim or block_along(world.blocks, eye_of(player), intent.looking, SELECTION_RANGE_BLOCKS)


def mark_corner(world: World, player: int, mark: MarkCorner) -> None:
    """Make the block that a player points at a corner of their `Selection`, and tell them so.

    With no selection yet, that one block is selected. Pointing at nothing clears the selection.
    """
    if (hit := pointed_at(world, player)) is None or world.blocks[hit.cell] in ("air", None):
        esper.try_remove_component(player, Selection)
        world.events.emit(Chatted("Nothing is selected. Point at a block to make it a corner.", to=player))
        return
    old = esper.try_component(player, Selection) or Selection(hit.cell, hit.cell)
    new = Selection(old.first, hit.cell) if mark.second else Selection(hit.cell, old.second)
    esper.add_component(player, new)
    number = 2 if mark.second else 1
    x, y, z = hit.cell
    width, height, depth = (abs(a - b) + 1 for a, b in zip(new.first, new.second, strict=True))
    text = f"Corner {number} is at {x} {y} {z}. The selection is {width} x {height} x {depth}."
    world.events.emit(Chatted(text, to=player))
