"""A running world that is drawn in the window: its loading, its frames, and the camera's controls."""

import time
from collections.abc import Callable, Sequence
from math import ceil
from typing import cast

import esper

from components import Camera, Intent, Position, View, Viewer
from components.ecs import components_of
from components.land import FarView
from components.players.player import MAX_VIEW_DISTANCE
from components.rules import TICK
from components.voxels.grid import SIZE, around, column_at
from game.engine.simulation import Simulation
from game.scheduling.order import ScheduleEntry
from game.settings.values import Settings
from systems import HorizonSystem, LightingSystem, MeshingSystem, RenderSystem, StreamingSystem, System, World
from systems.rendering.display import Display
from systems.rendering.graphics import Graphics
from systems.rendering.report import RenderReport
from systems.shared.instruments import far_land_wanted

NEXT_VIEW = {View.FIRST_PERSON: View.BEHIND, View.BEHIND: View.IN_FRONT}
MIN_ZOOM, MAX_ZOOM = 4.0, 48.0
"""Blocks from the middle of the isometric view to its top."""
ZOOM_FACTOR = 1.25
"""For each step of the wheel."""
READY_RADIUS_COLUMNS = 1
"""The scene is worth showing once this many columns each way are drawn."""
LOADING_FRAME_SECONDS = 0.08
"""How long terrain loads between two frames of the progress screen, which compete with it for the CPU."""
LOADING_PAUSE_SECONDS = 0.002
"""Between two rounds of loading, the main thread sleeps, which leaves the GIL to the workers."""


def apply_view_settings(
    world: World,
    entity: int,
    camera: Camera,
    viewer: Viewer,
    far_view: FarView,
    settings: Settings,
    graphics: Graphics,
) -> None:
    """Write the player's settings to the components that say how, and how far, an entity sees."""
    camera.field_of_view = settings.field_of_view
    camera.bobbing = settings.view_bobbing
    # From above, all that is on the screen is equally near, so all of it needs full detail.
    columns_on_screen = ceil(2 * camera.wanted_zoom / SIZE) if camera.view is View.ISOMETRIC else 0
    detail = MAX_VIEW_DISTANCE if graphics.full_shading else settings.detail_distance
    camera.detail = max(detail, columns_on_screen)
    far_view.reach, far_view.fine = far_land_wanted(
        world.content, entity, graphics.horizon, graphics.fine_horizon
    )
    viewer.distance = min(settings.view_distance, viewer.limit)


class Scene:
    """A simulation seen through one entity's camera. Call its methods with the simulation active."""

    def __init__(
        self, simulation: Simulation, entries: Sequence[ScheduleEntry], viewer: int, settings: Settings
    ) -> None:
        self.simulation = simulation
        self.viewer = viewer
        self.report = RenderReport()
        """What has been drawn, kept up to date by `RenderSystem`."""
        simulation.services[RenderReport] = self.report
        self._settings = settings
        self._camera = Camera()
        self._far_view = FarView()
        self._display = cast(Display, simulation.services[Display])
        esper.add_component(viewer, self._camera)
        esper.add_component(viewer, self._far_view)
        simulation.start(entries)

    @property
    def _loading_systems(self) -> list[System]:
        return [self.simulation.system(StreamingSystem), self.simulation.system(LightingSystem)]

    def prepare(self, pump: Callable[[], None], only_nearest: bool) -> float:
        """Load terrain for one frame of the progress screen, with no time passing in the world.

        Returns the share of the nearby columns that can be drawn. `pump` is called often, to serve sockets.
        With `only_nearest`, the rest of the view waits for the first frame, and so does not delay it.
        """
        self._apply_settings()
        if only_nearest:
            esper.component_for_entity(self.viewer, Viewer).distance = READY_RADIUS_COLUMNS
        systems = [*self._loading_systems, self.simulation.system(MeshingSystem)]
        until = time.monotonic() + LOADING_FRAME_SECONDS
        while self._share_ready() < 1 and time.monotonic() < until:
            pump()
            with self.simulation.budget.keeping_columns_loaded():
                work_left = self.simulation.work(systems)
            self.simulation.system(RenderSystem).upload_meshes()
            if not work_left:
                return 1.0  # With its generator missing, a world may have no more land than this.
            time.sleep(LOADING_PAUSE_SECONDS)
        return self._share_ready()

    def frame(self, dt: float, running: bool) -> None:
        """Advance and draw. Terrain loads even when not `running`, in case the view distance grows."""
        self._apply_settings()
        if running:
            self.simulation.advance(dt)
        else:
            horizon = self.simulation.schedule.systems.get(HorizonSystem)  # A guest has none.
            self.simulation.work([*self._loading_systems, *filter(None, [horizon])])
        self.simulation.schedule.present(dt if running else 0.0)

    def paused_frame(self, step: bool) -> None:
        """Draw the world exactly as its last tick left it, or with `step`, as one more does."""
        self.simulation.world.clock.fraction = 1.0
        if step:
            self.simulation.schedule.tick()
            self.simulation.schedule.present(TICK)
        else:
            self.frame(0.0, running=False)

    @property
    def isometric(self) -> bool:
        return self._camera.view is View.ISOMETRIC

    @property
    def blocks_to_top(self) -> float:
        """How far the isometric view is zoomed out: the blocks from the screen's middle to its top."""
        return self._camera.wanted_zoom

    def change_view(self) -> None:
        """Cycle through the first-person view, the view from behind the player and the view from in front."""
        self._camera.view = NEXT_VIEW.get(self._camera.view, View.FIRST_PERSON)
        self._camera.subject = None

    def switch_isometric(self) -> None:
        """Switch the isometric view on or off. Forward in first person is near to up on the screen in it."""
        camera = self._camera
        intent = esper.component_for_entity(self.viewer, Intent)
        if self.isometric:
            camera.view = View.FIRST_PERSON
            intent.yaw = camera.yaw % 360
            intent.pitch = 0
        else:
            camera.view = View.ISOMETRIC
            camera.subject = None
            camera.quarter = int(intent.yaw // 90)

    def orbit(self, quarters: int) -> None:
        """Turn the isometric view clockwise by some quarter turns."""
        self._camera.quarter += quarters

    def zoom(self, steps: int) -> None:
        """Zoom the isometric view in, or out if `steps` is negative."""
        zoom = self._camera.wanted_zoom / ZOOM_FACTOR**steps
        self._camera.wanted_zoom = min(max(zoom, MIN_ZOOM), MAX_ZOOM)

    def _apply_settings(self) -> None:
        camera, viewer = components_of(self.viewer, Camera, Viewer)
        world, graphics = self.simulation.world, self._display.graphics
        apply_view_settings(world, self.viewer, camera, viewer, self._far_view, self._settings, graphics)

    def _share_ready(self) -> float:
        middle = column_at(esper.component_for_entity(self.viewer, Position).value)
        near = around(middle, READY_RADIUS_COLUMNS)
        return sum(key in self.report.columns for key in near) / len(near)
