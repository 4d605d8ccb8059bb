"""JIT warm-up: getting every kernel ready before play, by loading it from the cache or compiling it.

numba compiles one function at a time in a process, and holds the GIL for most of it. So the kernels are
compiled in other processes, one for each core, which leave them in the cache for this one to load.
`python -m game.engine.warm_up STAGE...` is such a process.
"""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from math import exp
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

import numpy as np
from pyglm import glm

from components import Content, Phrase
from components.chunk import AIR, OPEN_SKY
from components.voxels.grid import SIZE
from components.voxels.sections import Sections
from game.engine.mod_loading import load_registry
from game.worldgen.landscape import Landscape
from systems.chunks.lighting.flood_fill import light_columns, optics_table
from systems.chunks.meshing.slides import SlidingBlock
from systems.chunks.meshing.sliding_quads import mesh_with_slides
from systems.chunks.meshing.tables import build_tables
from systems.circuits.power.kernels import run_each_once
from systems.core.kernel import AWAITED, KERNELS
from systems.core.kernel_cache import CACHE
from systems.rendering.culling import TerrainCuller
from systems.rendering.frustum import CullingView
from systems.rendering.quad_culling.warm_up import sift_nothing
from systems.shared.chunks.block_models import models_of
from systems.shared.chunks.neighbourhood import gather

POLL_SECONDS = 0.25
LATER_SECONDS = 3.0
"""Time for the view to fill, before the later stages take a core."""
PROGRESS_EASING_SECONDS = 6.0
"""While no stage finishes, the progress bar covers about two thirds of what is left in this time."""
AIR_SECTION = np.zeros((SIZE, SIZE, SIZE), np.uint16)


class Stage(NamedTuple):
    """The kernels of one package, which are compiled together."""

    package: str
    title: str
    """What the progress screen calls it."""
    cost: int
    """Its share of the whole compile, in percent."""
    run: Callable[[Content], object]
    """Calls each of its kernels with the types of array that the game uses."""

    @property
    def cached(self) -> bool:
        return all(cache.ready for name, cache in KERNELS.copy().items() if name.startswith(self.package))


def _generate(content: Content) -> None:
    without_sites = content.copy()
    without_sites.sites.clear()  # Laying them out takes a while, and needs no kernel of its own.
    Landscape(0, without_sites).column((0, 0))


def _light(content: Content) -> None:
    blocks = gather([Sections.of(AIR_SECTION, AIR).stack] * 9, 1)
    light_columns(blocks, None, optics_table(content))


def _mesh(content: Content) -> None:
    blocks = gather([Sections.of(AIR_SECTION, AIR).stack] * 9, 1)
    light = gather([Sections.of(AIR_SECTION.astype(np.uint8), OPEN_SKY).stack] * 9, 1)
    sliding = [SlidingBlock((0, 0, 0), AIR, AIR, (0, 1, 0), 0)]
    mesh_with_slides((0, 0), blocks, light, 1, build_tables(content, models_of(content)), True, sliding)


def _cull(content: Content) -> None:
    TerrainCuller().cull(CullingView(glm.dvec3(), glm.mat4(), 1.0, 1.0))


def _cull_quads(content: Content) -> None:
    sift_nothing()


def _run_circuits(content: Content) -> None:
    run_each_once()


TERRAIN = Stage("game.worldgen", Phrase("Raising the land"), 50, _generate)
LIGHTING = Stage("systems.chunks.lighting", Phrase("Letting in the light"), 13, _light)
MESHING = Stage("systems.chunks.meshing", Phrase("Cutting the blocks"), 30, _mesh)
CULLING = Stage("systems.rendering.culling", Phrase("Looking around"), 7, _cull)
QUAD_CULLING = Stage("systems.rendering.quad_culling", CULLING.title, 15, _cull_quads)
CIRCUITS = Stage("systems.circuits", Phrase("Laying the wire"), 38, _run_circuits)
FIRST_STAGES = (TERRAIN, LIGHTING, MESHING, CULLING)
"""What it takes to show a world."""
LATER_STAGES = (CIRCUITS, QUAD_CULLING)
"""What a window gets ready during play, so that the launch does not wait for it."""
STAGES = FIRST_STAGES + LATER_STAGES


def assign_to_processes(stages: Sequence[Stage], cores: int) -> list[list[Stage]]:
    """The stages for each process, by greedy load balancing: costliest first, each to the least loaded."""
    shares: list[list[Stage]] = [[] for _ in range(min(cores, len(stages)))]
    for stage in sorted(stages, key=lambda stage: stage.cost, reverse=True):
        least_loaded = min(shares, key=_total_cost)
        least_loaded.append(stage)
    return shares


def _total_cost(stages: Sequence[Stage]) -> int:
    return sum(stage.cost for stage in stages)


class WarmUp:
    """Gets some stages ready in the background, from the moment that it is made.

    It counts as finished without the `later` stages, which follow a few seconds after the rest.
    """

    def __init__(self, stages: Sequence[Stage] = STAGES, later: Sequence[Stage] = ()) -> None:
        self._stages = stages
        self._later = later
        AWAITED.update(stage.package for stage in later if not stage.cached)
        self._began = time.monotonic()
        self._unfinished = [stage for stage in stages if not stage.cached]
        self.compiling = bool(self._unfinished)
        """Whether this launch has to compile anything."""
        self._compilers = [
            _start_compiler(share) for share in assign_to_processes(self._unfinished, _cores())
        ]
        self._outcome: Future[None] = Future()
        self._closed = Event()
        # A daemon, so that closing the window does not wait for it.
        Thread(target=self._run, name="warm-up", daemon=True).start()

    @property
    def title(self) -> str:
        """The title of the first unfinished stage, or of the last stage once all are finished."""
        return next(iter(self._unfinished), self._stages[-1]).title

    @property
    def progress(self) -> float:
        """From 0 to 1. A stage gives no sign until it is finished, so meanwhile this is estimated by time."""
        left_by_stages = _total_cost(self._unfinished) / _total_cost(self._stages)
        left_by_time = exp((self._began - time.monotonic()) / PROGRESS_EASING_SECONDS)
        return 1 - min(left_by_stages, left_by_time)

    def wait(self, seconds: float | None = None) -> bool:
        """Wait up to `seconds`, and say whether the warm-up has finished. Raises its error if it failed."""
        if not wait([self._outcome], seconds).done:
            return False
        self._outcome.result()
        return True

    def close(self) -> None:
        """Stop compiling. The kernels that are finished stay in the cache."""
        self._closed.set()
        AWAITED.difference_update(stage.package for stage in self._later)
        for compiler in self._compilers:
            compiler.kill()

    def _run(self) -> None:
        try:
            content = load_registry().content
            self._wait_for_compilers()
            # Whatever the compilers failed to leave in the cache is compiled here, where its errors are seen.
            for stage in self._stages:
                if not self._closed.is_set():
                    stage.run(content)
        except Exception as error:  # Raised again on the main thread.
            self._outcome.set_exception(error)
        else:
            self._outcome.set_result(None)
            if self._later and not self._closed.wait(LATER_SECONDS):
                self._run_later_stages(content)

    def _run_later_stages(self, content: Content) -> None:
        for stage in self._later:
            try:
                if not stage.cached:
                    self._compile_in_a_process(stage)
                if not self._closed.is_set():
                    stage.run(content)
            finally:
                AWAITED.discard(stage.package)

    def _compile_in_a_process(self, stage: Stage) -> None:
        compiler = _start_compiler([stage])
        self._compilers.append(compiler)
        if self._closed.is_set():  # Too late for `close` to have seen it.
            compiler.kill()
        compiler.wait()

    def _wait_for_compilers(self) -> None:
        for compiler in self._compilers:
            while compiler.poll() is None:
                self._unfinished = [stage for stage in self._unfinished if not stage.cached]
                with suppress(subprocess.TimeoutExpired):
                    compiler.wait(POLL_SECONDS)
        self._unfinished = []


def warm_kernels(drawing: bool = True) -> None:
    """Wait until the kernels are ready. A server, which is not `drawing`, needs only some."""
    with closing(WarmUp(STAGES if drawing else (TERRAIN, LIGHTING, CIRCUITS))) as warm_up:
        warm_up.wait()


def _cores() -> int:
    return os.cpu_count() or 1


def _start_compiler(stages: Sequence[Stage]) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", __name__, *(stage.package for stage in stages)]
    # It starts in the folder that holds `game`, so that it runs this same code even if that is not installed.
    root = Path(__file__).parents[2]
    quiet = subprocess.DEVNULL
    env = os.environ | {"NUMBA_CACHE_DIR": str(CACHE.parent.absolute())}
    return subprocess.Popen(command, cwd=root, env=env, stdin=quiet, stdout=quiet, stderr=quiet)


def _compile(packages: Sequence[str]) -> None:
    """The main function of a compiler process."""
    # The process is short, and the compiler makes so many objects that collecting them takes a while.
    gc.disable()
    stages = {stage.package: stage for stage in STAGES}
    content = load_registry().content
    for package in packages:
        stages[package].run(content)


if __name__ == "__main__":
    _compile(sys.argv[1:])
    os._exit(0)  # The game is waiting, and freeing all of the compiler's objects would take a while.
