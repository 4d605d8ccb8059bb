"""The boundary of the simulation: where things that come from outside it cross in, and can be recorded.

The simulation is deterministic, so its starting state and its inputs decide all that it does. The inputs are
whatever depends on a person or on real time: devices, guests, commands, scripts, saves and worker threads.
While a world is being recorded, `world.blocks.boundary` is told of them. Otherwise it is None.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, Protocol

from numpy.typing import NDArray

from components.chunk import Chunk
from components.voxels.grid import Cell

Chore = Literal["tidy", "store_pending"]
"""The methods of the schedule that run the simulation's own code between two ticks."""


class Boundary(Protocol):
    """An observer of what crosses into a simulation. It ignores the calls that the simulation makes."""

    external_places: frozenset[type]
    """The places in the schedule whose systems bring something in from outside."""

    # The schedule

    def begin_tick(self) -> None: ...

    def end_tick(self) -> None: ...

    def begin_external(self, place: type) -> None: ...

    def end_external(self) -> None: ...

    def doing(self, chore: Chore) -> AbstractContextManager[None]: ...

    # The blocks

    def block_written(self, cell: Cell, block_id: int, by_script: bool) -> None:
        """Called just after its `BlockChanged` is emitted."""

    def box_painted(self, corner: Cell, ids: NDArray[Any]) -> None:
        """Called for each column's part of a box."""

    def data_added(self, cell: Cell) -> None:
        """Called just after its `BlockDataAdded` is emitted."""

    def column_lit(self, chunk: Chunk) -> None: ...

    def column_arriving(self, chunk: Chunk) -> AbstractContextManager[None]:
        """Wraps the loading of a column's entities."""

    def columns_leaving(self, chunks: Sequence[Chunk]) -> AbstractContextManager[None]:
        """Wraps the unloading of some columns' entities."""

    # Code that runs outside the simulation. It calls these before it changes anything.

    def watch_data(self, cell: Cell) -> None:
        """A block's data may be about to change."""

    def watch_entity(self, entity: int, *kinds: type) -> None:
        """Some of an entity's components may be about to change, and it may gain or lose others."""

    def watch_world(self) -> None:
        """The clock, the weather, the spawn point, the random generator or a mod's storage may change."""

    def watch_everything(self) -> None:
        """Anything at all may change before the next tick. This is slow, so it is for a mod's code."""

    def command_typed(self, player: int, line: str) -> None: ...
