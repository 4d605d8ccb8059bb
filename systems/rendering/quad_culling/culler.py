"""What the render passes ask, to learn which of a frame's quads show."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property

import numpy as np
from pyglm import glm

from components.voxels.grid import SECTIONS, SIZE, column_at
from systems.rendering.culling import COUNT, CUTOUT, OPAQUE, Ints, VisibleQuads
from systems.rendering.quad_culling.coverage import Coverage, clear, new_coverage
from systems.rendering.quad_culling.far_land import LAND, TILE, WATER, cull_far_land
from systems.rendering.quad_culling.terrain import KEPT, Words, cull_terrain
from systems.shared.chunks.quads import FAR_WRAP, WRAP

Reader = Callable[[], AbstractContextManager[Words]]
"""Lends the quads of a pool, [quad, word]."""
NEAR_SHELLS = 2
EVERY_SHELL = WRAP + SECTIONS


class Kept:
    """The quads that show, of two lists of runs that are tested together."""

    def __init__(self, first: Ints, second: Ints) -> None:
        self.runs = np.ascontiguousarray(first), np.ascontiguousarray(second)
        self.progress = np.zeros((2, 2), np.int32)
        self.numbers = np.empty((2, max(first[COUNT].sum(), second[COUNT].sum())), np.int32)

    def __getitem__(self, kind: int) -> Ints:
        return self.numbers[kind, : self.progress[kind, KEPT]]


class QuadCuller:
    """Tests one frame's quads, and gives the numbers in their pool of those that show, nearest first.

    Each part is tested when a pass first asks, so the driver's threads are drawing the last part meanwhile.
    """

    def __init__(
        self,
        coverage: Coverage,
        view_projection: glm.mat4,
        eye: glm.dvec3,
        terrain: tuple[VisibleQuads, Reader, Words],
        far_land: tuple[Ints, Ints, Reader, float],
    ) -> None:
        clear(coverage, np.array(view_projection.to_list()).T)
        self._coverage = coverage
        self._eye = eye
        visible, self._read_terrain, self._faces = terrain
        self._terrain = Kept(visible.opaque, visible.cutout)
        self._far_land = far_land

    def opaque_parts(self):
        self._test_terrain(NEAR_SHELLS)
        near = self._terrain[OPAQUE]
        yield near
        yield self._whole_terrain[OPAQUE][len(near) :]

    def cutout(self) -> Ints:
        return self._whole_terrain[CUTOUT]

    def far_land(self) -> Ints:
        return self._far[LAND]

    def far_water(self) -> Ints:
        return self._far[WATER]

    def covered_share(self) -> float:
        """How much of the picture's height, from the bottom up, the quads tested so far hide altogether."""
        is_whole = (self._coverage.covered == -1).all(axis=1)
        return 1.0 if is_whole.all() else int(is_whole.argmin()) / len(is_whole)

    @cached_property
    def _whole_terrain(self) -> Kept:
        self._test_terrain(EVERY_SHELL)
        return self._terrain

    def _test_terrain(self, last_shell: int) -> None:
        eye, kept = self._eye, self._terrain
        x, z = column_at(eye)
        in_column = eye.x - x * SIZE, eye.y, eye.z - z * SIZE
        with self._read_terrain() as quads:
            cull_terrain(
                self._coverage, quads, self._faces, (x, z), in_column, kept.runs, last_shell, kept.progress, kept.numbers
            )

    @cached_property
    def _far(self) -> Kept:
        land, water, read, inner_radius = self._far_land
        kept = Kept(land, water)
        tiles = int(max(land[TILE].max(initial=0), water[TILE].max(initial=0))) + 1
        eye = self._eye.x, self._eye.y, self._eye.z
        with read() as quads:
            cull_far_land(self._coverage, quads, eye, inner_radius, kept.runs, tiles, kept.progress, kept.numbers)
        return kept
