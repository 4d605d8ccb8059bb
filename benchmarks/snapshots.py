"""What a snapshot costs, whether a long run is the same in two processes, and whether a Sandbox grows.

`python -m benchmarks.snapshots SEED TICKS` plays one busy run, and prints its digests.
"""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable
from random import Random
from statistics import median

import esper
from pyglm import glm

from components import Dead, Respawn, Viewer
from components.voxels.grid import cell_at, moved
from game.testing import Sandbox
from systems import teleport

LONG_RUN_TICKS = 100_000
ROUND_TICKS = 20
"""The player changes their mind this often."""
ROUNDS_PER_DIGEST = 250
KIT = ("iron_sword", "iron_pickaxe", "bow", "arrow", "cobblestone", "torch", "bread", "sand", "oak_door")
TROUBLE = ("water", "lava", "sand", "fire", "tnt", "redstone_block", "hopper", "piston", "observer", "rail")


def measure(seed: int) -> dict[str, float]:
    """At night, with the default view distance loaded and the creatures that a minute brings."""
    with Sandbox(seed=seed, weather=True) as box:
        player = box.add_player()
        box.get(player, Viewer).distance = 8
        box.settle()
        box.world.clock.hour = 22
        box.act(player, forward=1, jump=True)
        box.run(seconds=60)
        start = box.snapshot()
        box.digest()
        takes, digests, restores = [], [], []
        for _ in range(20):
            box.run(seconds=1)
            takes.append(_milliseconds(box.snapshot))
            digests.append(_milliseconds(box.digest))
            restores.append(_milliseconds(lambda: box.restore(start)))
    return {
        "Taking a snapshot, ms": median(takes),
        "Restoring a snapshot, ms": median(restores),
        "A digest, ms": median(digests),
    }


def long_runs(seed: int) -> dict[str, float]:
    """Play the same run in two processes, each with a hash seed of its own."""
    one, other = (in_another_process(seed, LONG_RUN_TICKS, hash_seed) for hash_seed in (1, 2))
    return {"Digests that differ between two runs of 100,000 ticks": sum(map(str.__ne__, one, other))}


def growth(seed: int) -> dict[str, float]:
    """A player walks in circles, through a day and a night.

    The event log and the cache of collisions are left out. Each has a bound, but takes hours to reach it.
    """
    with Sandbox(seed=seed, weather=True, keep_events=False) as box:
        player = box.add_player(mode="creative")
        counts = []
        for minutes in (10, 10):
            for second in range(minutes * 60):
                box.act(player, forward=1, jump=True, yaw=second * 40 % 360)
                box.run(seconds=1)
            box.world.blocks.forget()
            gc.collect()
            counts.append(sys.getallocatedblocks())
    return {"A Sandbox's objects after 20 minutes, over those after 10": counts[1] / counts[0]}


def in_another_process(seed: int, ticks: int, hash_seed: int) -> list[str]:
    command = [sys.executable, "-m", "benchmarks.snapshots", str(seed), str(ticks)]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    return subprocess.run(command, env=environment, capture_output=True, check=True, text=True).stdout.split()


def busy_run(seed: int, ticks: int) -> list[str]:
    """The digests, now and then and at the end, of a world in which a player does things at random."""
    chance = Random(seed)
    digests = []
    with Sandbox(seed=seed, weather=True) as box:
        player = box.add_player()
        for number in range(ticks // ROUND_TICKS):
            play_a_round(box, player, chance)
            if number % ROUNDS_PER_DIGEST == 0:
                digests.append(box.digest())
        return [*digests, box.digest()]


def play_a_round(box: Sandbox, player: int, chance: Random) -> None:
    if esper.has_component(player, Dead):
        box.do(player, Respawn())
    held = {button: chance.random() < 0.4 for button in ("jump", "sprint", "attack", "use")}
    look = {"yaw": chance.uniform(0, 360), "pitch": chance.uniform(-60, 20)}
    box.act(player, forward=chance.uniform(-0.3, 1), slot=chance.randrange(9), **held, **look)
    x, y, z = moved(cell_at(box.position(player)), (chance.randint(-5, 5), 1, chance.randint(-5, 5)))
    near = x, min(max(y, 1), 250), z
    match chance.choices(["give", "write", "spawn", "travel", "nothing"], [20, 20, 8, 1, 51])[0]:
        case "give":
            box.give(player, chance.choice(KIT))
        case "write":
            box.blocks[near] = chance.choice(TROUBLE)
        case "spawn":
            box.spawn(chance.choice(sorted(box.world.content.creatures)), near)
        case "travel":
            away = glm.dvec3(chance.uniform(-99, 99), 20, chance.uniform(-99, 99))
            teleport(player, box.world.spawn_point + away)
    box.step(ROUND_TICKS)


def _milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


if __name__ == "__main__":
    print(*busy_run(int(sys.argv[1]), int(sys.argv[2])))
