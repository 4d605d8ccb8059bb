"""The base class of every system, and the phases that they run in."""

from enum import StrEnum

import esper

from systems.core.world import World


class Phase(StrEnum):
    """The parts of a tick, in order. `PRESENT` runs once for each frame instead."""

    INPUT = "input"
    SIMULATE = "simulate"
    WORLD = "world"
    PRESENT = "present"


class System(esper.Processor):
    """One piece of behaviour: the S of the entity component system (ECS).

    Reach entities with plain esper calls, and blocks, events and the clock through `self.world`.
    `self.world` is set before `__init__` runs. A parameter of `__init__` is filled with whatever
    `mod.provide` supplied for its annotated type.
    """

    world: World

    def process(self, dt: float) -> None:
        """Advance by `dt` seconds."""
        raise NotImplementedError(f"{type(self).__name__} needs a process(self, dt) method")

    @property
    def pending(self) -> int:
        """How many pieces of work it has yet to finish on later ticks."""
        return 0

    def store_pending(self) -> None:
        """Move the work that waits in its readers or its own fields to where it is saved.

        Called before each save, and before any column unloads.
        """

    def after_restore(self) -> None:
        """Called once a snapshot has been restored, to refresh whatever `@transient` has left out of it."""

    def close(self) -> None:
        """Release what the garbage collector cannot, as the world closes."""
