"""What long play costs: an autosave in a crowded base, and memory after hours."""

import time
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory

import esper

from benchmarks.machine import resident_megabytes
from components import Health, ItemStack
from components.rules import TICKS_PER_SECOND
from game import Mod
from game.process.gc_tuning import WINDOW_SWITCH_INTERVAL_SECONDS, tune_interpreter
from game.saves.autosave import AUTOSAVE_INTERVAL_SECONDS
from game.testing import Sandbox
from systems.actions.items import make_dropped_item

CHESTS, ITEMS, TIMERS = 3000, 4000, 10_000
SAVES = 30
TICKS_BETWEEN_SAVES = round(AUTOSAVE_INTERVAL_SECONDS * TICKS_PER_SECOND)
HOURS = 3
BASE_SIDE_BLOCKS = 64


def setup(mod: Mod) -> None:
    mod.add_timer("ring", lambda world, timer: None)
    mod.storage()["visits"] = list(range(1000))


def autosave(seed: int) -> dict[str, float]:
    """Between two saves the player takes from a chest and places a block."""
    figures = {}
    for title, share in (("An empty base", 0), ("A crowded base", 1)):
        with TemporaryDirectory() as folder, _flat_world(folder) as box:
            _furnish(box, share * CHESTS + 1, share * ITEMS, share * TIMERS)
            tune_interpreter(WINDOW_SWITCH_INTERVAL_SECONDS)
            ticks, saves = [], []
            for number in range(SAVES):
                box.inventory((0, 64, 0)).take(0)
                box.blocks[number, 70, 0] = "bricks"
                began = time.perf_counter()
                for _ in range(TICKS_BETWEEN_SAVES):
                    box.simulation.schedule.tick()
                ticks.append((time.perf_counter() - began) / TICKS_BETWEEN_SAVES)
                began = time.thread_time()
                box.save()
                saves.append(time.thread_time() - began)
        figures[f"{title}: an autosave's main-thread CPU, ms"] = median(saves) * 1000
        figures[f"{title}: the longest of them, ms"] = max(saves) * 1000
        figures[f"{title}: mean tick, ms"] = fmean(ticks) * 1000
    return figures


def hours(seed: int) -> dict[str, float]:
    """Every tick of three hours, with a save each three seconds, among animals and items that come and go."""
    random = Random(seed)
    figures = {}
    with TemporaryDirectory() as folder, _flat_world(folder) as box:
        _furnish(box, chests=100, items=0, timers=100)
        for number in range(10):
            box.spawn("woolback", at=(3 * number, 64, -8))

        saves_per_half_hour = round(1800 / AUTOSAVE_INTERVAL_SECONDS)
        for half_hours in range(1, 2 * HOURS + 1):
            for _ in range(saves_per_half_hour):
                for _ in range(10):  # An item lasts five minutes, so there are soon 1,000.
                    _drop(box, random.randrange(BASE_SIDE_BLOCKS**2))
                box.blocks[random.randrange(16), 70, 0] = random.choice(["bricks", "air"])
                box.world.after(60, "endurance:ring")
                for _ in range(TICKS_BETWEEN_SAVES):
                    box.simulation.schedule.tick()
                box.save()
            if half_hours in (1, 2 * HOURS):
                figures[f"Memory after {30 * half_hours} simulated minutes, MB"] = resident_megabytes()
    return figures


def _flat_world(folder: str) -> Sandbox:
    return Sandbox(mods=[setup], generator="flat", world=Path(folder, "benchmark.world"), keep_events=False)


def _furnish(box: Sandbox, chests: int, items: int, timers: int) -> None:
    """Full chests, resting items and waiting timers, with a player in their midst, saved once."""
    player = box.add_player(at=(32.5, 81, 32.5))
    box.blocks[32, 80, 32] = "glass"  # Out of reach of the items.
    esper.add_component(player, Health(1e9, 1e9))
    for number in range(chests):
        z, x = divmod(number, BASE_SIDE_BLOCKS)
        box.blocks[x, 64, z] = "chest"
        slots = box.inventory((x, 64, z)).slots
        slots[:] = [ItemStack("cobblestone", 64) for _ in slots]
    for number in range(items):
        _drop(box, number)
    for number in range(timers):
        box.world.after(1e6 + number, "endurance:ring", data=number)
    box.run(2)
    box.save()


def _drop(box: Sandbox, place: int) -> None:
    """A tool, since those do not merge."""
    z, x = divmod(place, BASE_SIDE_BLOCKS)
    make_dropped_item(ItemStack("iron_pickaxe"), (x + 0.5, 65, z + 0.5))
