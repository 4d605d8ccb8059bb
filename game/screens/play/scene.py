"""A running world that is drawn in the window."""

import time
from collections.abc import Callable, Sequence
from math import ceil

import esper

from components import Camera, Intent, Position, View, Viewer
from components.voxels.grid import SIZE, around, column_at
from game.engine.simulation import Simulation
from game.scheduling.order import ScheduleEntry
from game.settings.values import Settings
from systems import LightingSystem, MeshingSystem, RenderSystem, StreamingSystem, System

NEXT_VIEW = {View.FIRST_PERSON: View.BEHIND, View.BEHIND: View.IN_FRONT}
ZOOMS, ZOOM_STEP = (4.0, 48.0), 1.25
READY_REACH = 1
"""The scene is worth showing once this many columns each way are drawn."""
LOADING_FRAME = 0.08
"""Seconds of loading between frames of the progress screen, which compete with it for the CPU."""


class Scene:
    """A simulation seen through one entity's camera. Call its methods with the simulation active."""

    def __init__(
        self, simulation: Simulation, entries: Sequence[ScheduleEntry], viewer: int, settings: Settings
    ) -> None:
        self.simulation, self.viewer, self._settings = simulation, viewer, settings
        self._camera = Camera()
        esper.add_component(viewer, self._camera)
        simulation.start(entries)

    @property
    def rendering(self) -> RenderSystem:
        return self.simulation.system(RenderSystem)

    @property
    def _loading(self) -> list[System]:
        return [self.simulation.system(StreamingSystem), self.simulation.system(LightingSystem)]

    def prepare(self, pump: Callable[[], None] = lambda: None) -> float:
        """Load some terrain with no time passing. Returns the share of what is near that is ready."""
        self._apply_settings()
        until = time.monotonic() + LOADING_FRAME
        while self._ready() < 1 and time.monotonic() < until:
            pump()
            left = self.simulation.work([*self._loading, self.simulation.system(MeshingSystem)])
            self.rendering.upload()
            if not left:
                return 1.0  # With its generator missing, a world may have no more land than this.
            time.sleep(0.002)
        return self._ready()

    def frame(self, dt: float, running: bool) -> None:
        """Advance and draw. Terrain loads even when not `running`, in case the view distance grows."""
        self._apply_settings()
        if running:
            self.simulation.advance(dt)
        else:
            self.simulation.work(self._loading)
        self.simulation.schedule.present(dt if running else 0.0)

    @property
    def isometric(self) -> bool:
        return self._camera.view is View.ISOMETRIC

    @property
    def blocks_to_top(self) -> float:
        """How far the isometric view is zoomed out: the blocks from the screen's middle to its top."""
        return self._camera.wanted_zoom

    def change_view(self) -> None:
        """Go on to the next of the views from the player's own place."""
        camera = self._camera
        camera.view, camera.subject = NEXT_VIEW.get(camera.view, View.FIRST_PERSON), None

    def switch_isometric(self) -> None:
        """It begins with the top of the screen nearest to the way that the player looked, and ends so."""
        camera, intent = self._camera, esper.component_for_entity(self.viewer, Intent)
        if self.isometric:
            camera.view, intent.yaw, intent.pitch = View.FIRST_PERSON, camera.yaw % 360, 0
        else:
            camera.view, camera.subject, camera.quarter = View.ISOMETRIC, None, int(intent.yaw // 90)

    def orbit(self, quarters: int) -> None:
        self._camera.quarter += quarters

    def zoom(self, steps: int) -> None:
        self._camera.wanted_zoom = min(max(self._camera.wanted_zoom / ZOOM_STEP**steps, ZOOMS[0]), ZOOMS[1])

    def _apply_settings(self) -> None:
        camera = esper.component_for_entity(self.viewer, Camera)
        camera.field_of_view, camera.bobbing = self._settings.field_of_view, self._settings.view_bobbing
        # From above, all that is on the screen is equally near.
        overhead = ceil(2 * camera.wanted_zoom / SIZE) if self.isometric else 0
        camera.detail = max(self._settings.detail_distance, overhead)
        viewer = esper.component_for_entity(self.viewer, Viewer)
        viewer.distance = min(self._settings.view_distance, viewer.limit)

    def _ready(self) -> float:
        middle = column_at(esper.component_for_entity(self.viewer, Position).value)
        near = around(middle, READY_REACH)
        return sum(key in self.rendering.renderer.terrain.columns for key in near) / len(near)
