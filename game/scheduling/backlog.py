"""What becomes of the events that a system would have read, while it is switched off.

It misses those of a moment, such as a click or a landing, as it should. Those that say how the land has
changed wait for it, so that when it is switched on again it knows every column, furnace and timer, and the
water flows on.
"""

from collections import deque
from collections.abc import Iterable
from typing import Any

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

LASTING_EVENTS = (
    BlockChanged, BlockDataAdded, NeighborChanged, RegionChanged, UpdateWanted,
    ColumnEdited, ColumnLit, ColumnLoaded, ColumnUnloaded,
    CircuitWritten, DetectionChanged, PowerChanged,
    ContentChanged, TimerSet,
)  # fmt: skip
MAX_BACKLOG = 20_000
"""With more events than this waiting for it, a system is switched on again."""


def trim_backlog(queues: Iterable[deque[Any]]) -> bool:
    """Drop what a system that is off need not catch up on. Returns whether there is room for more."""
    waiting = 0
    for queue in queues:
        # A queue holds one type of event, unless a mod has asked for every `object`.
        if queue and not isinstance(queue[-1], LASTING_EVENTS):
            queue.clear()
        waiting += len(queue)
    return waiting <= MAX_BACKLOG
