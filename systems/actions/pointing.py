"""What a player is pointing at: within reach, or from afar."""

import esper
from pyglm import glm

from components import Chatted, Hand, Hit, Intent
from components.entities.intent import MarkCorner
from components.players.player import Selection
from components.voxels.grid import Point
from systems.actions.players import is_creative
from systems.core.world import World
from systems.shared.physics.raycast import ENTITY_REACH, block_along, entity_along, eye_of, with_mount

RANGE = 160.0
CREATIVE_POINTER = 64.0
"""How far a creative player reaches with a pointer."""


def raycast(world: World, origin: Point, direction: Point, reach: float) -> Hit | None:
    """The first block within `reach` along a ray. It passes through fluids, and ends at unloaded terrain."""
    way = glm.dvec3(*direction)
    length = glm.length(way)
    return block_along(world.blocks, glm.dvec3(*origin), way / length, reach) if length else None


def aim(world: World, player: int, hand: Hand, intent: Intent) -> None:
    """Set the block or the body that a hand is on. Digging starts again when it moves."""
    eye, looking = eye_of(player), intent.looking
    if intent.aim:
        reach = max(world.rules.reach, CREATIVE_POINTER * is_creative(player))
        there = world.blocks.at(*intent.aim.cell)
        reached = there and there.outline and glm.distance(eye, intent.aim.point) <= reach
        target = intent.aim if reached else None
    else:
        target = block_along(world.blocks, eye, looking, world.rules.reach)
    hand.entity = entity_along(world.blocks, eye, looking, ENTITY_REACH, with_mount(world, player))
    if hand.entity is not None:
        target = None
    if not (intent.attack and target and hand.target and target.cell == hand.target.cell):
        hand.progress = 0.0
    hand.target = target


def pointed_at(world: World, player: int) -> Hit | None:
    intent = esper.component_for_entity(player, Intent)
    return intent.aim or block_along(world.blocks, eye_of(player), intent.looking, RANGE)


def mark_corner(world: World, player: int, mark: MarkCorner) -> None:
    """The first corner alone selects one block. Pointing at nothing clears the selection."""
    if (hit := pointed_at(world, player)) is None or world.blocks[hit.cell] in ("air", None):
        esper.try_remove_component(player, Selection)
        world.events.emit(Chatted("Nothing is selected. Point at a block to make it a corner.", to=player))
        return
    old = esper.try_component(player, Selection) or Selection(hit.cell, hit.cell)
    new = Selection(old.first, hit.cell) if mark.second else Selection(hit.cell, old.second)
    esper.add_component(player, new)
    size = (abs(a - b) + 1 for a, b in zip(new.first, new.second, strict=True))
    text = "Corner {} is at {} {} {}. The selection is {} x {} x {}.".format(
        1 + mark.second, *hit.cell, *size
    )
    world.events.emit(Chatted(text, to=player))
