"""A multiplayer load test: one server, and school classes of several sizes.

The server runs as `serve` runs it, with scripted guests on loopback. Then a real window joins.
"""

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
from game.network.server.chunks import SentChunks
from game.network.server.server import Server
from game.process.gc_tuning import SERVER_SWITCH_INTERVAL_SECONDS, tune_interpreter
from game.process.sockets import LOOPBACK
from game.saves.saved_world import SavedWorld
from game.sessions.headless import Headless
from game.sessions.local import LocalSession
from game.world_file.file import WorldFile
from game.world_file.records import Header
from systems import LightingSystem, StreamingSystem, teleport

CLASS_SIZES = (3, 30, 60)
MEASURED_SECONDS = 20.0
FAR_APART_BLOCKS = 400
TOGETHER_BLOCKS = 3
GUESTS_PER_ROW = 8
EDGE_COLUMNS = 45
"""A walking guest is always waiting for a new edge of terrain, but for fewer columns than this."""
SENT_RADIUS_COLUMNS = 10
MAX_WAIT_SECONDS = 60.0
"""An overloaded server never catches up with guests who keep walking."""


class RunningServer:
    """A headless server, which this process ticks while it times each tick."""

    def __init__(self, session: LocalSession, server: Server, home: str) -> None:
        self.session = session
        self.server = server
        self.env = os.environ | {"BLOCKWRIGHT_HOME": home}
        self.headless = Headless(session, lambda line: None)
        self.address = f"{LOOPBACK}:{server.port}"

    def run_until(self, done: Callable[[], object]) -> list[float]:
        """Run the server. Returns the milliseconds of each tick, including its networking and saving."""
        times = []
        clock = self.session.simulation.world.clock
        while not done():
            began = time.perf_counter()
            before = clock.ticks
            spare_seconds = self.headless.run_due_ticks()
            ticks = clock.ticks - before
            times += [(time.perf_counter() - began) * 1000 / max(ticks, 1)] * ticks
            self.session.idle(spare_seconds)
        return times

    def run(self, seconds: float) -> list[float]:
        end = time.perf_counter() + seconds
        return self.run_until(lambda: time.perf_counter() > end)


def measure(seed: int) -> dict[str, float]:
    results = {name: value for count in CLASS_SIZES for name, value in _measure_class(seed, count).items()}
    with _running_server(seed) as running, _start(running, "benchmarks.joiner", running.address) as window:
        running.run_until(lambda: window.poll() is not None)
        assert window.stdout
        return results | {"From Join to terrain, s": float(window.stdout.read())}


def _measure_class(seed: int, count: int) -> dict[str, float]:
    with (
        _running_server(seed) as running,
        _start(running, "benchmarks.bots", running.address, str(count)) as bots,
    ):
        simulation, visits = running.session.simulation, running.server.connections

        def traffic(seconds: float) -> list[list[float]]:
            """Each guest's KB/s over the `seconds` since the last call: in all, and without terrain."""
            assert bots.stdin and bots.stdout  # noqa: PT018
            print(file=bots.stdin, flush=True)
            return [[part / seconds / 1000 for part in each] for each in json.loads(bots.stdout.readline())]

        def move(apart: int) -> None:
            """Put the guests on a grid, `apart` blocks from one another, and wait for their terrain."""
            for number, visit in enumerate(visits.values()):
                x, z = number % GUESTS_PER_ROW * apart, number // GUESTS_PER_ROW * apart
                simulation.world.blocks.load((x >> 4, z >> 4))
                teleport(visit.player, (x + 0.5, max(ground_level(simulation, x, z), 64), z + 0.5))
            # The land is loaded with no time passing, as it would have been over a lesson's first minutes.
            loading = [simulation.system(kind) for kind in (StreamingSystem, LightingSystem)]
            while simulation.work(loading):
                running.session.pump()
                time.sleep(0.002)
            running.run(1)
            deadline = time.perf_counter() + MAX_WAIT_SECONDS
            running.run_until(lambda: _terrain_is_sent() or time.perf_counter() > deadline)
            traffic(1)

        running.run_until(lambda: len(visits) == count)
        move(FAR_APART_BLOCKS)
        first_tick = simulation.world.clock.ticks
        cpu = time.process_time()
        times = running.run(MEASURED_SECONDS)
        name = f"{count} players"
        results = {
            f"{name}: ticks a second": (simulation.world.clock.ticks - first_tick) / MEASURED_SECONDS,
            f"{name}: mean tick, ms": fmean(times),
            f"{name}: 99th-percentile tick, ms": quantiles(times, n=100)[-1],
            f"{name}: share of a core, with workers": (time.process_time() - cpu) / MEASURED_SECONDS,
            f"{name}: nearest column yet to be sent, blocks": _nearest_unsent(),
            f"{name}: KB/s to each, with new terrain": fmean(total for total, _ in traffic(MEASURED_SECONDS)),
        }
        move(TOGETHER_BLOCKS)
        running.run(5)
        results[f"{name}: KB/s at most, all together on known terrain"] = max(
            other for _, other in traffic(5)
        )
        assert len(visits) == count
        return results


def _nearest_unsent() -> float:
    """Blocks from a guest to the nearest column that they still lack. They see 128, and are sent 160."""
    lands = [known for _, known in esper.get_component(SentChunks)]
    gaps = (dist(key, known.view_range[0]) for known in lands if known.view_range for key in known.wanted)
    return SIZE * min(gaps, default=SENT_RADIUS_COLUMNS)


def _terrain_is_sent() -> bool:
    """Whether every guest has their terrain, but for the edge that a walking guest is always waiting for."""
    return max(len(known.wanted) for _, known in esper.get_component(SentChunks)) < EDGE_COLUMNS


@contextmanager
def _running_server(seed: int) -> Iterator[RunningServer]:
    warm_kernels()
    with TemporaryDirectory() as home:
        path = Path(home) / "class.world"
        WorldFile.create(path, Header(seed=seed, mode=Mode.CREATIVE))
        saved = SavedWorld(WorldFile(path), ModChoice([], only_given=True), SERVER_THREADS, 1)
        with closing(LocalSession(saved, windowed=False)) as session, session.simulation.active():
            running = RunningServer(session, session.host(LOOPBACK, 0), home)
            tune_interpreter(SERVER_SWITCH_INTERVAL_SECONDS)  # As the game does.
            yield running


def _start(running: RunningServer, module: str, *arguments: str) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.Popen(
        command, env=running.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
