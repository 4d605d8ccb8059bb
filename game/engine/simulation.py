"""One running world: its entities, its systems and its workers."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import Self, cast

import esper

from components import Blocks, Clock, Events
from components.rules import TICK
from components.voxels.blocks import ColumnSource
from game.engine.columns import Columns
from game.modding.registry import ModRegistry
from game.scheduling.order import ScheduleEntry
from game.scheduling.schedule import S, Schedule, create
from game.worldgen.generator import Generator
from systems import System, World
from systems.core.devices import Devices, NoDevices
from systems.core.workers import Workers
from systems.view.audio import Silence, Speaker

THREADS = min(max((os.cpu_count() or 2) - 1, 2), 4)
"""Beyond four, workers would only queue for the GIL between their kernels."""
SERVER_THREADS = min(max((os.cpu_count() or 2) - 1, 1), THREADS)
"""A window leaves its core idle while it waits for the screen. A busy server needs one to itself."""
MAX_TICKS_A_FRAME = 8
"""After a longer stall the lost time is dropped, so that catching up cannot cause the next stall."""
_names = (f"world {number}" for number in count())


class Simulation:
    """A world with an esper context of its own. Touch its entities only inside `active()`."""

    def __init__(
        self,
        registry: ModRegistry,
        columns: ColumnSource,
        seed: int,
        threads: int,
        clock: Clock | None = None,
    ) -> None:
        self.name = next(_names)
        self.workers = Workers(threads)
        events = Events(registry.content)
        self.world = World(
            registry.content,
            events,
            Blocks(registry.content, events, columns),
            Random(seed),
            registry.handlers,
            clock or Clock(),
        )
        self.services = {
            Workers: self.workers,
            ColumnSource: columns,
            Devices: NoDevices(),
            Speaker: Silence(),
        } | registry.services
        self.schedule = Schedule(self.world, registry.faults)
        self.outermost: tuple[list[ScheduleEntry], list[ScheduleEntry]] = [], []
        """The systems that run before and after all others, whichever mods there are."""
        self._unscheduled: dict[type[System], System] = {}
        self._owed = 0.0

    @classmethod
    def unsaved(cls, registry: ModRegistry, generator: Generator, seed: int, threads: int) -> Self:
        """A world that has no file."""
        simulation = cls(registry, Columns(generator), seed, threads)
        simulation.world.spawn_point = generator.spawn_point()
        return simulation

    @contextmanager
    def active(self) -> Iterator[None]:
        """Make plain esper calls reach this world, and afterwards the one that they reached before."""
        before = esper.current_world
        esper.switch_world(self.name)
        try:
            yield
        finally:
            esper.switch_world(before)

    def start(self, entries: Sequence[ScheduleEntry]) -> None:
        """Run these systems from now on."""
        first, last = self.outermost
        self.schedule.arrange([*first, *entries, *last], self.services)

    def system(self, kind: type[S]) -> S:
        """The scheduled system of a class, or else one that runs only when it is called."""
        if kind not in self.schedule.systems and kind not in self._unscheduled:
            self._unscheduled[kind] = create(kind, self.world, self.services)
        return cast(S, self.schedule.systems.get(kind) or self._unscheduled[kind])

    def advance(self, seconds: float) -> None:
        """Run as many whole ticks as are due after `seconds` of real time."""
        self._owed = min(self._owed + seconds, MAX_TICKS_A_FRAME * TICK)
        while self._owed >= TICK:
            self._owed -= TICK
            self.schedule.tick()
        self.world.clock.fraction = self._owed / TICK

    def work(self, systems: Sequence[System]) -> int:
        """Run some systems once with no time passing, and count the work that they have left."""
        for system in systems:
            self.world.blocks.flush()
            system.process(0.0)
        return sum(system.pending for system in systems)

    def settle(self, systems: Sequence[System]) -> None:
        """Run some systems, with no time passing, until they have no work left."""
        while self.work(systems):
            time.sleep(0.0005)  # Leaves the GIL to the workers.

    def close(self) -> None:
        self.workers.close()
        with self.active():
            self.schedule.arrange([], self.services)
            for system in self._unscheduled.values():
                system.close()
        esper.delete_world(self.name)
