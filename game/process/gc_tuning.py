"""Keeping the interpreter from stalling a frame or a tick."""

import gc

from systems.platforms.process import set_gil_turn

WINDOW_TURN, SERVER_TURN = 0.0005, 0.02
"""Seconds for which a thread may keep the GIL from another. Each GL call gives it up, so a window must get it
back quickly. A server does best with its whole tick unbroken, and its workers running in the rest between."""


def tune_interpreter(gil_turn: float) -> None:
    """Call it once the start-up is over. All that exists by then lives for ever, and need never be scanned.

    The game makes few cycles, and a full scan of a large world takes many frames, so those are made rare.
    Young objects are scanned a few at a time, because thousands at once can take longer than a tick.
    """
    set_gil_turn(gil_turn)
    gc.freeze()
    gc.set_threshold(200, 1, 100_000)
