"""Runs `join` in the real window, and prints the seconds from asking to join to the first frame of play."""

import signal
import sys
import time

from game import cli
from game.screens.window.context import starting_graphics


def main() -> None:
    with starting_graphics(headless=False):
        from game.screens.window.window import Window

    marks: dict[str, float] = {}

    def flip(window: Window) -> None:
        super(Window, window).flip()
        caption = window._stack.top.caption
        if caption == "class" and caption not in marks:
            print(time.perf_counter() - marks["Starting"])
            signal.raise_signal(signal.SIGTERM)
        marks[caption] = time.perf_counter()

    Window.flip = flip
    sys.argv[1:] = ["join", sys.argv[1], "--name", "Newcomer"]
    cli.main()


if __name__ == "__main__":
    main()
