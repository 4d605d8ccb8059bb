"""Which of some colours looks most like another."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components import Content
from components.content.states import BlockState
from components.voxels.grid import NORTH
from systems.rendering.pictures import tile
from systems.shared.chunks.faces import texture_of

GAMMA = 2.2
# Oklab's two matrices. Distances in it are close to the differences that people see.
_TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
_TO_LAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])
WEIGHTS = np.array([1, 2, 2])
"""With few colours to choose from, it matters more that blue stays blue than that it stays as dark."""


def color_of(content: Content, state: BlockState) -> NDArray[np.float64]:
    """The average of what shows of a block's side, as red, green and blue from 0 to 255."""
    pixels = np.asarray(tile(content, texture_of(state, NORTH))).reshape(-1, 4)
    return np.asarray(np.average(pixels[:, :3], axis=0, weights=pixels[:, 3] + 1e-6))


def nearest_color(color: ArrayLike, choices: ArrayLike) -> int:
    """An index into `choices`, which is [choice, 3]."""
    return int(np.linalg.norm((_oklab(choices) - _oklab(color)) * WEIGHTS, axis=1).argmin())


def _oklab(rgb: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.cbrt((np.asarray(rgb) / 255) ** GAMMA @ _TO_CONES.T) @ _TO_LAB.T)
