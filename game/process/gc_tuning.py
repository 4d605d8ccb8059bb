"""Tuning Python's garbage collector and its global interpreter lock (GIL), so that neither stalls the game.

Only one thread runs Python at a time. The switch interval is how long a thread may keep the GIL while another
is waiting for it.
"""

import gc

from systems.platforms.process import (
    avoid_huge_pages,
    give_back_large_arrays,
    keep_giving_back_freed_memory,
    set_gil_turn,
)

WINDOW_SWITCH_INTERVAL_SECONDS = 0.0005
"""Short, because each OpenGL call releases the GIL, and the drawing thread must get it back quickly."""
SERVER_SWITCH_INTERVAL_SECONDS = 0.02
"""Long, because a server does best when its tick is not interrupted, and its workers run between ticks."""


def tune_for_loading() -> None:
    """Collect garbage rarely until `tune_interpreter`, since nearly all that loading makes is kept."""
    gc.set_threshold(200_000)
    _save_memory()


def tune_interpreter(switch_interval_seconds: float) -> None:
    """Set the GIL's switch interval and shorten garbage collection pauses. Call this after start-up."""
    set_gil_turn(switch_interval_seconds)
    _save_memory()
    # The objects that exist by now live for ever, so the collector need never scan them.
    gc.freeze()
    # Young objects are scanned 200 at a time, because thousands at once can take longer than a tick.
    # Full scans are made rare: in a large world one takes many frames, and the game makes few cycles.
    gc.set_threshold(200, 1, 100_000)


def _save_memory() -> None:
    """Keep the process from holding memory that the game is not using."""
    avoid_huge_pages()
    give_back_large_arrays()
    keep_giving_back_freed_memory()
