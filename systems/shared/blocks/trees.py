"""Procedural trees: from a few numbers and a seed to the cells of a trunk, branches and leaves.

Terrain generation and saplings both use this. They ask for only a few seeds for each kind of tree, so the
results are cached and copied into the world many times.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil, cos, hypot, sin, tau
from random import Random
from typing import NamedTuple

from components.voxels.grid import Cell

BRANCH_LENGTH = 3
"""In blocks."""
BRANCH_CROWN_SCALE = 0.72
"""The radius of the leaves on a branch, as a fraction of the main crown's."""


class TreeShape(NamedTuple):
    """The fields of a `Tree` that decide its shape."""

    height: tuple[int, int]
    crown: str
    radius: float
    branches: int


@lru_cache(maxsize=1024)
def grow(tree: TreeShape, seed: str) -> tuple[list[Cell], list[Cell]]:
    """The cells of a tree's wood and of its leaves. The lowest cell of the trunk is (0, 0, 0)."""
    random = Random(seed)
    low, high = tree.height
    height = low + int(random.random() * (high - low + 1))
    wood = {(0, y, 0) for y in range(height)}
    leaves = set(_crown(tree, (0, height - 1, 0), tree.radius, random))
    angle = random.random() * tau
    for _ in range(tree.branches):
        angle += tau / tree.branches
        fork = height - 5 + int(random.random() * 2)  # The height at which the branch leaves the trunk.
        branch = [
            (round(cos(angle) * along), fork + along - 1, round(sin(angle) * along))
            for along in range(1, BRANCH_LENGTH + 1)
        ]
        wood.update(branch)
        leaves.update(_crown(tree, branch[-1], tree.radius * BRANCH_CROWN_SCALE, random))
    return sorted(wood), sorted(leaves - wood)


def _crown(tree: TreeShape, tip: Cell, radius: float, random: Random) -> Iterator[Cell]:
    """The leaf cells around the tip of a trunk or a branch: a stack of discs with ragged edges."""
    across = range(-ceil(radius), ceil(radius) + 1)
    places = [(tip[0] + x, tip[2] + z, hypot(x, z)) for x, z in product(across, across)]
    for rise, width in _layer_radii(tree, tip[1], radius).items():
        raggedness = min(width - 1, 0.55)
        for x, z, distance in places:
            # Leaves near the rim are left out by chance, so that no two crowns are alike.
            if distance <= width - random.random() * raggedness:
                yield x, tip[1] + rise, z


def _layer_radii(tree: TreeShape, tip: int, radius: float) -> dict[int, float]:
    """The crown's radius at each height above the trunk's tip."""
    if tree.crown == "flat":
        return {0: radius + 0.3, 1: radius - 1}
    if tree.crown == "cone":
        # A point on top, then layers that widen downwards. Every second one is narrow, as on a fir.
        layers = {2: 0.0, 1: 1.0}
        depth = max(tip - 2, 1)
        for down in range(depth + 1):
            scale = 0.35 if down % 2 else 1
            layers[-down] = 1.0 + (radius - 0.4) * (down + 1) / (depth + 1) * scale
        return layers
    if tree.crown == "none":
        return {}
    # A round or a tall crown is an ellipsoid.
    half_height = radius * (1.6 if tree.crown == "tall" else 0.85)
    rises = range(-int(half_height), int(half_height) + 1)
    return {rise: (radius + 0.4) * (1 - (rise / (half_height + 0.25)) ** 2) ** 0.5 for rise in rises}
