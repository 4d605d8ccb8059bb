"""Runs the real game, plays one of the scenes below in it, and prints its timings as JSON.

It is also the mod that does the playing. Its arguments are a scene's name, and then those of `play`.
"""

import json
import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from itertools import pairwise
from statistics import fmean, median, quantiles
from typing import Any

import esper
from pyglm import glm

from benchmarks.machine import resident_megabytes
from components import Body, ChunkMesh, Intent, Player, Position, Velocity, Viewer
from components.ecs import components_of
from components.events.builtin import ColumnMeshed
from components.voxels.grid import ColumnKey, cell_at
from game import Mod, cli
from game.process.paths import home
from game.screens.window.context import starting_graphics
from systems import InputSystem, LightingSystem, MovementSystem, Phase, System, World, teleport
from systems.shared.chunks.view_range import columns_in, view_range_of

Figures = dict[str, float]
Scene = Generator[None, None, Figures]
"""It yields to let a frame pass."""
COUNTED, WALK, EDITS = 15.0, 10.0, 20
ALTITUDE, HOLE_REACH = 100, 4
flips: list[float] = []
swaps: list[float] = []
"""The CPU time of each, which for a software renderer is copying the picture."""
ticks: list[float] = []
screens: list[Any] = []
pilot: list[Callable[[], object]] = []
"""What moves the player on each tick."""


class Stage:
    def __init__(self, world: World) -> None:
        self.world, self.player = world, esper.get_component(Player)[0][0]
        self.position, self.viewer = components_of(self.player, Position, Viewer)

    def wait(self, seconds: float) -> Generator[None, None, list[float]]:
        """Gives the length of each frame meanwhile, in milliseconds."""
        first = len(flips) - 1
        while flips[-1] < flips[first] + seconds:
            yield
        return [(b - a) * 1000 for a, b in pairwise(flips[first:])]

    def missing(self, distance: int) -> list[ColumnKey]:
        """The columns within a distance whose first mesh has yet to reach the GPU."""
        drawn = terrain().columns
        return [
            key
            for key in columns_in((view_range_of(self.position, self.viewer)[0], distance), 0)
            if key not in drawn
        ]

    def fill_the_view(self) -> Generator[None, None, None]:
        while self.missing(self.viewer.distance):
            yield from self.wait(0.002 * self.viewer.distance)

    def fly(self, speed: float) -> None:
        """East, at a height that clears all but the mountains, which it climbs."""
        body, velocity, intent = components_of(self.player, Body, Velocity, Intent)
        intent.yaw, intent.pitch = 90, -15
        teleport(self.player, (self.position.value.x, ALTITUDE, self.position.value.z))

        def steer() -> None:
            x, y, z = cell_at(self.position.value)
            ahead = (self.world.blocks[x + step, y - 4, z] for step in range(0, round(speed), 3))
            rising = body.against_wall or any(block not in ("air", None) for block in ahead)
            body.flying, velocity.value = (
                True,
                glm.dvec3(speed, 2 * speed if rising else -4 * (y > ALTITUDE), 0),
            )

        pilot[:] = [steer]


def launch(stage: Stage) -> Scene:
    launched = float(os.environ["LAUNCHED"])
    yield
    figures = {"launch": flips[-1] - launched, "stall": max(b - a for a, b in pairwise(flips)) * 1000}
    yield from stage.fill_the_view()
    return figures | {"whole view": time.time() - launched}


def stand(stage: Stage) -> Scene:
    """Launch, stand at the spawn point, walk, build, and save a mod."""
    figures = yield from launch(stage)
    yield from stage.wait(3)
    frames = yield from stage.wait(COUNTED)
    figures |= {
        "frames": 1000 / fmean(frames),
        "quads": terrain().quads_drawn,
        "memory": resident_megabytes(),
    }
    intent, first_tick = esper.component_for_entity(stage.player, Intent), len(ticks)

    def walk() -> None:
        intent.forward, intent.jump, intent.yaw = 1, True, intent.yaw + 0.1

    pilot[:] = [walk]
    frames = yield from stage.wait(WALK)
    pilot.clear()
    figures |= {"walking": 1000 / fmean(frames), "tick": fmean(ticks[first_tick:]) * 1000}
    yield from stage.wait(1)
    delays = []
    for _ in range(EDITS):
        delays.append((yield from _edit(stage)))
    (home() / "mods").mkdir(exist_ok=True)
    (home() / "mods" / "gems.py").write_text("def setup(mod): mod.add_block('ruby', color='#c0203a')")
    saved = time.time()
    while "gems:ruby" not in stage.world.content.blocks:
        yield
    return figures | {"edit": max(delays), "reload": time.time() - saved}


def cpu(stage: Stage) -> Scene:
    """Stand and turn, once all the land is there."""
    with _nothing_drawn():
        yield from stage.fill_the_view()
        intent = esper.component_for_entity(stage.player, Intent)
        pilot[:] = [lambda: setattr(intent, "yaw", intent.yaw + 1)]
        yield from stage.wait(3)
        began = time.thread_time() - sum(swaps)
        frames = yield from stage.wait(6)
        spent = time.thread_time() - sum(swaps) - began
    yield from stage.wait(2)
    return {"cpu": spent * 1000 / len(frames), "memory": resident_megabytes()}


def fly(stage: Stage) -> Scene:
    yield from stage.fill_the_view()
    stage.fly(20)
    yield from stage.wait(1)
    start, holes, frames = stage.position.value.x, 0, list[float]()
    while sum(frames) < 60_000:
        frames += yield from stage.wait(0.2)
        holes = max(holes, len(stage.missing(HOLE_REACH)))
    figures = {
        "median": median(frames),
        "99th": quantiles(frames, n=100)[-1],
        "longest": max(frames),
        "holes": holes,
    }
    return figures | {"speed": (stage.position.value.x - start) / 60}


def far(stage: Stage) -> Scene:
    """Fly 10,000 blocks as fast as the land appears."""
    start, figures = stage.position.value.x, {}
    with _nothing_drawn():
        for blocks in range(0, 10_001, 16):
            teleport(stage.player, (start + blocks, 200, stage.position.value.z))
            esper.component_for_entity(stage.player, Body).flying = True
            while stage.missing(stage.viewer.distance - 2):
                yield
            if blocks in (2496, 10_000):
                figures[f"after {round(blocks, -2)}"] = resident_megabytes()
    return figures


@contextmanager
def _nothing_drawn() -> Iterator[None]:
    """The driver still takes every call, but each draw depends on a query that no sample has passed."""
    from pyglet import gl

    gl.glGenQueries(1, query := gl.GLuint())
    gl.glBeginQuery(gl.GL_SAMPLES_PASSED, query)
    gl.glEndQuery(gl.GL_SAMPLES_PASSED)
    gl.glBeginConditionalRender(query, gl.GL_QUERY_WAIT)
    yield
    gl.glEndConditionalRender()


def _edit(stage: Stage) -> Generator[None, None, int]:
    """Gives the frames until it is drawn."""
    blocks, (x, y, z), frame = stage.world.blocks, cell_at(stage.position.value), len(flips)
    meshed = stage.world.events.reader(ColumnMeshed)
    blocks[x, y + 3, z] = "air" if blocks[x, y + 3, z] != "air" else "glowstone"
    chunk = blocks.chunks[x >> 4, z >> 4]
    while all(event.key != chunk.key for event in meshed.queue) or esper.has_component(
        chunk.entity, ChunkMesh
    ):
        yield
    return len(flips) - frame


class Pilot(System):
    def process(self, dt: float) -> None:
        for steer in pilot:
            steer()


class BeginTick(System):
    def process(self, dt: float) -> None:
        ticks.append(-time.perf_counter())


class EndTick(System):
    def process(self, dt: float) -> None:
        ticks[-1] += time.perf_counter()


class Director(System):
    """Runs after rendering."""

    def __init__(self) -> None:
        self.scene = SCENES[os.environ["SCENE"]](Stage(self.world))

    def process(self, dt: float) -> None:
        try:
            next(self.scene)
        except StopIteration as end:
            if end.value:
                print(json.dumps(end.value))
            signal.raise_signal(signal.SIGTERM)


SCENES = {scene.__name__: scene for scene in (launch, stand, cpu, fly, far)}


def terrain() -> Any:
    return screens[-1]._scene.rendering.renderer.terrain


def setup(mod: Mod) -> None:
    mod.add_system(BeginTick, before=InputSystem)
    mod.add_system(Pilot, after=MovementSystem)
    mod.add_system(EndTick, after=LightingSystem)
    mod.add_system(Director, phase=Phase.PRESENT)


def main() -> None:
    with starting_graphics(headless=False):
        from game.screens.window.window import Window

    def flip(window: Window) -> None:
        began = time.thread_time()
        super(Window, window).flip()
        swaps.append(time.thread_time() - began)
        screens[:] = window._stack.screens
        flips.append(time.time())

    Window.flip = flip
    os.environ["SCENE"], sys.argv[1:] = sys.argv[1], ["play", *sys.argv[2:], "--mod", __file__]
    cli.main()
