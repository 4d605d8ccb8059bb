"""Runs `join` in the real window, and prints the seconds from asking to join to the first frame of play."""

import signal
import sys
import time

from game import cli
from game.screens.window.context import starting_graphics


def main() -> None:
    with starting_graphics(headless=False):
        from game.screens.window.window import Window

    last_frame_times: dict[str, float] = {}  # By the caption of the screen that was showing.

    def flip(window: Window) -> None:
        super(Window, window).flip()
        caption = window._stack.top.caption
        # While playing, the caption is the world's name, and the benchmark's world is called "class".
        if caption == "class" and caption not in last_frame_times:
            print(time.perf_counter() - last_frame_times["Starting"])
            signal.raise_signal(signal.SIGTERM)
        last_frame_times[caption] = time.perf_counter()

    Window.flip = flip
    sys.argv[1:] = ["join", sys.argv[1], "--name", "Newcomer"]
    cli.main()


if __name__ == "__main__":
    main()
