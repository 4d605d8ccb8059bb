"""Switching a system off for a while, to see what it did, in a way that loses nothing.

The events that such a system would have read are of two sorts. It misses those of a moment, such as a click
or a landing, as it should. Those that say how the land has changed wait for it, so that when it is switched
on again it knows every column, furnace and timer, and the water flows on.
"""

from collections.abc import Iterable
from typing import Any, Protocol

import esper

from components import Body, Player, Position, Velocity
from components.events.builtin import (
    BlockChanged,
    BlockDataAdded,
    ColumnEdited,
    ColumnLit,
    ColumnLoaded,
    ColumnUnloaded,
    ContentChanged,
    NeighborChanged,
    RegionChanged,
    TimerSet,
    UpdateWanted,
)
from components.events.carts import DetectionChanged
from components.events.circuits import CircuitWritten, PowerChanged
from components.events.queues import Reader
from systems import GravitySystem, System

LASTING_EVENTS = (
    BlockChanged, BlockDataAdded, NeighborChanged, RegionChanged, UpdateWanted,
    ColumnEdited, ColumnLit, ColumnLoaded, ColumnUnloaded,
    CircuitWritten, DetectionChanged, PowerChanged,
    ContentChanged, TimerSet,
)  # fmt: skip
MAX_BACKLOG = 20_000
"""With more events than this waiting for it, a system is switched on again."""


class Switchable(Protocol):
    """A `Schedule`."""

    switched_off: frozenset[type[System]]

    def switch(self, place: type[System], on: bool) -> None: ...


def switch_system(schedule: Switchable, place: type[System], on: bool) -> None:
    """Switch the system at a place off or on, between ticks and with its world active.

    When gravity comes back, players land unharmed from wherever they have drifted to.
    """
    if on and place is GravitySystem and place in schedule.switched_off:
        for _, (_, position, velocity, body) in esper.get_components(Player, Position, Velocity, Body):
            velocity.value.y = min(velocity.value.y, 0)  # Any rise would start the fall afresh.
            body.fallen = -max(position.value.y, 0)
    schedule.switch(place, on)


def trim_backlog(readers: Iterable[Reader[Any]]) -> bool:
    """Drop what a system that is off need not catch up on. Returns whether there is room for more."""
    waiting = 0
    for reader in readers:
        # A reader takes one type of event, unless a mod has asked for every `object`.
        if reader.queue and not isinstance(reader.queue[-1], LASTING_EVENTS):
            reader.queue.clear()
        waiting += len(reader.queue)
    return waiting <= MAX_BACKLOG
