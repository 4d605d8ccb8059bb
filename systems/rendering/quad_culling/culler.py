"""What the render passes ask, to learn which of a frame's quads show."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import SECTIONS, SIZE, column_at
from systems.core.kernel import AWAITED
from systems.rendering.culling import CUTOUT, OPAQUE, Ints, VisibleQuads
from systems.rendering.frame import Frame
from systems.rendering.graphics import Graphics
from systems.rendering.horizon.meshes import NOTHING, FarMeshes, VisibleFarLand
from systems.rendering.quad_culling import PACKAGE
from systems.rendering.quad_culling.coverage import clear, new_coverage
from systems.rendering.quad_culling.far_land import LAND, TILE, WATER, sift_far_land
from systems.rendering.quad_culling.sifting import Sifting, kept_of, new_sifting
from systems.rendering.quad_culling.terrain import face_shapes, sift_terrain
from systems.rendering.terrain_meshes import TerrainMeshes
from systems.shared.chunks.quads import WRAP

NEAR_SHELLS = (1, 4)
"""The opaque quads are handed over in parts, which end with these shells."""


class QuadCuller:
    """What is kept from frame to frame."""

    def __init__(self, terrain: TerrainMeshes, far_meshes: FarMeshes) -> None:
        self.terrain = terrain
        self.far_meshes = far_meshes
        self.coverage = new_coverage(1, 1)
        self._face_table = np.zeros((0, 4), np.uint32)
        self.shapes = face_shapes(self._face_table)

    def can_cull(self, graphics: Graphics, frame: Frame, far: VisibleFarLand) -> bool:
        """False where the picture could change, and while a first launch is still compiling the kernels.

        Anti-aliasing looks between the pixels' middles, lush leaves move, a fine horizon shows through the
        terrain's edge, and rich water looks at what the far water hides.
        """
        effects = graphics.anti_aliasing, graphics.lush_leaves, graphics.fine_horizon, graphics.rich_water
        if any(effects) or frame.isometric or frame.ceiling is not None or PACKAGE in AWAITED:
            return False
        far_is_ready = far is NOTHING or self.far_meshes.drawer.can_draw_each
        return self.terrain.drawer.can_draw_each and far_is_ready

    def prepare(self, frame: Frame, size: tuple[int, int], face_table: NDArray[np.uint32]) -> None:
        """Start a frame that is drawn at some `size`, in pixels."""
        if size != (self.coverage.width, len(self.coverage.covered)):
            self.coverage = new_coverage(*size)
        if face_table is not self._face_table:
            self._face_table, self.shapes = face_table, face_shapes(face_table)
        clear(self.coverage, np.array(frame.view_projection.to_list()).T)


class ShownQuads:
    """The numbers, in their pool, of those of one frame's quads that show, nearest first.

    Each part is tested only when a pass asks, so the driver's threads are drawing the last part meanwhile.
    """

    def __init__(
        self, culler: QuadCuller, frame: Frame, near: VisibleQuads, far: VisibleFarLand, inner_radius: float
    ) -> None:
        self._culler = culler
        self._eye = frame.eye
        self._near = new_sifting(near.opaque, near.cutout)
        self._far = far
        self._inner_radius = inner_radius

    def opaque_parts(self) -> Iterator[Ints]:
        given = 0
        for shell in NEAR_SHELLS:
            self._sift_terrain(shell)
            yield (part := kept_of(self._near, OPAQUE)[given:])
            given += len(part)
        yield kept_of(self._all_terrain, OPAQUE)[given:]

    def cutout(self) -> Ints:
        return kept_of(self._all_terrain, CUTOUT)

    def far_land(self) -> Ints:
        return kept_of(self._all_far_land, LAND)

    def far_water(self) -> Ints:
        return kept_of(self._all_far_land, WATER)

    def covered_share(self) -> float:
        """How much of the picture's height, from the bottom up, the quads given so far hide altogether."""
        is_whole = (self._culler.coverage.covered == -1).all(axis=1)
        return 1.0 if is_whole.all() else int(is_whole.argmin()) / len(is_whole)

    def _sift_terrain(self, last_shell: int) -> None:
        culler, eye = self._culler, self._eye
        x, z = column = column_at(eye)
        in_column = eye.x - x * SIZE, eye.y, eye.z - z * SIZE
        with culler.terrain.drawer.pool.reading() as quads:
            sift_terrain(culler.coverage, self._near, quads, culler.shapes, column, in_column, last_shell)

    @cached_property
    def _all_terrain(self) -> Sifting:
        self._sift_terrain(last_shell=WRAP + SECTIONS)
        return self._near

    @cached_property
    def _all_far_land(self) -> Sifting:
        self.cutout()  # The terrain is in front, so all of it is tested first.
        culler, eye = self._culler, self._eye
        sifting = new_sifting(*self._far)
        tiles = 1 + max(int(runs[TILE].max(initial=0)) for runs in self._far)
        with culler.far_meshes.drawer.pool.reading() as quads:
            sift_far_land(culler.coverage, sifting, quads, (eye.x, eye.y, eye.z), self._inner_radius, tiles)
        return sifting
