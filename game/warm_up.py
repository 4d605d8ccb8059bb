"""Loading every kernel on a thread, so that the window can respond while a first launch compiles."""

from collections.abc import Iterator
from concurrent.futures import Future, wait
from threading import Thread

from pyglm import glm

from components.chunk import OPEN_SKY
from components.sections import Sections
from game.modding.loading import load_plan
from game.terrain.landscape import Landscape
from systems.core.models import models_of
from systems.core.neighbourhood import CENTRE, gather
from systems.lighting import optics_table
from systems.lighting.flood import light_columns
from systems.meshing.greedy import mesh_column
from systems.meshing.tables import build_tables
from systems.rendering.culling import Visibility


def warm_kernels(drawing: bool = True) -> Iterator[tuple[str, float]]:
    """Take one column the whole way. Before each step, yields its name and the progress at its end."""
    yield "Raising the land", 0.15
    content = load_plan().content
    land = Landscape(0, content)
    land.survey((0, 0))
    yield "Digging caves and planting trees", 0.45
    blocks = gather([Sections.of(land.column((0, 0)), 0).stack] * 9, 1)
    yield "Letting in the light", 0.62
    light = Sections.of(light_columns(blocks, None, optics_table(content))[CENTRE], OPEN_SKY)
    if not drawing:
        return
    yield "Cutting the blocks", 0.9
    mesh_column(
        (0, 0), blocks, gather([light.stack] * 9, 1), 1, build_tables(content, models_of(content)), True
    )
    yield "Looking around", 1.0
    Visibility().runs(glm.dvec3(), glm.mat4(), 1.0, 1.0)


class WarmUp:
    """Runs `warm_kernels` from the moment that it is made."""

    def __init__(self) -> None:
        self.step, self.done_after_step = "", 0.0
        self._outcome: Future[None] = Future()
        # A daemon, so that closing the window does not wait for the compiler.
        Thread(target=self._run, name="warm-up", daemon=True).start()

    def wait(self, seconds: float) -> bool:
        """Whether it has finished, after waiting up to `seconds`. Raises whatever it raised."""
        if not wait([self._outcome], seconds).done:
            return False
        self._outcome.result()
        return True

    def _run(self) -> None:
        try:
            for step, done in warm_kernels():
                self.step, self.done_after_step = step, done
        except Exception as error:  # Raised again on the main thread.
            self._outcome.set_exception(error)
        else:
            self._outcome.set_result(None)
