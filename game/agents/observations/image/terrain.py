"""The kernel that casts a ray through the blocks for each pixel.

A ray goes on through holes, glass and water. Each surface adds its colour in proportion to how much of it
still shows through those in front, which is known as front-to-back compositing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.chunk import AIR
from components.voxels.grid import DOWN, UP, Cell
from game.agents.observations.grid import WRAP
from game.agents.observations.image.ambience import Ambience
from game.agents.observations.image.face_table import CUBE, NO_FLUID, OPAQUE, SHAPED, UNSEEN
from game.agents.observations.image.intersection import (
    ALPHA,
    Hit,
    Ray,
    color_of,
    hit_at,
    nearest_hit,
    no_hit,
    texel_at,
)
from game.agents.observations.image.shading import (
    Levels,
    background,
    fogged,
    levels_of,
    light_on,
    water_surface,
    write_pixel,
)
from game.agents.observations.image.traversal import (
    NUDGE,
    Y_STEP,
    Walk,
    cell_along,
    entry_into,
    exit_from,
    exit_from_box,
    place_at,
    place_of,
    start_within,
    walk_of,
)
from game.agents.observations.image.vectors import Vector, along, combined, mix, most, scaled, times, vector
from game.agents.observations.image.view import View
from systems.core.kernel import inlined, optional_kernel

NO_MEDIUM = -1
NOWHERE = -1
LIGHT_LIFT = 0.01
"""A face has the light of the cell that is this many blocks in front of it."""
SMOOTH_LIGHT_DISTANCE = 12.0
"""Further away, a block is only a few pixels wide, so its whole face has one light."""
CORNER_SHADE = 0.6
"""Ambient occlusion: how much darker a face would be in the middle of a block that stood next to it."""


class Scene(NamedTuple):
    """The arrays that the kernels read. The first three are by place, as `place_of` gives it."""

    blocks: NDArray[np.uint16]
    light: NDArray[np.uint8]
    boxes: NDArray[np.uint8]
    """The boxes of traversal.py, one octant after another."""
    kinds: NDArray[np.void]
    faces: NDArray[np.void]
    texels: NDArray[np.uint8]
    """These three are the arrays of a `FaceTable`."""
    lighting: NDArray[np.void]
    cracked_place: int
    """The block that is being dug, or `NOWHERE`."""
    crack_face: int


@optional_kernel
def draw_terrain(
    scene: Scene,
    view: View,
    ambience: Ambience,
    rays: NDArray[np.float64],
    image: NDArray[np.uint8],
    depth: NDArray[np.float32],
) -> None:
    """Finish `image`, [row, column, channel], and `depth`, which is `view.distance` but for the figures."""
    for row in range(rays.shape[0]):
        for column in range(rays.shape[1]):
            direction = combined(view.axes, vector(rays[row, column]))
            limit = np.float64(depth[row, column])
            color, showing, depth[row, column] = _cast(scene, view, ambience, direction, limit)
            if showing and limit < view.distance:
                color = along(color, scaled(vector(image[row, column]), 1 / 255), showing)
            elif showing:
                color = along(color, background(ambience, direction), showing)
            write_pixel(image, row, column, color)


@inlined
def _cast(
    scene: Scene, view: View, ambience: Ambience, direction: Vector, limit: float
) -> tuple[Vector, float, float]:
    """The colour that a ray gathers, how much of what is beyond `limit` shows, and where the ray stops."""
    walk = walk_of(view.eye, direction)
    color, showing = (0.0, 0.0, 0.0), 1.0
    fluid = ambience.fluid  # The one that the ray is in.
    medium = NO_MEDIUM if fluid else AIR  # The block that it passes through with nothing to see.
    distance = NUDGE
    while distance < limit:
        cell = cell_along(walk, distance)
        place = place_of(cell) ^ walk.flip
        block = scene.blocks[place]
        if block == medium:
            distance = most(exit_from_box(walk, cell, scene.blocks, scene.boxes), distance) + NUDGE
            continue

        kind = scene.kinds[block]
        ray = Ray(start_within(walk, cell), direction, view.pixel_size)
        hit = _hit_block(scene, kind, walk, cell, ray)
        is_boundary = False
        if kind["fluid"] != fluid:
            boundary = _hit_fluid(scene, kind, walk, cell, ray, fluid)
            is_boundary = boundary.distance < hit.distance
            if is_boundary:
                hit = boundary
            if is_boundary or kind["fluid"] == NO_FLUID:
                fluid = kind["fluid"]

        if hit.opacity > 0 and hit.distance < limit:
            is_cube = kind["form"] == CUBE and not is_boundary
            surface, opacity = _shade(scene, view, ambience, direction, hit, place, is_cube, is_boundary)
            color = along(color, surface, showing * opacity)
            showing *= 1 - opacity
            if opacity >= 1:
                return color, 0.0, hit.distance

        if kind["is_medium"] and kind["fluid"] == fluid:
            medium = block
        else:
            medium = NO_MEDIUM if fluid else AIR
            if not is_boundary:  # Behind a fluid's boundary, the same cell may have more to see.
                distance = most(exit_from(walk, cell), distance) + NUDGE
    return color, showing, limit


@inlined
def _hit_block(scene: Scene, kind: np.void, walk: Walk, cell: Cell, ray: Ray) -> Hit:
    if kind["form"] == UNSEEN:
        return no_hit()
    if kind["form"] == SHAPED:
        return nearest_hit(scene.faces, scene.texels, kind["first_face"], kind["end_face"], ray)
    entry, side = entry_into(walk, cell)
    face = kind["first_face"] + side
    if entry <= 0 and scene.faces[face]["draw"] != OPAQUE:
        return no_hit()  # An eye in leaves or glass sees out, and one in stone does not.
    return hit_at(scene.faces, scene.texels, face, ray, most(entry, 0.0))


@inlined
def _hit_fluid(scene: Scene, kind: np.void, walk: Walk, cell: Cell, ray: Ray, fluid: int) -> Hit:
    """Where a ray that is in `fluid` enters a cell's other fluid, or comes up out of its own."""
    distance, side = entry_into(walk, cell)
    if kind["fluid"] == NO_FLUID:
        if side != DOWN:
            return no_hit()
        side = UP
    else:
        fluid = kind["fluid"]
        above = ((place_of(cell) ^ walk.flip) + Y_STEP) % WRAP**3
        height = 1.0 if scene.kinds[scene.blocks[above]]["fluid"] == fluid else kind["fluid_height"]
        distance = most(distance, 0.0)
        if ray.start[1] + ray.direction[1] * distance > height + NUDGE:
            # A fluid does not fill its top cell, so the ray may yet pass over it.
            distance, side = (height - ray.start[1]) / ray.direction[1], UP
            if not 0 <= distance <= exit_from(walk, cell):
                return no_hit()
    return hit_at(scene.faces, scene.texels, scene.kinds[fluid]["first_face"] + side, ray, distance)


@inlined
def _shade(
    scene: Scene,
    view: View,
    ambience: Ambience,
    direction: Vector,
    hit: Hit,
    place: int,
    is_cube: bool,
    is_fluid: bool,
) -> tuple[Vector, float]:
    """The colour and the opacity of a hit on the block at a place."""
    face = scene.faces[hit.face]
    color, opacity = color_of(scene.texels, hit.texel), hit.opacity
    point = along(along(view.eye, direction, hit.distance), vector(face["normal"]), LIGHT_LIFT)
    if is_cube and hit.distance < SMOOTH_LIGHT_DISTANCE:
        levels, occlusion = _smooth_light(scene.light, face, point, hit)
    else:
        levels, occlusion = levels_of(scene.light[place_at(point)]), 1.0
    if not face["glows"]:
        light = light_on(scene.lighting[face["lit_as"]], ambience, levels, hit.distance)
        color = times(color, scaled(light, occlusion))
    if is_fluid and opacity < 1 and face["lit_as"] == UP:
        color, opacity = water_surface(color, opacity, ambience, direction, levels[0])
    if place == scene.cracked_place and not is_fluid:
        crack = texel_at(scene.faces[scene.crack_face], hit.u, hit.v, 0)
        color = mix(color, color_of(scene.texels, crack), scene.texels[crack, ALPHA] / 255)
    return fogged(color, ambience, direction, hit.distance, levels[0]), opacity


@inlined
def _smooth_light(light: NDArray[np.uint8], face: np.void, point: Vector, hit: Hit) -> tuple[Levels, float]:
    """The light at a point in front of a cube, blended with that of the two nearest cells beside it.

    Also how little those shade it. A solid block has no light, so no more is needed to tell one.
    """
    own = light[place_at(point)]
    own_sky, own_block = levels_of(own)
    sky, block, occlusion = own_sky, own_block, 1.0
    for axis, offset in (vector(face["u_axis"]), hit.u - 0.5), (vector(face["v_axis"]), hit.v - 0.5):
        beside = light[place_at(along(point, axis, np.copysign(0.5, offset)))]
        if beside == own:
            continue
        if beside == 0:
            occlusion -= CORNER_SHADE * abs(offset)
        else:
            beside_sky, beside_block = levels_of(beside)
            sky += (beside_sky - own_sky) * abs(offset)
            block += (beside_block - own_block) * abs(offset)
    return (most(sky, 0.0), block), occlusion
