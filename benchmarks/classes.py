"""A server as `serve` runs it, with scripted guests on loopback, and then a real window that joins."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from math import dist
from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory

import esper

from benchmarks.ticking import ground_level
from components import Mode
from components.voxels.grid import SIZE
from game.engine.simulation import SERVER_THREADS
from game.engine.warm_up import warm_kernels
from game.modding.discovery import ModChoice
from game.network.server.chunks import KnownLand
from game.network.server.server import Server
from game.process.gc_tuning import SERVER_TURN, tune_interpreter
from game.process.sockets import LOOPBACK
from game.saves.saved_world import SavedWorld
from game.sessions.headless import Headless
from game.sessions.local import LocalSession
from game.world_file.file import WorldFile
from game.world_file.records import Header
from systems import LightingSystem, StreamingSystem, teleport

COUNTS, SECONDS, APART = (3, 30, 60), 20.0, 400
LONGEST_WAIT = 60.0
"""Seconds. An overloaded server never catches up with guests who keep walking."""


class Class:
    """A running server."""

    def __init__(self, session: LocalSession, server: Server, home: str) -> None:
        self.session, self.server, self.env = session, server, os.environ | {"BLOCKWRIGHT_HOME": home}
        self.headless, self.address = Headless(session, lambda line: None), f"{LOOPBACK}:{server.port}"

    def run_until(self, done: Callable[[], object]) -> list[float]:
        """The milliseconds of each tick, with the reading and saving round it."""
        times, clock = [], self.session.simulation.world.clock
        while not done():
            began, before = time.perf_counter(), clock.ticks
            rest = self.headless.turn()
            ticks = clock.ticks - before
            times += [(time.perf_counter() - began) * 1000 / max(ticks, 1)] * ticks
            self.session.rest(rest)
        return times

    def run(self, seconds: float) -> list[float]:
        end = time.perf_counter() + seconds
        return self.run_until(lambda: time.perf_counter() > end)


def measure(seed: int) -> dict[str, float]:
    figures = {name: value for count in COUNTS for name, value in _class_of(seed, count).items()}
    with _served(seed) as served, _start(served, "benchmarks.joiner", served.address) as window:
        served.run_until(lambda: window.poll() is not None)
        assert window.stdout
        return figures | {"From Join to terrain, s": float(window.stdout.read())}


def _class_of(seed: int, count: int) -> dict[str, float]:
    with _served(seed) as served, _start(served, "benchmarks.bots", served.address, str(count)) as bots:
        simulation, visits = served.session.simulation, served.server.visits

        def traffic(seconds: float) -> list[list[float]]:
            assert bots.stdin and bots.stdout  # noqa: PT018
            print(file=bots.stdin, flush=True)
            return [[part / seconds / 1000 for part in each] for each in json.loads(bots.stdout.readline())]

        def move(apart: int) -> None:
            for number, visit in enumerate(visits.values()):
                x, z = number % 8 * apart, number // 8 * apart
                simulation.world.blocks.load((x >> 4, z >> 4))
                teleport(visit.player, (x + 0.5, max(ground_level(simulation, x, z), 64), z + 0.5))
            # The land is loaded with no time passing, as it would have been over a lesson's first minutes.
            loading = [simulation.system(kind) for kind in (StreamingSystem, LightingSystem)]
            while simulation.work(loading):
                served.session.pump()
                time.sleep(0.002)
            served.run(1)
            deadline = time.perf_counter() + LONGEST_WAIT
            served.run_until(lambda: _land_is_sent() or time.perf_counter() > deadline)
            traffic(1)

        served.run_until(lambda: len(visits) == count)
        move(APART)
        first_tick, cpu = simulation.world.clock.ticks, time.process_time()
        times = served.run(SECONDS)
        name = f"{count} players"
        figures = {
            f"{name}: ticks a second": (simulation.world.clock.ticks - first_tick) / SECONDS,
            f"{name}: mean tick, ms": fmean(times),
            f"{name}: 99th-percentile tick, ms": quantiles(times, n=100)[-1],
            f"{name}: share of a core, with workers": (time.process_time() - cpu) / SECONDS,
            f"{name}: nearest column yet to be sent, blocks": _nearest_unsent(),
            f"{name}: KB/s to each, with new terrain": fmean(total for total, _ in traffic(SECONDS)),
        }
        move(3)
        served.run(5)
        figures[f"{name}: KB/s at most, all together on known terrain"] = max(rest for _, rest in traffic(5))
        assert len(visits) == count
        return figures


def _nearest_unsent() -> float:
    """It shows whether terrain has kept up. The guests see 128 blocks, and are sent 160."""
    lands = [known for _, known in esper.get_component(KnownLand)]
    gaps = (dist(key, known.sight[0]) for known in lands if known.sight for key in known.wanted)
    return SIZE * min(gaps, default=10)


def _land_is_sent() -> bool:
    """All but the edge that a walking guest is always waiting for."""
    return max(len(known.wanted) for _, known in esper.get_component(KnownLand)) < 45


@contextmanager
def _served(seed: int) -> Iterator[Class]:
    warm_kernels()
    with TemporaryDirectory() as home:
        WorldFile.create(path := Path(home) / "class.world", Header(seed=seed, mode=Mode.CREATIVE))
        saved = SavedWorld(WorldFile(path), ModChoice([], only_given=True), SERVER_THREADS, 1)
        with closing(LocalSession(saved, windowed=False)) as session, session.simulation.active():
            served = Class(session, session.host(LOOPBACK, 0), home)
            tune_interpreter(SERVER_TURN)  # As the game does.
            yield served


def _start(served: Class, module: str, *arguments: str) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.Popen(command, env=served.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
