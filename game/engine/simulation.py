"""One running world: its entities, its systems and its workers, advanced by a fixed timestep.

Frames come at whatever rate the machine manages, but the simulation always moves in ticks of exactly
`TICK` seconds, so that it behaves the same everywhere. Each frame's real time is added to an accumulator,
and one tick runs for each whole `TICK` in it. What is left over says how far the frame is between two
ticks, and drawing interpolates by that fraction.
"""

import os
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import count
from random import Random
from typing import Any, Protocol, Self, cast

import esper

from components import Blocks, Clock, Events
from components.ecs import switched_to
from components.rules import TICK
from components.voxels.blocks import ColumnSource
from game.engine.columns import UnsavedColumns
from game.modding.registry import ModRegistry
from game.scheduling.factory import S, create
from game.scheduling.order import ScheduleEntry
from game.scheduling.schedule import Schedule
from game.worldgen.generator import Generator
from systems import System, World
from systems.core.devices import Devices, NoDevices
from systems.core.work_budget import WorkBudget
from systems.core.workers import Workers
from systems.view.audio import Silence, Speaker

THREADS = min(max((os.cpu_count() or 2) - 1, 2), 4)
"""Worker threads for a game with a window. Beyond four, they would only queue for the GIL."""
SERVER_THREADS = min(max((os.cpu_count() or 2) - 1, 1), THREADS)
"""Worker threads for a server. Its tick needs a core to itself, unlike a window's, which often idles."""
MAX_TICKS_PER_FRAME = 8
"""After a longer stall the lost time is dropped, so that catching up cannot cause the next stall."""
SETTLE_POLL_SECONDS = 0.0005
_world_numbers = count()


class Rewindable(Protocol):
    """What a world keeps in its file, which goes back in time with the rest when a snapshot is restored."""

    def bookmark(self) -> object:
        """Something to give to `rewind` later. The file's changes are noted for as long as it exists."""

    def rewind(self, bookmark: Any) -> None:
        """Make the next save hold the world as it has just been restored. With None, only what is loaded."""


class Simulation:
    """A world with its own esper context (ECS database). Touch its entities only inside `active()`."""

    def __init__(
        self,
        registry: ModRegistry,
        columns: ColumnSource,
        seed: int,
        threads: int,
        clock: Clock | None = None,
    ) -> None:
        self.name = f"world {next(_world_numbers)}"
        self.registry = registry
        self.file: Rewindable | None = None
        self.workers = Workers(threads)
        self.budget = self.workers.budget
        events = Events(registry.content)
        self.world = World(
            registry.content,
            events,
            Blocks(registry.content, events, columns, esper_world=self.name),
            Random(seed),
            registry.handlers,
            clock or Clock(),
            esper_world=self.name,
        )
        self.services = {
            Workers: self.workers,
            WorkBudget: self.budget,
            ColumnSource: columns,
            Devices: NoDevices(),
            Speaker: Silence(),
        } | registry.services
        """By type, the objects that a system can ask for in its `__init__` (dependency injection)."""
        self.schedule = Schedule(self.world, registry.faults)
        self.world.blocks.before_unloading = self.schedule.store_pending
        self.first_and_last_systems: tuple[list[ScheduleEntry], list[ScheduleEntry]] = [], []
        """The systems that run before and after all others, whichever mods there are."""
        self.unscheduled: dict[type[System], System] = {}
        """The systems that `system` has made because they are not in the schedule."""
        self._entries: Sequence[ScheduleEntry] = ()
        self.speed = 1.0
        """Simulated seconds to one real second."""
        self.dropped_ticks = 0.0
        """How many ticks of real time have been skipped, in all, because the game had stalled."""
        self._accumulator = 0.0
        """Seconds of real time that have passed and are not yet simulated."""

    @classmethod
    def unsaved(cls, registry: ModRegistry, generator: Generator, seed: int, threads: int) -> Self:
        """A world that has no file."""
        simulation = cls(registry, UnsavedColumns(generator), seed, threads)
        simulation.world.spawn_point = generator.spawn_point()
        registry.connect(simulation.world.land, generator, seed)
        return simulation

    def active(self) -> AbstractContextManager[None]:
        """Make plain esper calls reach this world, and afterwards the one that they reached before."""
        return switched_to(self.name)

    def start(self, entries: Sequence[ScheduleEntry]) -> None:
        """Run these systems from now on."""
        first, last = self.first_and_last_systems
        self._entries = [*first, *entries, *last]
        self.schedule.arrange(self._entries, self.services)

    def restart(self, systems: Sequence[System]) -> None:
        """Close some systems, and put new instances in their places."""
        closing = set(map(id, systems))
        for kind, system in list(self.unscheduled.items()):
            if id(system) in closing:
                self.unscheduled.pop(kind).close()
        places = {place for place, system in self.schedule.systems.items() if id(system) in closing}
        self.schedule.arrange([entry for entry in self._entries if entry.place not in places], self.services)
        self.schedule.arrange(self._entries, self.services)

    def system(self, kind: type[S]) -> S:
        """The scheduled system of a class, or else one that runs only when it is called."""
        if kind not in self.schedule.systems and kind not in self.unscheduled:
            self.unscheduled[kind] = create(kind, self.world, self.services)
        return cast(S, self.schedule.systems.get(kind) or self.unscheduled[kind])

    def advance(self, seconds: float) -> None:
        """Run as many whole ticks as are due after `seconds` of real time."""
        due = self._accumulator + seconds * self.speed
        self._accumulator = min(due, MAX_TICKS_PER_FRAME * TICK)
        self.dropped_ticks += (due - self._accumulator) / TICK
        while self._accumulator >= TICK:
            self._accumulator -= TICK
            self.schedule.tick()
        self.world.clock.fraction = self._accumulator / TICK

    def work(self, systems: Sequence[System]) -> int:
        """Run some systems once with no time passing, and count the work that they have left."""
        for system in systems:
            self.world.blocks.flush()
            system.process(0.0)
        return sum(system.pending for system in systems)

    def settle(self, systems: Sequence[System]) -> None:
        """Run some systems, with no time passing, until they have no work left."""
        while self.work(systems):
            if self.workers.has_threads:
                time.sleep(SETTLE_POLL_SECONDS)  # Leaves the GIL to the workers.

    def close(self) -> None:
        self.workers.close()
        with self.active():
            self.schedule.arrange([], self.services)
            for system in self.unscheduled.values():
                system.close()
        esper.delete_world(self.name)
