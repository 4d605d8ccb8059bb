"""Runs the real game with default settings, walks and builds in it, and prints its timings as JSON.

It is also the mod that does the walking. Its arguments are those of `play`.
"""

import json
import os
import signal
import sys
import time
from itertools import pairwise
from statistics import mean

import esper

from components import ChunkMesh, ColumnMeshed, Intent, Position
from components.grid import cell_at
from game import Mod, cli
from game.home import home
from game.screens.context import starting_graphics
from systems import InputSystem, LightingSystem, Phase, System

SETTLE, WALK, EDITS = 3.0, 15.0, 20
flips: list[float] = []
ticks: list[float] = []


class Walk(System):
    """Starts the clock on a tick, and walks on whatever is in the way."""

    def process(self, dt: float) -> None:
        ticks.append(-time.perf_counter())
        for _, intent in esper.get_component(Intent):
            intent.forward = intent.jump = SETTLE < self.world.clock.seconds < SETTLE + WALK
            intent.yaw += 6 * dt


class EndTick(System):
    def process(self, dt: float) -> None:
        ticks[-1] += time.perf_counter()


class Watch(System):
    """Runs after rendering. It times the walk, then some edits until each is drawn, then a reload."""

    def __init__(self) -> None:
        self.meshed = self.world.events.reader(ColumnMeshed)
        self.terrain_frame = 0
        self.walk: list[float] = []
        self.edit: tuple[int, tuple[int, int]] | None = None
        self.delays: list[int] = []
        self.saved_mod: float | None = None

    def process(self, dt: float) -> None:
        self.terrain_frame = self.terrain_frame or len(flips)
        meshed = {event.key for event in self.meshed}
        if self.world.clock.seconds < SETTLE + WALK:
            self.walk += [dt] * (self.world.clock.seconds > SETTLE)
        elif len(self.delays) == EDITS:
            self.time_a_reload()
        elif self.edit is None:
            [(_, (position, _))] = esper.get_components(Position, Intent)
            x, y, z = cell_at(position.value)
            self.world.blocks[x, y + 3, z] = "air" if self.world.blocks[x, y + 3, z] != "air" else "glowstone"
            self.edit = len(flips), (x >> 4, z >> 4)
        elif self.edit[1] in meshed and not esper.has_component(
            self.world.blocks.chunks[self.edit[1]].entity, ChunkMesh
        ):
            self.delays.append(len(flips) - self.edit[0])
            self.edit = None

    def time_a_reload(self) -> None:
        if self.saved_mod is None:
            (home() / "mods").mkdir(exist_ok=True)
            (home() / "mods" / "gems.py").write_text("def setup(mod): mod.add_block('ruby', color='#c0203a')")
            self.saved_mod = time.time()
        elif "gems:ruby" in self.world.content.blocks and self.saved_mod:
            self.report(time.time() - self.saved_mod)
            self.saved_mod = 0

    def report(self, reload: float) -> None:
        loading = flips[: self.terrain_frame + 1]
        figures = {
            "launch": loading[-1] - float(os.environ["LAUNCHED"]),
            "stall": max(b - a for a, b in pairwise(loading)) * 1000,
            "tick": mean(ticks[int(SETTLE * 60) : int((SETTLE + WALK) * 60) - 1]) * 1000,
            "frames": len(self.walk) / sum(self.walk),
            "edit": max(self.delays),
            "reload": reload,
        }
        print(json.dumps(figures))
        signal.raise_signal(signal.SIGTERM)


def setup(mod: Mod) -> None:
    mod.add_system(Walk, after=InputSystem)
    mod.add_system(EndTick, after=LightingSystem)
    mod.add_system(Watch, phase=Phase.PRESENT)


def main() -> None:
    with starting_graphics(headless=False):
        from game.screens.window import Window

    def flip(window: Window) -> None:
        super(Window, window).flip()
        flips.append(time.time())

    Window.flip = flip
    sys.argv[1:] = ["play", *sys.argv[1:], "--mod", __file__]
    cli.main()
