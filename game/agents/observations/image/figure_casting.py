"""The kernel that casts rays at figures: creatures, players, items and all else that is not in the grid.

A figure is a few parts, and a part is some faces in a unit cube, with a matrix that places the cube.
Figures are few and small, so rays do not search for them. Each part instead finds the pixels that it may
cover, and takes those rays into its own cube.
"""

from math import ceil, floor, inf

import numpy as np
from numpy.typing import NDArray

from components.chunk import OPEN_SKY
from components.voxels.grid import DOWN, NORTH, WEST
from game.agents.observations.image.batch import GLOWING, Scene
from game.agents.observations.image.empty_boxes import place_at
from game.agents.observations.image.face_table import SKIN
from game.agents.observations.image.intersection import (
    ALPHA_SHIFT,
    Ray,
    nearest_hit,
    point_at,
    texel_at,
)
from game.agents.observations.image.vectors import (
    Vector,
    along,
    combined,
    cross,
    dot,
    dots,
    least,
    most,
    plus,
    scaled,
    vector,
)
from game.agents.observations.image.view import View
from systems.core.kernel import inlined, optional_kernel

# Matrices are as PyGLM packs them, one column after another.
FIGURE = np.dtype(
    [
        ("matrix", np.float32, (4, 4)),  # From the figure's own coordinates to those round the eye.
        ("light_height", np.float32),  # How far above its origin its light is read.
        ("parts", np.int32),  # How many it has. They follow those of the figure before it.
    ]
)
PART = np.dtype([("matrix", np.float32, (4, 4)), ("first_face", np.int64), ("end_face", np.int64)])
NEAREST = 0.05
"""Blocks in front of the eye. A part that is wholly nearer than this is not drawn."""
GLOWING_ALPHA = 250
"""A skin glows where its alpha is less than this."""
Axes = tuple[Vector, Vector, Vector]


@optional_kernel
def cast_at_figures(
    scene: Scene,
    view: View,
    figures: NDArray[np.void],
    parts: NDArray[np.void],
    rays: NDArray[np.float32],
    depth: NDArray[np.float32],
) -> None:
    """Wherever a figure is nearer than `depth`, [row, column], write that and `scene.figure_pixels`."""
    first = 0
    for figure in figures:
        axes, origin = _unpacked(figure["matrix"])
        lit_at = along(origin, (0.0, 1.0, 0.0), figure["light_height"])
        is_in_grid = dot(lit_at, lit_at) < view.distance**2
        light = scene.light[place_at(plus(view.eye, lit_at))] if is_in_grid else OPEN_SKY
        for part in parts[first : first + figure["parts"]]:
            (x, y, z), offset = _unpacked(part["matrix"])
            edges = combined(axes, x), combined(axes, y), combined(axes, z)
            _cast_at_part(scene, view, part, edges, plus(origin, combined(axes, offset)), light, rays, depth)
        first += figure["parts"]


@inlined
def _unpacked(matrix: NDArray[np.float32]) -> tuple[Axes, Vector]:
    """Where a matrix takes the three axes, and the origin."""
    return (_column(matrix, 0), _column(matrix, 1), _column(matrix, 2)), _column(matrix, 3)


@inlined
def _column(matrix: NDArray[np.float32], index: int) -> Vector:
    return np.float64(matrix[index, 0]), np.float64(matrix[index, 1]), np.float64(matrix[index, 2])


@inlined
def _cast_at_part(
    scene: Scene,
    view: View,
    part: np.void,
    edges: Axes,
    corner: Vector,
    light: int,
    rays: NDArray[np.float32],
    depth: NDArray[np.float32],
) -> None:
    """The part's unit cube has three `edges` from a `corner`, which is measured from the eye."""
    height, width = depth.shape
    rows, columns = _pixels_covered(view, edges, corner, height, width)
    into_cube = _inverse(edges)
    eye = scaled(dots(into_cube, corner), -1.0)
    right, up, forward = view.axes
    axes_in_cube = dots(into_cube, right), dots(into_cube, up), dots(into_cube, forward)
    for row in range(*rows):
        for column in range(*columns):
            pixel = row * width + column
            # This direction is no longer of length 1, so distances along it are still in blocks.
            ray = Ray(eye, 0.0, combined(axes_in_cube, (rays[0, pixel], rays[1, pixel], rays[2, pixel])))
            if not _meets_unit_cube(ray):
                continue
            number, distance = nearest_hit(
                scene.faces, scene.texels, part["first_face"], part["end_face"], ray, True
            )
            if distance < depth[row, column]:
                depth[row, column] = distance
                face, seen = scene.faces[number], scene.figure_pixels[pixel]
                seen["texel"], seen["light"] = texel_at(face, scene.texels, point_at(ray, distance), 0), light
                glows = face["glows"] or (
                    face["draw"] == SKIN and seen["texel"] >> ALPHA_SHIFT < GLOWING_ALPHA
                )
                seen["lit_as"] = (
                    GLOWING if glows else _nearest_direction(combined(into_cube, vector(face["plane"])))
                )


@inlined
def _meets_unit_cube(ray: Ray) -> bool:
    """The slab test: whether a ray is between the cube's sides along all three axes at once."""
    enters, leaves = 0.0, inf
    for axis in range(3):
        low, high = -ray.point[axis] / ray.direction[axis], (1 - ray.point[axis]) / ray.direction[axis]
        enters, leaves = most(least(low, high), enters), least(most(low, high), leaves)
    return enters <= leaves


@inlined
def _inverse(columns: Axes) -> Axes:
    """The rows of the inverse of a matrix, by Cramer's rule."""
    x, y, z = columns
    factor = 1 / dot(x, cross(y, z))
    return scaled(cross(y, z), factor), scaled(cross(z, x), factor), scaled(cross(x, y), factor)


@inlined
def _pixels_covered(
    view: View, edges: Axes, corner: Vector, height: int, width: int
) -> tuple[tuple[int, int], tuple[int, int]]:
    """The ranges of rows and of columns in which a box may show, from its bounds along the camera's axes."""
    right, up, ahead = dots(view.axes, plus(corner, combined(edges, (0.5, 0.5, 0.5))))
    half_depth = _half_extent(edges, view.axes[2])
    near, far = most(ahead - half_depth, NEAREST) * view.pixel_size, (ahead + half_depth) * view.pixel_size
    if not far >= near:
        return (0, 0), (0, 0)
    rows = _span(-up, _half_extent(edges, view.axes[1]), near, far, height)
    return rows, _span(right, _half_extent(edges, view.axes[0]), near, far, width)


@inlined
def _half_extent(edges: Axes, axis: Vector) -> float:
    x, y, z = dots(edges, axis)
    return (abs(x) + abs(y) + abs(z)) / 2


@inlined
def _span(middle: float, half: float, near: float, far: float, pixels: int) -> tuple[int, int]:
    """`near` and `far` are how many blocks wide a pixel is at the front of the box and at its back."""
    low = min((middle - half) / near, (middle - half) / far)
    high = max((middle + half) / near, (middle + half) / far)
    return max(ceil(low + pixels / 2 - 0.5), 0), min(floor(high + pixels / 2 - 0.5) + 1, pixels)


@inlined
def _nearest_direction(normal: Vector) -> int:
    x, y, z = normal
    if abs(y) >= max(abs(x), abs(z)):
        return DOWN + (y > 0)
    return WEST + (x > 0) if abs(x) > abs(z) else NORTH + (z > 0)
