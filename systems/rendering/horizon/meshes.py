"""The far land's meshes on the GPU: making them on the workers, choosing which to show, and culling them."""

from concurrent.futures import Future
from functools import cached_property, partial
from math import exp, hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components.land import FINE_SAMPLES, MAX_HORIZON, FarView, Samples, TileKey
from components.voxels.grid import DOWN, EAST, NORTH, SOUTH, UP, WEST
from systems.core.workers import Workers
from systems.core.world import World
from systems.rendering.culling import COUNT, Ints
from systems.rendering.gl.atlas import Atlas
from systems.rendering.gl.quad_drawer import QuadDrawer
from systems.rendering.gl.resources import GlResources
from systems.rendering.horizon.colors import FarColors
from systems.rendering.horizon.meshing import GROUPS, WATER, FarMesh, mesh_tile
from systems.rendering.report import RenderReport

MAX_JOBS = 8
JOB_PRIORITY = 11
"""Just ahead of sampling more tiles."""
FOG_LIFTING_PER_SECOND = 2.5
"""The rate of exponential smoothing with which fog draws back from new tiles."""
GRID_SIDES = (2.0 ** np.arange(4, MAX_HORIZON.bit_length())).reshape(-1, 1, 1)
"""Every side that a tile could have, in blocks, from the smallest."""


class Uploaded(NamedTuple):
    """One tile on the GPU."""

    samples: Samples | None
    """What it was made from, or None if its colours are out of date."""
    pool_range: range
    starts: Ints
    """`FarMesh.starts`, counted from the start of the pool."""
    box: tuple[int, int, int, int, int, int]
    """Its lowest corner, and then its highest."""


class VisibleFarLand(NamedTuple):
    """Runs of quads, as [FIRST or COUNT, run], nearest first. A third row numbers their tiles in order."""

    land: Ints
    water: Ints


NOTHING = VisibleFarLand(np.zeros((3, 0), np.int32), np.zeros((3, 0), np.int32))


def front_to_back(corners: NDArray[np.float64], eye: glm.dvec3) -> NDArray[np.intp]:
    """An order for tiles in which none hides an earlier one. `corners` has each one's west and north edges.

    A line of sight meets the squares of any grid in order of their steps from the eye's square. So the tiles
    are sorted by those steps in the quadtree's coarsest grid, and then in each finer one.
    """
    squares = corners // GRID_SIDES - np.array([eye.x, eye.z]) // GRID_SIDES
    return np.lexsort(np.abs(squares).sum(axis=2))


class FarMeshes:
    """Keeps a mesh for each tile that one `FarView` wants, and for old ones until those are ready."""

    def __init__(self, resources: GlResources, world: World, workers: Workers, report: RenderReport) -> None:
        self.reach = 0.0
        """Blocks from the camera to the nearest land that is missing, eased as it grows."""
        self._resources = resources
        self._world = world
        self._workers = workers
        self._report = report
        self._colors: FarColors
        self._uploaded: dict[TileKey, Uploaded] = {}
        self._jobs: dict[TileKey, tuple[Samples, Future[FarMesh]]] = {}
        self._unmeshed: list[TileKey] = []
        self._holes: list[TileKey] = []
        """The wanted tiles whose land no mesh shows."""
        self._seen: tuple[int, tuple[TileKey, ...]] = -1, ()
        """The `Land.version` and the wanted tiles, when they were last looked at."""
        self._boxes = np.zeros((0, 2, 3))
        self._starts = np.zeros((0, GROUPS + 1), np.int32)
        """These two have a row for each tile that is shown."""

    @cached_property
    def drawer(self) -> QuadDrawer:
        drawer = QuadDrawer(self._resources)
        drawer.reserve_indices(2 * FINE_SAMPLES**2)
        return drawer

    def use_textures(self, atlas: Atlas) -> None:
        """Mesh every tile again in an atlas's colours. Meanwhile the old meshes are drawn."""
        self._colors = FarColors(self._world.content, atlas)
        self._uploaded = {key: tile._replace(samples=None) for key, tile in self._uploaded.items()}
        self._jobs.clear()
        self._seen = -1, ()

    @property
    def pending(self) -> int:
        return len(self._jobs) + len(self._unmeshed)

    def update(self, view: FarView) -> None:
        """Mesh the tiles that are new or have changed, and upload those that the workers have finished."""
        tiles = self._world.land.tiles
        has_changed = self._seen != (self._world.land.version, view.tiles)
        if not (has_changed or self.pending):
            return
        self._seen = self._world.land.version, view.tiles
        self._workers.run_here(len(self._jobs))
        for key in [key for key, (_, job) in self._jobs.items() if job.done()]:
            samples, job = self._jobs.pop(key)
            self._put(key, samples, job.result())
        self._unmeshed = [
            key
            for key in view.tiles
            if key in tiles
            and key not in self._jobs
            and (key not in self._uploaded or self._uploaded[key].samples is not tiles[key])
        ]
        while self._unmeshed and len(self._jobs) < MAX_JOBS:
            key = self._unmeshed.pop(0)
            self._colors.include(tiles[key])
            work = partial(mesh_tile, key, tiles[key], self._colors)
            self._jobs[key] = tiles[key], self._workers.submit(JOB_PRIORITY, work)
        self._choose_shown(view.tiles)

    def lift_fog(self, view: FarView, eye: glm.dvec3, dt: float) -> None:
        """Move `reach`. With no time passing, as in a screenshot, it gets there at once."""
        clear = float(view.reach if view.tiles else 0)
        for west, north, side, _ in self._holes:
            across = max(west - eye.x, eye.x - west - side, 0)
            along = max(north - eye.z, eye.z - north - side, 0)
            clear = min(clear, hypot(across, along))
        # The ratio is eased, and not the difference, so that near land is seen to clear too.
        share = 1 - exp(-FOG_LIFTING_PER_SECOND * dt) if dt else 1.0
        start = max(self.reach, 1.0)
        self.reach = min(start * (max(clear, 1.0) / start) ** share, clear)

    def cull(self, eye: glm.dvec3, planes: glm.mat4, inner: float, outer: float) -> VisibleFarLand:
        """Leave out tiles beyond the frustum or the fog, and the groups of quads that face away.

        Land is also left out of tiles that lie wholly within `inner` blocks of the eye.
        """
        order = front_to_back(self._boxes[:, 0, ::2], eye)
        boxes, starts = self._boxes[order] - eye.to_list(), self._starts[order]
        low, high = boxes[:, 0], boxes[:, 1]
        sides = np.array(planes.to_list())
        # For each plane, the corner that is furthest inside is the high one on the axes that it points along.
        inside = high @ sides[:, :3].clip(min=0).T + low @ sides[:, :3].clip(max=0).T + sides[:, 3]
        nearest = np.maximum(np.maximum(low, -high), 0)
        furthest = np.maximum(-low, high)
        in_view = (inside.min(axis=1) > 0) & (np.hypot(nearest[:, 0], nearest[:, 2]) < outer)
        land_in_view = in_view & (np.hypot(furthest[:, 0], furthest[:, 2]) > inner)

        counts = np.diff(starts)
        wanted = counts > 0
        wanted[:, [EAST, UP, SOUTH]] &= low < 0
        wanted[:, [WEST, DOWN, NORTH]] &= high > 0
        wanted[:, :WATER] &= land_in_view[:, None]
        wanted[:, WATER] &= in_view
        runs = np.array([starts[:, :GROUPS], counts, np.indices(counts.shape)[0]], np.int32)
        return VisibleFarLand(runs[:, :, :WATER][:, wanted[:, :WATER]], runs[:, wanted[:, WATER], WATER])

    def draw(self, runs: Ints) -> None:
        """Draw some runs of quads, in order, with the program that is in use."""
        self.drawer.draw(runs[:2])
        self._report.far_quads_drawn += int(runs[COUNT].sum())

    def draw_each(self, numbers: Ints) -> None:
        """Draw single quads, by their numbers in the pool."""
        self.drawer.draw_each(numbers)
        self._report.far_quads_drawn += len(numbers)

    def _put(self, key: TileKey, samples: Samples, mesh: FarMesh) -> None:
        self._remove(key)
        pool_range = self.drawer.pool.add(mesh.quads)
        box = key.west, mesh.lowest, key.north, key.west + key.side, mesh.highest, key.north + key.side
        self._uploaded[key] = Uploaded(samples, pool_range, mesh.starts + pool_range.start, box)

    def _remove(self, key: TileKey) -> None:
        if key in self._uploaded:
            self.drawer.pool.remove(self._uploaded.pop(key).pool_range)

    def _choose_shown(self, wanted: tuple[TileKey, ...]) -> None:
        """An old tile stays until all that replace it are ready, so no land is missing or drawn twice."""
        missing = [key for key in wanted if key not in self._uploaded]
        old: list[TileKey] = []
        for key in sorted(self._uploaded.keys() - set(wanted), key=lambda key: -key.side):
            if any(map(key.overlaps, missing)) and not any(map(key.overlaps, old)):
                old.append(key)
            else:
                self._remove(key)
        self._holes = [key for key in missing if not any(map(key.overlaps, old))]
        new = [key for key in wanted if key in self._uploaded and not any(map(key.overlaps, old))]
        shown = [self._uploaded[key] for key in new + old]
        self._boxes = np.array([tile.box for tile in shown], float).reshape(-1, 2, 3)
        self._starts = np.array([tile.starts for tile in shown], np.int32).reshape(-1, GROUPS + 1)
