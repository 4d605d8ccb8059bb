"""The process itself: its libraries, its timers, its terminal, and being asked to stop."""

import ctypes
import signal
import sys
import time
from collections.abc import Callable
from functools import cache
from threading import Thread

CTRL_CLOSE_EVENT = 2
"""Windows: the console is being closed. The events for signing out and shutting down are higher."""
CLOSE_GRACE_SECONDS = 5
"""How long Windows lets a process live after that."""
LARGE_ARRAY_BYTES = 1 << 20
"""More than the arrays that are made for each column, which would be slower to map than to reuse."""
TRIM_SECONDS = 10
_console_handlers: list[object] = []
"""Windows keeps pointers to these, so they must live for good."""


def explain_missing_runtime() -> None:
    """Call it when numba cannot be imported. If that is for want of a system library, it exits saying so."""
    if sys.platform == "win32":
        try:
            ctypes.WinDLL("msvcp140")
        except OSError:
            sys.exit(
                "Blockwright needs the Microsoft Visual C++ Redistributable, which this computer lacks. "
                "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe, or play from the game's "
                "Windows archive, which has it inside."
            )


def set_gil_turn(seconds: float) -> None:
    """Set how long a thread may keep the GIL from another, as nearly as the system's timers allow."""
    if sys.platform == "win32":
        # Windows waits whole milliseconds, so for any less a thread would spin. It would also round each
        # wait up to a sixty-fourth of a second, unless it is asked for a finer timer.
        seconds = max(seconds, 0.001)
        ctypes.WinDLL("winmm").timeBeginPeriod(1)
    sys.setswitchinterval(seconds)


def on_a_signal_to_stop(ask: Callable[[], object]) -> None:
    """A signal only asks: the caller's loop stops between ticks, when the world is whole."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: ask())
    if sys.platform == "win32":

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
        def on_console_event(event: int) -> bool:
            if event < CTRL_CLOSE_EVENT:
                return False  # Ctrl+C and Ctrl+Break go on to become signals.
            ask()
            # The process ends as soon as this thread returns, so it waits while the main thread saves.
            time.sleep(CLOSE_GRACE_SECONDS)
            return True

        _console_handlers.append(on_console_event)
        ctypes.WinDLL("kernel32").SetConsoleCtrlHandler(on_console_event, True)


def allow_reading_in_the_background() -> None:
    """In a Unix shell's background, reading the terminal would stop the process. Make it fail instead."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)


def avoid_huge_pages() -> None:
    """On Linux, numpy gives large arrays pages of 2 MB. That is a waste, as the game's are mostly empty."""
    if sys.platform == "linux":
        set_thp_disable = 41  # From <linux/prctl.h>.
        ctypes.CDLL(None).prctl(set_thp_disable, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def give_back_large_arrays() -> None:
    """Have Linux's `malloc` map each large array by itself, so that freeing one returns its memory.

    It does so at first, but stops once it has seen one freed. An array of zeros would then also take all of
    its memory at once, and not page by page as it is written.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        trim_threshold, mmap_threshold = -1, -3  # From glibc's <malloc.h>.
        mallopt(mmap_threshold, LARGE_ARRAY_BYTES)
        mallopt(trim_threshold, 2 * LARGE_ARRAY_BYTES)


@cache
def keep_giving_back_freed_memory() -> None:
    """Return freed memory to the system now and then, from a thread. Only Linux's `malloc` has to be told."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):

        def trim_for_ever() -> None:
            while True:
                time.sleep(TRIM_SECONDS)
                trim(ctypes.c_size_t(0))

        Thread(target=trim_for_ever, name="memory", daemon=True).start()
