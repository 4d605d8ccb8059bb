"""What it costs to hold the last minutes always, and how large and how quick a recording is.

The recorder's share is the main thread's time inside its own methods, since the difference between two runs
would be lost in the noise. Each call is timed, so the figure includes the cost of timing it.
"""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import esper

from benchmarks.ticking import running_world
from components import Intent
from components.players.player import LocalControl
from components.rules import TICK, TICKS_PER_SECOND
from game.replays.frames import Subject
from game.replays.playback import Playback
from game.replays.recorder import SEGMENT_TICKS, Recorder
from game.world_file.records import Header
from systems import InputSystem

TICKS = SEGMENT_TICKS
"""A whole minute, so that one snapshot is among them."""
TICKS_PER_SLEEP = 6
TIMED_METHODS = ("begin_tick", "end_tick", "begin_external", "end_external", "column_lit")


class Stopwatch:
    def __init__(self) -> None:
        self.seconds = 0.0
        self.longest = 0.0

    def timing(self, method: Callable[..., None]) -> Callable[..., None]:
        def timed(*arguments: Any) -> None:
            began = time.perf_counter()
            method(*arguments)
            spent = time.perf_counter() - began
            self.seconds += spent
            self.longest = max(self.longest, spent)

        return timed


class Walker:
    """A player's devices. They walk forwards, jumping, and the mouse moves on every tick."""

    def held(self) -> set[str]:
        return {"forward", "jump"}

    def take_presses(self) -> list[str]:
        return []

    def take_scroll(self) -> int:
        return 0

    def take_turn(self) -> tuple[float, float]:
        return 0.03, 0.0

    def jumps_steps(self) -> bool:
        return False


def measure(seed: int) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "walk.replay"
        figures = _record_a_walk(seed, path)
        figures["A minute's replay, MB"] = path.stat().st_size / 1e6
        began = time.perf_counter()
        with closing(Playback(path, thorough=True, seekable=False)) as playback:
            playback.play_until(playback.length)
        if playback.divergence or playback.error:
            raise RuntimeError(f"the replay is not true: {playback.divergence or playback.error}")
        seconds = time.perf_counter() - began
    return figures | {"Checking a replay, times real time": playback.length / TICKS_PER_SECOND / seconds}


def _record_a_walk(seed: int, path: Path) -> dict[str, float]:
    stopwatch, whole = Stopwatch(), Stopwatch()
    with running_world(seed) as (simulation, player):
        esper.add_component(player, LocalControl())
        simulation.system(InputSystem).devices = Walker()  # type: ignore[assignment]
        recorder = Recorder(simulation, Subject("Walk", Header(seed=seed), list), keeps_recent=True)
        with closing(recorder):
            recorder.begin()
            for name in TIMED_METHODS:
                setattr(recorder, name, stopwatch.timing(getattr(recorder, name)))
            run_tick = whole.timing(simulation.schedule.tick)
            for tick in range(TICKS):
                esper.component_for_entity(player, Intent).pitch = tick % 7  # As a frame's mouse look does.
                run_tick()
                if tick % TICKS_PER_SLEEP == 0:
                    time.sleep(TICK)  # For the workers.
            began = time.perf_counter()
            recorder.keep(path).result()
            keeping = time.perf_counter() - began
    return {
        "Holding the last minutes: added to a tick, ms": stopwatch.seconds / TICKS * 1000,
        "Holding the last minutes: % of a tick's 1/60 s": stopwatch.seconds / TICKS / TICK * 100,
        "Holding the last minutes: % of a walking tick's work": stopwatch.seconds / whole.seconds * 100,
        "Holding the last minutes: longest pause, ms": stopwatch.longest * 1000,
        "Writing them out, in the background, s": keeping,
    }
