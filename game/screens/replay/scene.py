"""Drawing a replay, and playing its sounds, with the same systems that present a game.

Those run in a schedule of their own. Their `World` has the replay's entities and clock, but the mirrored
terrain, and its own events and random generator, so nothing that they do comes back to the replay.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from math import exp
from random import Random

import esper
from pyglm import glm

from components import ColumnLoaded, ColumnUnloaded, Intent, Position, Sky, Sound, View
from components.ecs import switched_to
from components.entities.intent import look_direction
from components.events.builtin import ColumnEdited, ColumnLit, ColumnMeshed
from components.events.circuits import StatesSwitched
from components.voxels.grid import around, column_at
from game.engine.simulation import THREADS
from game.replays.playback import Playback
from game.scheduling.schedule import Schedule
from game.screens.play.scene import READY_RADIUS_COLUMNS, apply_view_settings
from game.screens.replay.free_camera import FreeCamera
from game.screens.replay.lending import SPECTATOR, lending
from game.screens.replay.terrain import MirroredTerrain
from game.settings.values import Settings
from systems import GhostSystem, LookSystem, MeshingSystem, Phase, RenderSystem
from systems.actions.weather import show_weather
from systems.core.workers import Workers
from systems.rendering.display import Display
from systems.rendering.report import RenderReport
from systems.view.audio import Speaker

LEFT_OUT = (LookSystem, GhostSystem, MeshingSystem)
"""Nobody steers a replay's players, and the terrain does its own meshing."""
TERRAIN_EVENTS = (ColumnLoaded, ColumnUnloaded, ColumnEdited, ColumnLit, ColumnMeshed, StatesSwitched)
"""The mirrored terrain has its own of these."""
LOOK_SMOOTHING_PER_SECOND = 20.0
"""An agent turns in jerks, and so does a player in slow motion."""
MAX_ANIMATED_SECONDS = 0.25
OVERHEAD_START_BLOCKS = 14.0
"""A free camera that leaves the isometric view starts this far back from its middle."""


class ReplayRenderSystem(RenderSystem):
    """Draws the replay's entities among the mirrored terrain's meshes."""

    real_seconds = 0.0
    """The length of the frame. Eyes adapt to the dark even while the replay is paused."""

    def process(self, dt: float) -> None:
        super().process(self.real_seconds)

    def upload_meshes(self) -> None:
        with switched_to(self.world.blocks.esper_world):
            super().upload_meshes()


class ReplayScene:
    """A replay seen by one of its players, or with a `free_camera`, by nobody in it."""

    def __init__(self, playback: Playback, settings: Settings, display: Display, speaker: Speaker) -> None:
        self.simulation = simulation = playback.simulation
        self.report = RenderReport()
        self.player: int | None = None
        self.free_camera: FreeCamera | None = None
        self._settings = settings
        self._display = display
        replayed = simulation.world
        self.terrain = terrain = MirroredTerrain(
            replayed, playback.registry, playback.generator, playback.seed, THREADS
        )
        self.camera = terrain.camera
        self.camera.eye = replayed.spawn_point + glm.dvec3(0, 2, 0)
        mirror = terrain.world
        self.world = replace(
            replayed,
            blocks=mirror.blocks,
            events=mirror.events,
            land=mirror.land,
            handlers=mirror.handlers,
            random=Random(),
        )
        self._events = replayed.events.reader(object)
        self._look: tuple[float, float] | None = None
        """The player's yaw and pitch, smoothed."""
        self._schedule = Schedule(self.world, playback.registry.faults)
        entries = [
            replace(entry, system=ReplayRenderSystem) if entry.place is RenderSystem else entry
            for entry in playback.registry.systems
            if entry.phase is Phase.PRESENT and entry.place not in LEFT_OUT
        ]
        own = {
            Display: display,
            RenderReport: self.report,
            Speaker: speaker,
            Workers: terrain.simulation.workers,
        }
        self._follow_replay()
        with simulation.active():
            self._schedule.arrange(entries, simulation.services | own)
        renderer = self._schedule.systems[RenderSystem]
        assert isinstance(renderer, ReplayRenderSystem)
        self._renderer = renderer

    def follow(self, player: int | None) -> None:
        """See through a player's eyes. With None, the camera is left free, where it is."""
        if player != self.player:
            self._look = None
        self.player = player
        if player is None:
            self.set_free()

    def set_free(self) -> FreeCamera:
        if self.free_camera is None:
            self.free_camera = FreeCamera(self.camera)
            if self.camera.view is View.ISOMETRIC:
                self.free_camera.eye -= (
                    look_direction(self.camera.yaw, self.camera.pitch) * OVERHEAD_START_BLOCKS
                )
            self.set_view(View.BEHIND)
        return self.free_camera

    def set_view(self, view: View) -> None:
        if view is View.ISOMETRIC:
            self.camera.quarter = int(self.camera.yaw // 90)
        self.camera.view = view
        self.camera.subject = None

    def prepare(self) -> float:
        """Load terrain behind the progress screen. Returns the share of the nearest columns that is ready."""
        with self.simulation.active():
            centre = self._centre()
            self._apply_settings()
        work_left = self.terrain.update(centre)
        self._renderer.upload_meshes()
        near = around(column_at(centre), READY_RADIUS_COLUMNS)
        return sum(key in self.report.columns for key in near) / len(near) if work_left else 1.0

    def skip_events(self) -> None:
        """Forget what has happened since the last frame, which a seek has jumped over."""
        self._events.queue.clear()
        self._look = None

    def draw(self, dt: float, replayed_seconds: float, fraction: float, is_quiet: bool) -> None:
        """Draw a frame that took `dt` seconds, in which `replayed_seconds` passed in the replay."""
        self._follow_replay()
        clock = self.world.clock
        for event in self._events:
            if not isinstance(event, TERRAIN_EVENTS) and not (is_quiet and isinstance(event, Sound)):
                self.world.events.emit(event)
        recorded_fraction, clock.fraction = clock.fraction, fraction
        try:
            with self.simulation.active():
                self._apply_settings()
                self._smooth_look(max(dt, replayed_seconds))
                self._place_camera(is_paused=not replayed_seconds)
                centre = self._centre()
            self.terrain.update(centre)
            self._renderer.real_seconds = dt
            with self.seen():
                self._schedule.present(min(replayed_seconds, MAX_ANIMATED_SECONDS))
        finally:
            clock.fraction = recorded_fraction

    @contextmanager
    def seen(self) -> Iterator[None]:
        """Inside this the replay is active, and its viewer has the camera, as the HUD needs too."""
        terrain = self.terrain
        components: list[object] = [self.camera, terrain.viewer, terrain.far_view]
        with self.simulation.active():
            if self.free_camera or self.player is None:
                sky = Sky()
                show_weather(self.world, sky, self.camera.eye)
                viewer = SPECTATOR
                components += [Position(self.camera.eye), sky]
            else:
                viewer = self.player
                intent = copy(esper.component_for_entity(viewer, Intent))
                intent.yaw, intent.pitch = self._look or (intent.yaw, intent.pitch)
                intent.actions = deque()
                components.append(intent)
            with lending(viewer, components):
                yield

    def close(self) -> None:
        with self.simulation.active():
            self._schedule.arrange([], {})
        self.terrain.close()

    def _follow_replay(self) -> None:
        replayed, world = self.simulation.world, self.world
        world.clock, world.rules, world.weather = replayed.clock, replayed.rules, replayed.weather
        world.show = replayed.show

    def _centre(self) -> glm.dvec3:
        if self.free_camera or self.player is None:
            return self.camera.eye
        return esper.component_for_entity(self.player, Position).value

    def _apply_settings(self) -> None:
        terrain = self.terrain
        player = SPECTATOR if self.player is None else self.player
        components = self.camera, terrain.viewer, terrain.far_view
        apply_view_settings(self.world, player, *components, self._settings, self._display.graphics)

    def _smooth_look(self, dt: float) -> None:
        if self.player is None:
            return
        intent = esper.component_for_entity(self.player, Intent)
        yaw, pitch = self._look or (intent.yaw, intent.pitch)
        ease = 1 - exp(-LOOK_SMOOTHING_PER_SECOND * dt)
        shortest_turn = (intent.yaw - yaw + 180) % 360 - 180
        self._look = (yaw + shortest_turn * ease) % 360, pitch + (intent.pitch - pitch) * ease

    def _place_camera(self, is_paused: bool) -> None:
        """The camera systems place it for a player, but ease the isometric view only while time passes."""
        camera = self.camera
        if free := self.free_camera:
            camera.eye, camera.yaw, camera.pitch = free.eye, free.yaw, free.pitch
            camera.roll, camera.widening, camera.ceiling = 0.0, 1.0, None
        elif camera.view is View.ISOMETRIC and is_paused:
            camera.yaw = 45.0 + 90 * camera.quarter
            camera.zoom = camera.wanted_zoom
