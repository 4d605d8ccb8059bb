"""Picking: finding the block or entity that a player points at, by casting a ray from their eyes."""

from collections.abc import Sequence

import esper
from pyglm import glm

from components import Appearance, Body, Chatted, Dead, Hand, Hit, Intent, Kind, Phrase, Player, Position
from components.content.states import SOURCE, BlockState
from components.ecs import components_by_type
from components.entities.intent import MarkCorner
from components.players.player import Selection
from components.voxels.grid import Box, Cell, Point, moved
from systems.actions.players import is_creative
from systems.core.world import World
from systems.shared.physics.aabb import WHOLE_CELL, body_box
from systems.shared.physics.raycast import (
    ENTITY_REACH_BLOCKS,
    block_along,
    entity_along,
    eye_of,
    in_sight,
    with_mount,
)

SELECTION_RANGE_BLOCKS = 160.0
"""How far away a block can be pointed at for a selection or a command."""
CREATIVE_POINTER_REACH_BLOCKS = 64.0
"""How far a creative player reaches with the mouse pointer, in the isometric view."""
POINTABLE = (Kind, Player)
"""A body with either of these can be pointed at."""


def raycast(
    world: World, origin: Point, direction: Point, reach: float, *, fluids: bool = False
) -> Hit | None:
    """The first block within `reach` along a ray. It passes through fluids, unless they are asked for.

    It ends at unloaded terrain.
    """
    ray = glm.dvec3(*direction)
    if not (length := glm.length(ray)):
        return None
    if fluids:
        return block_along(world.blocks, glm.dvec3(*origin), ray / length, reach, _outline_with_fluids)
    return block_along(world.blocks, glm.dvec3(*origin), ray / length, reach)


def _outline_with_fluids(state: BlockState) -> tuple[Box, ...]:
    return WHOLE_CELL if state.depth else state.outline


def aim(world: World, player: int, hand: Hand, intent: Intent) -> None:
    """Set `hand.target` and `hand.entity` to the block or entity that a player points at within reach.

    An entity in front of a block hides the block. Digging progress is lost when the target changes or
    attack is released.
    """
    eye, looking = eye_of(player), intent.looking
    hand.entity = _entity_pointed_at(world, player, intent, eye, looking, POINTABLE)
    target = _block_pointed_at(world, player, intent, eye, looking) if hand.entity is None else None
    if not (intent.attack and target and hand.target and target.cell == hand.target.cell):
        hand.progress = 0.0
    hand.target = target


def entity_pointed_at(
    world: World, player: int, intent: Intent, kinds: Sequence[type[object]] = POINTABLE
) -> int | None:
    """The body with one of `kinds` that a player points at within reach."""
    return _entity_pointed_at(world, player, intent, eye_of(player), intent.looking, kinds)


def _entity_pointed_at(
    world: World,
    player: int,
    intent: Intent,
    eye: glm.dvec3,
    looking: glm.dvec3,
    kinds: Sequence[type[object]],
) -> int | None:
    ignored = with_mount(world, player)
    if intent.sighting and intent.sighting.entity is not None:
        seen = world.find(intent.sighting.entity)
        return (
            seen if seen is not None and seen not in ignored and _can_touch(world, eye, seen, kinds) else None
        )
    found = entity_along(world.blocks, eye, looking, ENTITY_REACH_BLOCKS, ignored, kinds)
    # A guest can point only at players and creatures. One that they did not see has since walked in the way.
    if intent.sighting and found is not None and esper.has_components(found, Appearance, Intent):
        return None
    return found


def _can_touch(world: World, eye: glm.dvec3, entity: int, kinds: Sequence[type[object]]) -> bool:
    """Whether a living body is within reach, with its near side or its middle in sight."""
    parts = components_by_type(entity)
    if Position not in parts or Body not in parts or Dead in parts or parts.keys().isdisjoint(kinds):
        return False
    box = body_box(parts[Position].value, parts[Body])
    low, high = glm.dvec3(*box[:3]), glm.dvec3(*box[3:])
    nearest = glm.clamp(eye, low, high)
    is_visible = any(in_sight(world.blocks, eye, point) for point in (nearest, (low + high) / 2))
    return glm.distance(eye, nearest) <= ENTITY_REACH_BLOCKS and is_visible


def _block_pointed_at(
    world: World, player: int, intent: Intent, eye: glm.dvec3, looking: glm.dvec3
) -> Hit | None:
    sighting = intent.sighting
    if sighting and not (sighting.target and world.blocks[sighting.target.cell] == sighting.block):
        return None
    if intent.aim:
        # The mouse pointer has already chosen a block, so only check that it exists and is within reach.
        reach = max(world.rules.reach, CREATIVE_POINTER_REACH_BLOCKS if is_creative(player) else 0)
        there = world.blocks.at(*intent.aim.cell)
        return (
            intent.aim if there and there.outline and glm.distance(eye, intent.aim.point) <= reach else None
        )
    if sighting and (seen := sighting.target):
        # The guest may have been pushed since, so the ray goes towards the point and not along their look.
        hit = raycast(world, eye, seen.point - eye if seen.point != eye else looking, world.rules.reach)
        return seen if hit and hit.cell == seen.cell else None
    return block_along(world.blocks, eye, looking, world.rules.reach)


def source_pointed_at(world: World, player: int, intent: Intent) -> Hit | None:
    """The source of a fluid that a player points at within reach. Other rays pass through fluids."""
    hit = block_along(world.blocks, eye_of(player), intent.looking, world.rules.reach, _outline_with_sources)
    return hit if hit and (state := world.blocks.at(*hit.cell)) and state.depth else None


def _outline_with_sources(state: BlockState) -> tuple[Box, ...]:
    """A block's usual outline, or the whole cell of a fluid's source."""
    is_source = state.depth and state.properties.get("level", SOURCE) == SOURCE
    return WHOLE_CELL if is_source else state.outline


def pointed_at(world: World, player: int) -> Hit | None:
    """The block that a player points at, even far beyond their reach."""
    intent = esper.component_for_entity(player, Intent)
    return intent.aim or block_along(world.blocks, eye_of(player), intent.looking, SELECTION_RANGE_BLOCKS)


def cell_pointed_at(world: World, player: int) -> Cell | None:
    """The cell where a block that a player placed would go, even far beyond their reach."""
    if (hit := pointed_at(world, player)) is None:
        return None
    against = world.blocks.at(*hit.cell)
    return hit.cell if against and against.definition.replaceable else moved(hit.cell, hit.normal)


def mark_corner(world: World, player: int, mark: MarkCorner) -> None:
    """Make the block that a player points at a corner of their `Selection`, and tell them so.

    With no selection yet, that one block is selected. Pointing at nothing clears the selection.
    """
    if (hit := pointed_at(world, player)) is None or world.blocks[hit.cell] in ("air", None):
        esper.try_remove_component(player, Selection)
        world.events.emit(
            Chatted(Phrase("Nothing is selected. Point at a block to make it a corner."), to=player)
        )
        return
    old = esper.try_component(player, Selection) or Selection(hit.cell, hit.cell)
    new = Selection(old.first, hit.cell) if mark.second else Selection(hit.cell, old.second)
    esper.add_component(player, new)
    number = 2 if mark.second else 1
    x, y, z = hit.cell
    width, height, depth = (abs(a - b) + 1 for a, b in zip(new.first, new.second, strict=True))
    text = Phrase(
        "Corner {number} is at {x} {y} {z}. The selection is {width} x {height} x {depth}.",
        number=number,
        x=x,
        y=y,
        z=z,
        width=width,
        height=height,
        depth=depth,
    )
    world.events.emit(Chatted(text, to=player))
