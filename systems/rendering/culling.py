"""Choosing the quads worth drawing, with no Python for each column.

A breadth-first walk starts in the camera's section and steps only away from it. It enters a section
that is inside the frustum and the fog, and leaves through the sides that can be seen from those it
came in by, so caves behind rock are never reached. In each section reached, the groups of faces
that point away from the camera are left out. The walk's order is also nearest first.

The isometric view has no one place that it looks from, so its walk visits every section in the frustum.
"""

from math import ceil, inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components import ChunkMesh
from components.voxels.grid import ALL_SIDES, SECTIONS, SIZE, STEPS, ColumnKey, column_at
from systems.core.kernel import helper, kernel, scratch
from systems.shared.chunks.quads import (
    DIRECTIONS,
    GROUPS,
    LAYER_INNER,
    LAYER_OPAQUE,
    LAYER_TRANSLUCENT,
    SLANTED,
    WRAP,
)

OPAQUE_PASS, CUTOUT_PASS, TRANSLUCENT_PASS = range(3)
INNER_LEAVES_RANGE = 14.0
MAX_RUNS = 1 << 18
FAR_AWAY = 1e6
Ints = NDArray[np.int32]
Floats = NDArray[np.float64]


class Directory(NamedTuple):
    """What is known of the meshes on the GPU, indexed by a column's z and x modulo WRAP."""

    keys: NDArray[np.int64]
    """The column that is really there: its x, its z, and how many sections up its quads go."""
    starts: Ints
    """`ChunkMesh.starts`, counted from the start of the pool."""
    exits: NDArray[np.uint8]


class Visibility:
    """The meshes that could be drawn, and for each frame the runs of quads that should be."""

    def __init__(self) -> None:
        self._directory = Directory(
            np.zeros((WRAP, WRAP, 3), np.int64),
            np.zeros((WRAP, WRAP, SECTIONS * GROUPS + 1), np.int32),
            np.zeros((WRAP, WRAP, SECTIONS, 6), np.uint8),
        )
        self._runs = np.zeros((3, 2, MAX_RUNS), np.int32)
        self._highest = 1

    def put(self, key: ColumnKey, mesh: ChunkMesh, first_quad: int) -> None:
        slot = key[1] % WRAP, key[0] % WRAP
        height = ceil(mesh.starts.searchsorted(mesh.starts[-1]) / GROUPS)
        self._directory.keys[slot], self._highest = (*key, height), max(self._highest, height)
        self._directory.starts[slot] = mesh.starts + first_quad
        self._directory.exits[slot] = mesh.exits

    def remove(self, key: ColumnKey) -> None:
        entry = self._directory.keys[key[1] % WRAP, key[0] % WRAP]
        if tuple(entry[:2]) == key:
            entry[2] = 0

    def runs(
        self,
        eye: glm.dvec3,
        planes: glm.mat4,
        sight: float,
        plant_sight: float,
        parallel: glm.dvec3 | None = None,
    ) -> list[Ints]:
        """For each pass, [first quad or number of quads, run], nearest first. Valid until the next call."""
        x, z = column_at(eye)
        width = 2 * ceil(sight / SIZE) + 1
        # The walk never comes back down, so it need not rise above all the land.
        levels = min(max(self._highest, int(eye.y // SIZE) + 1), SECTIONS)
        entered = scratch("entered", (width, levels, width), np.uint8)
        entered.fill(0)
        queue, counts = scratch("walk", (width * SECTIONS * width, 3), np.int32), np.zeros(3, np.int32)
        local = eye.x - x * SIZE, eye.y, eye.z - z * SIZE
        back = glm.dvec3() if parallel is None else parallel * FAR_AWAY
        _walk(
            self._directory,
            x,
            z,
            local,
            (back.x, back.y, back.z),
            np.array(planes.to_tuple()),
            float(sight),
            float(plant_sight),
            entered,
            queue,
            self._runs,
            counts,
        )
        return [self._runs[index, :, :count] for index, count in enumerate(counts)]


@helper
def _in_frustum(planes: Floats, low: tuple[float, float, float]) -> bool:
    """False if a section's corner that is furthest along some plane's normal is still behind it."""
    for plane in range(len(planes)):
        reach = planes[plane, 3]
        for axis in range(3):
            reach += planes[plane, axis] * (low[axis] + (SIZE if planes[plane, axis] > 0 else 0))
        if reach < 0:
            return False
    return True


@helper
def _gap(low: float) -> float:
    """The distance along one axis from the camera to a section."""
    return max(low, -low - SIZE, 0.0)


@helper
def _add_runs(
    starts: Ints,
    low: tuple[float, float, float],
    back: tuple[float, float, float],
    plant_sight: float,
    runs: Ints,
    counts: Ints,
) -> None:
    """Add a section's groups that can face the camera. Groups that follow each other make one run."""
    away = sqrt(_gap(low[0]) ** 2 + _gap(low[1]) ** 2 + _gap(low[2]) ** 2)
    for group in range(GROUPS if starts[GROUPS] > starts[0] else 0):
        layer, direction, size = group // DIRECTIONS, group % DIRECTIONS, starts[group + 1] - starts[group]
        if not size or away > (
            INNER_LEAVES_RANGE if layer == LAYER_INNER else plant_sight if direction == SLANTED else inf
        ):
            continue
        if direction != SLANTED and layer != LAYER_TRANSLUCENT:
            edge = low[direction >> 1] + back[direction >> 1]
            if edge > 0 if direction & 1 else edge + SIZE < 0:
                continue
        which = (
            OPAQUE_PASS
            if layer == LAYER_OPAQUE
            else TRANSLUCENT_PASS
            if layer == LAYER_TRANSLUCENT
            else CUTOUT_PASS
        )
        last = counts[which] - 1
        if (
            last >= 0
            and runs[which, 0, last] >= starts[0]
            and runs[which, 0, last] + runs[which, 1, last] == starts[group]
        ):
            runs[which, 1, last] += size
        elif last + 1 < MAX_RUNS:
            runs[which, 0, last + 1], runs[which, 1, last + 1] = starts[group], size
            counts[which] += 1


@kernel
def _walk(
    directory: Directory,
    column_x: int,
    column_z: int,
    eye: tuple[float, float, float],
    back: tuple[float, float, float],
    planes: Floats,
    sight: float,
    plant_sight: float,
    entered: NDArray[np.uint8],
    queue: Ints,
    runs: Ints,
    counts: Ints,
) -> None:
    """`entered` is [x, section, z] about the camera, and gathers the sides that each was entered by.

    `back` is from where the faces are seen from to `eye`.
    """
    middle, level = len(entered) // 2, int(eye[1] // SIZE)
    start = (middle, min(max(level, 0), SECTIONS - 1), middle)
    # From above or below the world, lines of sight enter anywhere, so the walk cannot be cut short.
    parallel = back[0] != 0 or back[1] != 0 or back[2] != 0
    outside = start[1] != level or parallel
    queue[0, 0], queue[0, 1], queue[0, 2] = start
    head, tail = 0, 1
    while head < tail:
        at = (np.int64(queue[head, 0]), np.int64(queue[head, 1]), np.int64(queue[head, 2]))
        head += 1
        low = ((at[0] - middle) * SIZE - eye[0], at[1] * SIZE - eye[1], (at[2] - middle) * SIZE - eye[2])
        in_view = _in_frustum(planes, low)
        if _gap(low[0]) ** 2 + _gap(low[2]) ** 2 > sight**2 or not (in_view or outside):
            continue
        x, z, exits = column_x + at[0] - middle, column_z + at[2] - middle, ALL_SIDES
        key = directory.keys[z % WRAP, x % WRAP]
        if key[0] == x and key[1] == z and at[1] < key[2]:
            if in_view:
                _add_runs(
                    directory.starts[z % WRAP, x % WRAP, at[1] * GROUPS :],
                    low,
                    back,
                    plant_sight,
                    runs,
                    counts,
                )
            if head > 1 and not parallel and not (outside and at[1] == start[1]):
                exits = 0
                for side in range(6):
                    if entered[at] >> side & 1:
                        exits |= directory.exits[z % WRAP, x % WRAP, at[1], side]
        for side in range(6):
            step, axis = STEPS[side], side >> 1
            to = (at[0] + step[0], at[1] + step[1], at[2] + step[2])
            outwards = (at[axis] - start[axis]) * step[axis] >= 0
            if exits >> side & 1 and outwards and 0 <= to[axis] < entered.shape[axis]:
                if not entered[to]:
                    queue[tail, 0], queue[tail, 1], queue[tail, 2] = to
                    tail += 1
                entered[to] |= 1 << (side ^ 1)
