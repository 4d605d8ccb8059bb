"""What the isometric view shows where it cuts through solid ground, and which block a ray there points at.

Nothing is drawn above a ceiling, just over the player's head. A wall that faces the camera stands up to that
ceiling. All other solid ground is cut lower, at the player's floor, or the near side of a tunnel would hide
all of the tunnel. shaders/cutaway.frag draws it so.
"""

from dataclasses import replace
from math import copysign
from operator import itemgetter

from pyglm import glm

from components import Blocks, Hit
from components.content.states import BlockState, LightFilter
from components.voxels.grid import STEPS, UP, Box, Cell, cell_at, middle_of, moved
from systems.shared.physics.raycast import block_along

HEADROOM_BLOCKS = 2
"""From the player's floor to the ceiling."""
WHOLE_CELL: tuple[Box, ...] = ((0, 0, 0, 1, 1, 1),)
NUDGE = 1e-3
SIDES = [step for step in STEPS if step[1] == 0]


def block_in_cutaway(
    blocks: Blocks, start: glm.dvec3, ahead: glm.dvec3, reach: float, player: glm.dvec3
) -> Hit | None:
    """The block that is seen along a ray, which starts just under the ceiling and goes down at a slant.

    A buried block stands for the first one in the way from `player` to it, so digging tunnels towards it.
    """
    origin = past_cut_rock(blocks, start, ahead)
    cell = cell_at(origin)
    if _is_open(blocks, cell) or _faces_camera(blocks, cell, ahead):
        hit = block_along(blocks, origin, ahead, reach)
        # If the ray began inside a block, what is seen is the cut across its top.
        return replace(hit, normal=STEPS[UP]) if hit and glm.distance(hit.point, start) < 1e-6 else hit

    # The cut at the floor stands for two blocks. The upper comes first, so that digging makes a tunnel.
    at_feet = cell_at(start + ahead * _to_floor(ahead))
    at_head = moved(at_feet, STEPS[UP])
    cell = at_feet if _is_open(blocks, at_head) else at_head
    for side in SIDES:
        if _is_open(blocks, moved(cell, side)):
            return Hit(cell, side, middle_of(cell) + glm.dvec3(*side) / 2)
    in_the_way = []
    for goal in (middle_of(at_head), middle_of(at_feet)):
        origin = glm.dvec3(player.x, goal.y, player.z)
        distance = glm.distance(origin, goal)
        if distance and (hit := block_along(blocks, origin, (goal - origin) / distance, distance)):
            in_the_way.append((glm.distance(origin, hit.point), hit))
    return min(in_the_way, key=itemgetter(0))[1] if in_the_way else None


def past_cut_rock(blocks: Blocks, start: glm.dvec3, ahead: glm.dvec3) -> glm.dvec3:
    """Where such a ray comes out of the rock that is not drawn. If it meets none, or stays in it, `start`."""
    if _faces_camera(blocks, cell_at(start), ahead) or _is_open(blocks, cell_at(start)):
        return start
    opening = block_along(blocks, start, ahead, _to_floor(ahead), _open_space, can_hit_air=True)
    return opening.point + ahead * NUDGE if opening else start


def _to_floor(ahead: glm.dvec3) -> float:
    return (HEADROOM_BLOCKS - 2 * NUDGE) / -ahead.y


def _is_open(blocks: Blocks, cell: Cell) -> bool:
    state = blocks.at(*cell)
    return state is None or state.filter is not LightFilter.OPAQUE


def _faces_camera(blocks: Blocks, cell: Cell, ahead: glm.dvec3) -> bool:
    east, south = -int(copysign(1, ahead.x)), -int(copysign(1, ahead.z))
    return any(
        _is_open(blocks, moved(cell, step)) for step in ((east, 0, 0), (0, 0, south), (east, 0, south))
    )


def _open_space(state: BlockState) -> tuple[Box, ...]:
    return () if state.filter is LightFilter.OPAQUE else WHOLE_CELL
