"""The first stage of a batch: following each ray until it meets a surface.

All the rays leap, and then each looks at the block where it has landed. Those that have met nothing are
packed together and leap again. This is known as wavefront tracing.
"""

from math import inf

import numpy as np

from components.chunk import AIR
from components.voxels.grid import DOWN, UP
from game.agents.observations.image.batch import NOWHERE, Scene
from game.agents.observations.image.empty_boxes import NO_BOX, ONE_CELL, PLACES, Y_STEP, leap, measure_section
from game.agents.observations.image.face_table import LEAFY_CUBE, NO_FLUID, SHAPED, SOLID_CUBE, UNSEEN
from game.agents.observations.image.intersection import Ray, is_hole, nearest_hit, point_at
from game.agents.observations.image.vectors import Vector, most
from game.agents.observations.image.view import View
from systems.core.kernel import helper, inlined

NO_MEDIUM = -1
STOPPED = -1
"""In place of the next box of a ray."""
SLACK = 1e-4
"""Blocks. It allows for rounding."""


@helper
def trace(scene: Scene, view: View, wave: np.void, count: int, pixels: np.void) -> None:
    """Follow the first `count` rays of a `WAVE`, and note in `pixels` where each stops."""
    while count > 0:
        leap(wave, count, view.eye)
        going_on = 0
        for ray in range(count):
            pixel, distance, box_index = wave["pixel"][ray], wave["distance"][ray], wave["box_index"][ray]
            if distance >= pixels["limit"][pixel]:
                continue
            block = scene.blocks[box_index & PLACES - 1]
            if block == pixels["medium"][pixel]:
                if scene.boxes[box_index] == NO_BOX:
                    measure_section(scene.blocks, scene.boxes, box_index)
                box = scene.boxes[box_index]
            else:
                box = _meet(scene, view, wave, ray, pixels, block)
                if box == STOPPED:
                    continue
            to = np.uint8(going_on)
            wave["x"][to], wave["y"][to], wave["z"][to] = direction_of(wave, ray)
            wave["pixel"][to], wave["travelled"][to] = pixel, distance
            wave["cell"][to], wave["box"][to] = wave["cell"][ray], box
            going_on += 1
        count = going_on


@inlined
def direction_of(rays: np.void, index: int) -> Vector:
    return rays["x"][index], rays["y"][index], rays["z"][index]


@inlined
def point_in_cell(rays: np.void, index: int) -> Vector:
    return rays["cell_x"][index], rays["cell_y"][index], rays["cell_z"][index]


@inlined
def _stop(pixels: np.void, pixel: int, face: int, distance: float, place: int, point: Vector) -> int:
    pixels["face"][pixel], pixels["distance"][pixel], pixels["place"][pixel] = face, distance, place
    pixels["cell_x"][pixel], pixels["cell_y"][pixel], pixels["cell_z"][pixel] = point
    return STOPPED


@inlined
def _meet(scene: Scene, view: View, wave: np.void, index: int, pixels: np.void, block: int) -> int:
    """Stop a ray at whatever it meets in a block's cell, or else give its next box."""
    kind = scene.kinds[block]
    pixel, place, side = wave["pixel"][index], wave["box_index"][index] & PLACES - 1, wave["side"][index]
    distance = wave["distance"][index]
    sparse_leaves = distance < view.leaf_distance
    if kind["form"] == SOLID_CUBE or (kind["form"] == LEAFY_CUBE and not sparse_leaves):
        return _stop(pixels, pixel, kind["first_face"] + side, distance, place, point_in_cell(wave, index))

    ray = Ray(point_in_cell(wave, index), distance, direction_of(wave, index))
    face, hit_distance = _hit_block(scene, kind, ray, side, sparse_leaves)
    fluid, box = pixels["fluid"][pixel], ONE_CELL
    if kind["fluid"] != fluid:
        boundary, boundary_distance = _hit_fluid(scene, kind, ray, side, place, fluid)
        if boundary_distance < hit_distance:
            face, hit_distance = boundary, boundary_distance
            box = NO_BOX  # Behind a fluid's boundary, the same cell may have more to see.
        if box == NO_BOX or kind["fluid"] == NO_FLUID:
            fluid = pixels["fluid"][pixel] = kind["fluid"]
    if kind["is_medium"] and kind["fluid"] == fluid:
        pixels["medium"][pixel], box = block, NO_BOX
    else:
        pixels["medium"][pixel] = NO_MEDIUM if fluid else AIR

    if hit_distance >= pixels["limit"][pixel]:
        return box
    pixels["resume_distance"][pixel], pixels["resume_box"][pixel] = distance, box
    pixels["resume_cell"][pixel] = wave["cell"][index]
    return _stop(pixels, pixel, face, hit_distance, place, point_at(ray, hit_distance))


@inlined
def _hit_block(scene: Scene, kind: np.void, ray: Ray, side: int, sparse_leaves: bool) -> tuple[int, float]:
    """The face that a ray meets, having come into a block's cell by some side, and its distance."""
    if kind["form"] == SHAPED:
        return nearest_hit(
            scene.faces, scene.texels, kind["first_face"], kind["end_face"], ray, sparse_leaves
        )
    if kind["form"] == UNSEEN or ray.distance == 0:  # An eye that is in leaves or in glass sees out.
        return NOWHERE, inf
    number = kind["first_face"] + side
    if is_hole(scene.faces[number], scene.texels, ray.point, sparse_leaves):
        return NOWHERE, inf
    return number, ray.distance


@inlined
def _hit_fluid(scene: Scene, kind: np.void, ray: Ray, side: int, place: int, fluid: int) -> tuple[int, float]:
    """Where a ray that is in `fluid` enters a cell's other fluid, or comes up out of its own."""
    if kind["fluid"] == NO_FLUID:
        return scene.kinds[fluid]["first_face"] + UP, ray.distance if side == DOWN else inf
    first_face = scene.kinds[kind["fluid"]]["first_face"]
    is_covered = scene.kinds[scene.blocks[(place + Y_STEP) % PLACES]]["fluid"] == kind["fluid"]
    if is_covered or ray.point[1] <= kind["fluid_height"]:
        return first_face + side, ray.distance
    # A fluid does not fill its top cell, so the ray may yet pass over it.
    if ray.direction[1] >= 0:
        return NOWHERE, inf
    distance = ray.distance + (kind["fluid_height"] - ray.point[1]) / ray.direction[1]
    x, _, z = point_at(ray, distance)
    return first_face + UP, distance if most(abs(x - 0.5), abs(z - 0.5)) <= 0.5 + SLACK else inf
