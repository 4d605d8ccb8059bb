"""The kernel that draws figures: creatures, players, dropped items and whatever else is not in the grid.

A figure is a few parts, and a part is some faces in a unit cube, with a matrix that places the cube.
Figures are few and small, so rays do not search for them. Each part instead finds the pixels that it may
cover, and takes those rays into its own cube.
"""

from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import DOWN, NORTH, WEST
from game.agents.observations.image.ambience import Ambience
from game.agents.observations.image.face_table import SKIN
from game.agents.observations.image.intersection import ALPHA, Hit, Ray, color_of, nearest_hit
from game.agents.observations.image.shading import Levels, fogged, levels_of, light_on, write_pixel
from game.agents.observations.image.terrain import Scene
from game.agents.observations.image.traversal import place_at
from game.agents.observations.image.vectors import (
    Vector,
    along,
    combined,
    cross,
    dot,
    dots,
    most,
    plus,
    scaled,
    times,
    vector,
)
from game.agents.observations.image.view import View
from systems.core.kernel import helper, inlined, optional_kernel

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
def draw_figures(
    scene: Scene,
    view: View,
    ambience: Ambience,
    figures: NDArray[np.void],
    parts: NDArray[np.void],
    rays: NDArray[np.float64],
    image: NDArray[np.uint8],
    depth: NDArray[np.float32],
) -> None:
    """Write `image` and `depth` wherever a figure is nearer than `depth` says."""
    first = 0
    for figure in figures:
        axes, origin = _unpacked(figure["matrix"])
        lit_at = along(plus(view.eye, origin), (0.0, 1.0, 0.0), figure["light_height"])
        levels = levels_of(scene.light[place_at(lit_at)])
        for part in parts[first : first + figure["parts"]]:
            (x, y, z), offset = _unpacked(part["matrix"])
            edges = combined(axes, x), combined(axes, y), combined(axes, z)
            corner = plus(origin, combined(axes, offset))
            _draw_part(scene, view, ambience, part, edges, corner, levels, rays, image, depth)
        first += figure["parts"]


@helper
def _unpacked(matrix: NDArray[np.float32]) -> tuple[Axes, Vector]:
    """Where a matrix takes the three axes, and the origin."""
    return (_column(matrix, 0), _column(matrix, 1), _column(matrix, 2)), _column(matrix, 3)


@helper
def _column(matrix: NDArray[np.float32], index: int) -> Vector:
    return np.float64(matrix[index, 0]), np.float64(matrix[index, 1]), np.float64(matrix[index, 2])


@inlined
def _draw_part(
    scene: Scene,
    view: View,
    ambience: Ambience,
    part: np.void,
    edges: Axes,
    corner: Vector,
    levels: Levels,
    rays: NDArray[np.float64],
    image: NDArray[np.uint8],
    depth: NDArray[np.float32],
) -> None:
    """Draw a part whose unit cube has three `edges` from a `corner`, measured from the eye."""
    rows, columns = _pixels_covered(view, edges, corner, rays.shape[0], rays.shape[1])
    into_cube = _inverse(edges)
    start = scaled(dots(into_cube, corner), -1.0)
    right, up, forward = view.axes
    axes_in_cube = dots(into_cube, right), dots(into_cube, up), dots(into_cube, forward)
    for row in range(*rows):
        for column in range(*columns):
            through_pixel = vector(rays[row, column])
            # This direction is no longer of length 1, so distances along it are still in blocks.
            ray = Ray(start, combined(axes_in_cube, through_pixel), 0.0)
            hit = nearest_hit(scene.faces, scene.texels, part["first_face"], part["end_face"], ray)
            if hit.distance < depth[row, column]:
                color = _lit(scene, ambience, hit, into_cube, levels)
                color = fogged(color, ambience, combined(view.axes, through_pixel), hit.distance, levels[0])
                write_pixel(image, row, column, color)
                depth[row, column] = hit.distance


@helper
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


@helper
def _half_extent(edges: Axes, axis: Vector) -> float:
    x, y, z = dots(edges, axis)
    return (abs(x) + abs(y) + abs(z)) / 2


@helper
def _span(middle: float, half: float, near: float, far: float, pixels: int) -> tuple[int, int]:
    """`near` and `far` are how many blocks wide a pixel is at the front of the box and at its back."""
    low = min((middle - half) / near, (middle - half) / far)
    high = max((middle + half) / near, (middle + half) / far)
    return max(ceil(low + pixels / 2 - 0.5), 0), min(floor(high + pixels / 2 - 0.5) + 1, pixels)


@inlined
def _lit(scene: Scene, ambience: Ambience, hit: Hit, into_cube: Axes, levels: Levels) -> Vector:
    """A hit's colour, lit by an ambient cube: a blend of the three directions that it leans towards."""
    face = scene.faces[hit.face]
    color = color_of(scene.texels, hit.texel)
    if face["glows"] or (face["draw"] == SKIN and scene.texels[hit.texel, ALPHA] < GLOWING_ALPHA):
        return color
    normal = combined(into_cube, vector(face["normal"]))
    light = 0.0, 0.0, 0.0
    for direction, lean in (WEST, normal[0]), (DOWN, normal[1]), (NORTH, normal[2]):
        one_way = light_on(scene.lighting[direction + (lean > 0)], ambience, levels, hit.distance)
        light = along(light, one_way, lean * lean)
    return times(color, scaled(light, 1 / dot(normal, normal)))
