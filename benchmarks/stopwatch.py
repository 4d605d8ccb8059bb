"""Runs the real game, plays one of the scenarios below in it, and prints its timings as JSON.

This file is also the mod that does the playing. Its arguments are a scenario's name, and then the arguments
of the `play` command.
"""

import json
import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import inf
from statistics import fmean, median, quantiles
from typing import Any

import esper
from pyglm import glm

from benchmarks.machine import resident_megabytes
from components import Body, ChunkMesh, DroppedItem, Intent, ItemStack, Player, Position, Velocity, Viewer
from components.ecs import components_of
from components.events.builtin import ColumnMeshed
from components.land import FarView
from components.voxels.grid import ColumnKey, cell_at
from game import Mod, cli
from game.process.paths import home
from game.screens.window.context import starting_graphics
from systems import InputSystem, LightingSystem, MovementSystem, Phase, System, World, teleport
from systems.actions.items import make_dropped_item
from systems.rendering.display import Display
from systems.rendering.report import RenderReport
from systems.shared.chunks.view_range import columns_in, view_range_of

Measurements = dict[str, float]
Scenario = Generator[None, None, Measurements]
"""A coroutine that yields to let a frame pass, and returns what it measured."""
WALKING_SECONDS = 10.0
VIEWING_SECONDS = 12.0
WHOLE_HORIZON = 0.9
"""The fog draws back ever more slowly, so this share of the way counts as all of it."""
EDITS = 20
ALTITUDE = 100
HOLE_RADIUS_COLUMNS = 4
"""A column this near that is not drawn yet counts as a hole in the view."""
frame_end_times: list[float] = []
swap_cpu_seconds: list[float] = []
"""The CPU time of each buffer swap, which for a software renderer is copying the picture."""
tick_seconds: list[float] = []
screens: list[Any] = []
"""The window's stack of screens, as it was after the last frame."""
autopilot: list[Callable[[], object]] = []
"""What moves the player on each tick."""


class RunningGame:
    """The world and the player that a scenario acts on."""

    def __init__(self, world: World, display: Display) -> None:
        self.world = world
        self.display = display
        self.player = esper.get_component(Player)[0][0]
        self.position, self.viewer = components_of(self.player, Position, Viewer)

    def wait(self, seconds: float) -> Generator[None, None, list[float]]:
        """Let some time pass, and return the length of each frame in it, in milliseconds."""
        first = len(frame_end_times) - 1
        while frame_end_times[-1] < frame_end_times[first] + seconds:
            yield
        return [(b - a) * 1000 for a, b in pairwise(frame_end_times[first:])]

    def missing_columns(self, distance: int) -> list[ColumnKey]:
        """The columns within a distance whose first mesh has yet to reach the GPU."""
        drawn = render_report().columns
        return [
            key
            for key in columns_in((view_range_of(self.position, self.viewer)[0], distance), 0)
            if key not in drawn
        ]

    def fill_the_view(self) -> Generator[None, None, None]:
        while self.missing_columns(self.viewer.distance):
            yield from self.wait(0.002 * self.viewer.distance)
        while (
            render_report().horizon < WHOLE_HORIZON * esper.component_for_entity(self.player, FarView).reach
        ):
            yield

    def fly(self, speed: float) -> None:
        """Fly the player east, at a height that clears all but the mountains, and climb over those."""
        body, velocity, intent = components_of(self.player, Body, Velocity, Intent)
        intent.yaw, intent.pitch = 90, -15
        teleport(self.player, (self.position.value.x, ALTITUDE, self.position.value.z))

        def steer() -> None:
            x, y, z = cell_at(self.position.value)
            ahead = (self.world.blocks[x + step, y - 4, z] for step in range(0, round(speed), 3))
            rising = body.against_wall or any(block not in ("air", None) for block in ahead)
            climb = 0.0
            if rising:
                climb = 2 * speed
            elif y > ALTITUDE:
                climb = -4
            body.flying = True
            velocity.value = glm.dvec3(speed, climb, 0)

        autopilot[:] = [steer]


def launch(game: RunningGame) -> Scenario:
    """Time the first frame of the world, the longest stall before it, and the loading of the whole view."""
    launched = float(os.environ["LAUNCHED"])
    yield
    measurements = {
        "launch": frame_end_times[-1] - launched,
        "stall": max(b - a for a, b in pairwise(frame_end_times)) * 1000,
    }
    yield from game.fill_the_view()
    return measurements | {"whole view": time.time() - launched}


def stand(game: RunningGame) -> Scenario:
    """Launch, walk, build, and save a mod."""
    measurements = yield from launch(game)
    yield from game.wait(3)

    intent = esper.component_for_entity(game.player, Intent)
    first_tick = len(tick_seconds)

    def walk() -> None:
        intent.forward = 1
        intent.jump = True
        intent.yaw += 0.1

    autopilot[:] = [walk]
    frames = yield from game.wait(WALKING_SECONDS)
    autopilot.clear()
    measurements |= {"walking": 1000 / fmean(frames), "tick": fmean(tick_seconds[first_tick:]) * 1000}
    yield from game.wait(1)
    delays = []
    for _ in range(EDITS):
        delays.append((yield from _edit(game)))
    (home() / "mods").mkdir(exist_ok=True)
    (home() / "mods" / "gems.py").write_text("def setup(mod): mod.add_block('ruby', color='#c0203a')")
    saved = time.time()
    while "gems:ruby" not in game.world.content.blocks:
        yield
    return measurements | {"edit": max(delays), "reload": time.time() - saved}


def view(game: RunningGame) -> Scenario:
    """Stand and look north, at about noon. Time passes, so that shadows have to move."""
    game.world.rules.spawning = False
    game.world.clock.hour = 11.8
    yield from game.fill_the_view()
    yield from game.wait(2)
    frames = yield from game.wait(VIEWING_SECONDS)
    return {"frames": 1000 / fmean(frames), "memory": resident_megabytes()}


def arrive(game: RunningGame) -> Scenario:
    """Time the filling in of the horizon. A graphics card would leave the cores free, so nothing is drawn."""
    with _nothing_drawn(game.display):
        began = time.time()
        yield from game.fill_the_view()
        filled = time.time() - began
        yield from game.wait(2)
    return {"filled": filled, "memory": resident_megabytes()}


def cpu(game: RunningGame) -> Scenario:
    """Stand and turn, once all the land is there."""
    with _nothing_drawn(game.display):
        yield from game.fill_the_view()
        intent = esper.component_for_entity(game.player, Intent)
        autopilot[:] = [lambda: setattr(intent, "yaw", intent.yaw + 1)]
        yield from game.wait(3)
        began = time.thread_time() - sum(swap_cpu_seconds)
        frames = yield from game.wait(6)
        spent = time.thread_time() - sum(swap_cpu_seconds) - began
    yield from game.wait(2)
    return {"cpu": spent * 1000 / len(frames), "memory": resident_megabytes()}


def fly(game: RunningGame) -> Scenario:
    """Fly for a minute at 20 blocks a second, timing the frames and counting holes in the view."""
    yield from game.fill_the_view()
    game.fly(20)
    yield from game.wait(1)
    start = game.position.value.x
    holes = 0
    frames: list[float] = []
    while sum(frames) < 60_000:
        frames += yield from game.wait(0.2)
        holes = max(holes, len(game.missing_columns(HOLE_RADIUS_COLUMNS)))
    measurements = {
        "median": median(frames),
        "99th": quantiles(frames, n=100)[-1],
        "longest": max(frames),
        "holes": holes,
    }
    return measurements | {"speed": (game.position.value.x - start) / 60}


def fly_unseen(game: RunningGame) -> Scenario:
    """Fly for half a minute with nothing drawn, so that any stall is the game's own."""
    with _nothing_drawn(game.display):
        game.fly(20)
        yield from game.fill_the_view()
        frames: list[float] = []
        least = inf
        while sum(frames) < 30_000:
            frames += yield from game.wait(0.1)
            least = min(least, render_report().horizon)
    return {"longest": max(frames), "horizon": least}


def far(game: RunningGame) -> Scenario:
    """Fly 10,000 blocks as fast as the land appears."""
    start = game.position.value.x
    measurements = {}
    with _nothing_drawn(game.display):
        for blocks in range(0, 10_001, 16):
            teleport(game.player, (start + blocks, 200, game.position.value.z))
            esper.component_for_entity(game.player, Body).flying = True
            while game.missing_columns(game.viewer.distance - 2):
                yield
            if blocks in (2496, 10_000):
                measurements[f"after {round(blocks, -2)}"] = resident_megabytes()
    return measurements


def linger(game: RunningGame) -> Scenario:
    """Turn on the spot for twelve minutes, among 1,000 dropped items and twenty animals."""
    yield from game.fill_the_view()
    x, y, z = game.position.value
    for number in range(1000):
        dz, dx = divmod(number, 32)
        item = make_dropped_item(ItemStack("iron_pickaxe"), (x + dx + 4, y + 10, z + dz - 16))
        esper.component_for_entity(item, DroppedItem).seconds_left = 3600
    for number in range(20):
        game.world.spawn("woolback", (x - 6, y + 3, z + number - 10))
    intent = esper.component_for_entity(game.player, Intent)
    autopilot[:] = [lambda: setattr(intent, "yaw", (intent.yaw + 1) % 360)]
    measurements = {}
    for minutes in range(1, 13):
        yield from game.wait(60)
        # These lists would be a leak of the benchmark's own.
        del frame_end_times[:-1], swap_cpu_seconds[:], tick_seconds[:]
        measurements[f"after {minutes}"] = resident_megabytes()
    return measurements


@contextmanager
def _nothing_drawn(display: Display) -> Iterator[None]:
    """Skip the GPU's work by conditional rendering, so that only the game's own CPU time is measured.

    The driver still takes every call, but each draw depends on a query that no sample has passed. The game
    makes the calls that it would for a graphics card, so it does not cull single quads.
    """
    from pyglet import gl

    culled_each_quad, display.culls_each_quad = display.culls_each_quad, False
    query = gl.GLuint()
    gl.glGenQueries(1, query)
    gl.glBeginQuery(gl.GL_SAMPLES_PASSED, query)
    gl.glEndQuery(gl.GL_SAMPLES_PASSED)
    gl.glBeginConditionalRender(query, gl.GL_QUERY_WAIT)
    yield
    gl.glEndConditionalRender()
    display.culls_each_quad = culled_each_quad


def _edit(game: RunningGame) -> Generator[None, None, int]:
    """Change a block above the player, and return how many frames pass until the change is drawn."""
    blocks = game.world.blocks
    x, y, z = cell_at(game.position.value)
    frame = len(frame_end_times)
    meshed = game.world.events.reader(ColumnMeshed)
    blocks[x, y + 3, z] = "air" if blocks[x, y + 3, z] != "air" else "glowstone"
    chunk = blocks.chunks[x >> 4, z >> 4]
    while all(event.key != chunk.key for event in meshed.queue) or esper.has_component(
        chunk.entity, ChunkMesh
    ):
        yield
    return len(frame_end_times) - frame


class AutopilotSystem(System):
    def process(self, dt: float) -> None:
        for steer in autopilot:
            steer()


class BeginTickSystem(System):
    def process(self, dt: float) -> None:
        tick_seconds.append(-time.perf_counter())


class EndTickSystem(System):
    def process(self, dt: float) -> None:
        tick_seconds[-1] += time.perf_counter()


class ScenarioSystem(System):
    """Resumes the scenario after each frame is drawn. When it ends, prints its results and stops the game."""

    def __init__(self, display: Display) -> None:
        self.scenario = SCENARIOS[os.environ["SCENARIO"]](RunningGame(self.world, display))

    def process(self, dt: float) -> None:
        try:
            next(self.scenario)
        except StopIteration as end:
            if end.value:
                print(json.dumps(end.value))
            signal.raise_signal(signal.SIGTERM)
        except Exception:
            # The game would switch this system off and play on for ever.
            signal.raise_signal(signal.SIGTERM)
            raise


SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (launch, stand, view, arrive, cpu, fly, fly_unseen, far, linger)
}


def render_report() -> RenderReport:
    if not screens[-1].plays:
        raise RuntimeError(f"The game is on the screen {screens[-1].caption!r}. Its window needs the focus.")
    report: RenderReport = screens[-1]._scene.report
    return report


def setup(mod: Mod) -> None:
    mod.add_system(BeginTickSystem, before=InputSystem)
    mod.add_system(AutopilotSystem, after=MovementSystem)
    mod.add_system(EndTickSystem, after=LightingSystem)
    mod.add_system(ScenarioSystem, phase=Phase.PRESENT)


def main() -> None:
    with starting_graphics(headless=False):
        from game.screens.window.window import Window

    def flip(window: Window) -> None:
        began = time.thread_time()
        super(Window, window).flip()
        swap_cpu_seconds.append(time.thread_time() - began)
        screens[:] = window._stack.screens
        frame_end_times.append(time.time())

    Window.flip = flip
    os.environ["SCENARIO"] = sys.argv[1]
    sys.argv[1:] = ["play", *sys.argv[2:], "--mod", __file__]
    cli.main()
