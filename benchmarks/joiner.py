"""Runs `join` in the real window, and prints the seconds from asking to join to the first frame of play."""

import signal
import sys
import time
from typing import Any

from game import cli
from game.network.client import attempt
from game.network.client.joining import JoinResult, join
from game.screens.window.context import starting_graphics


def main() -> None:
    with starting_graphics(headless=False):
        from game.screens.window.window import Window

    asked_at: list[float] = []

    def timed_join(*arguments: Any) -> JoinResult:
        asked_at.append(time.perf_counter())
        return join(*arguments)

    def flip(window: Window) -> None:
        super(Window, window).flip()
        # While playing, the caption is the world's name, and the benchmark's world is called "class".
        if window._stack.top.caption == "class" and asked_at:
            print(time.perf_counter() - asked_at[0])
            asked_at.clear()
            signal.raise_signal(signal.SIGTERM)

    vars(attempt)["join"] = timed_join
    Window.flip = flip
    sys.argv[1:] = ["join", sys.argv[1], "--name", "Newcomer"]
    cli.main()


if __name__ == "__main__":
    main()
