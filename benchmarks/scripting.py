"""The real game in a window, driven by the real `mcpi` client. It is also the mod that notes the frames."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from tempfile import TemporaryDirectory

from mcpi.minecraft import Minecraft

from game import Mod
from systems import System

LINES, CALLS, READS = 200_000, 50_000, 5_000


class Frames(System):
    def __init__(self) -> None:
        self.times: list[float] = []

    def process(self, dt: float) -> None:
        self.times.append(time.time())
        if len(self.times) == 60:
            print("playing", flush=True)

    def close(self) -> None:
        print(json.dumps(self.times))


def setup(mod: Mod) -> None:
    mod.add_system(Frames, phase="present")


def measure(seed: int) -> dict[str, float]:
    with socket.create_server(("127.0.0.1", 0)) as vacant:
        port = vacant.getsockname()[1]
    options = [f"--seed={seed}", "--mode=creative", f"--scripting={port}", f"--mod={__file__}"]
    with (
        TemporaryDirectory() as home,
        subprocess.Popen(
            [sys.executable, "-m", "game", "play", "run", *options],
            env=os.environ | {"BLOCKWRIGHT_HOME": home},
            stdout=subprocess.PIPE,
        ) as game,
    ):
        assert game.stdout
        game.stdout.readline()
        try:
            figures, began = _drive(Minecraft.create("127.0.0.1", port))
            time.sleep(2)
        finally:
            game.terminate()
        frames = [b - a for a, b in pairwise(json.loads(game.stdout.readline())) if b > began]
    return figures | {"Longest frame during and after it, ms": max(frames) * 1000}


def _drive(mc: Minecraft) -> tuple[dict[str, float], float]:
    """Also gives the time at which the million blocks began."""

    def seconds(work: Callable[[], object]) -> float:
        began = time.perf_counter()
        work()
        mc.getBlock(0, 0, 0)
        return time.perf_counter() - began

    def cells(count: int) -> list[tuple[int, int, int]]:
        return [(5 + n % 100, 30 + n // 10_000, n // 100 % 100) for n in range(count)]

    lines, each = b"".join(b"world.setBlock(%d,%d,%d,1)\n" % cell for cell in cells(LINES)), cells(CALLS)
    figures = {
        "Ready-made setBlock lines a second": LINES / seconds(lambda: mc.conn.socket.sendall(lines)),
        "mcpi setBlock calls a second": CALLS / seconds(lambda: [mc.setBlock(*cell, 4) for cell in each]),
        "mcpi getBlock calls a second": READS / seconds(lambda: [mc.getBlock(*c) for c in each[:READS]]),
    }
    began = time.time()
    figures["A million-block setBlocks, s"] = seconds(lambda: mc.setBlocks(-105, 0, -50, -6, 99, 49, 45))
    return figures, began
