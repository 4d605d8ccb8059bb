"""Being asked to stop."""

import signal
from collections.abc import Callable


def on_a_signal_to_stop(ask: Callable[[], object]) -> None:
    """A signal only asks: the caller's loop stops between ticks, when the world is whole."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: ask())
