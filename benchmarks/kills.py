"""Killing a running game at random instants, and checking the file that each kill leaves.

The game moves a fixed number of bricks about, and saves and backs up as often as it can. If a kill leaves
parts of two different moments in the file, the bricks do not add up.
"""

import multiprocessing
import time
from collections import Counter
from multiprocessing.synchronize import Event
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import esper

from components import DroppedItem, ItemStack, Player
from components.voxels.grid import Cell
from game import Mod
from game.saves import auto_backup, autosave
from game.testing import Sandbox
from game.world_file.backups import backups_of
from game.world_file.file import WorldFile
from systems import CollisionSystem, GravitySystem, MergingSystem, PickupSystem, StreamingSystem, teleport

KILLS = 1000
BRICKS = 200
SITES = (0, 400, 800)
"""The x of each place where the player works. They are so far apart that each unloads the others."""
WALL = range(-2, 3)
FAULTS = ("an item was made or lost", "parts were of different moments", "a file was damaged")
storages: list[dict[str, int]] = []
"""The last is that of the world that is open."""


def setup(mod: Mod) -> None:
    storages.append(mod.storage())


def measure(seed: int) -> dict[str, float]:
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    with TemporaryDirectory() as folder:
        outcomes = kill_repeatedly(Path(folder, "benchmark.world"), KILLS, seed, context)
    return {
        "Kills of a running game": KILLS,
        "Kills in the middle of a save": outcomes["in a save"],
        "Kills in the middle of a backup": outcomes["in a backup"],
        "Kills that did any harm": sum(outcomes[fault] for fault in FAULTS),
    }


def kill_repeatedly(path: Path, kills: int, seed: int, context: Any) -> Counter[str]:
    """Make a world, and count how often each of `FAULTS`, and a few other things, follows a kill.

    `context` is the `multiprocessing` context that starts each game.
    """
    with Sandbox([], mods=[setup], generator="flat", world=path) as box:
        box.inventory(box.add_player()).add(ItemStack("bricks", BRICKS))
        for site in SITES:
            box.blocks[_chest(site)] = "chest"
    random = Random(seed)
    outcomes = Counter[str]()
    last_ticks = 0
    for number in range(kills):
        playing = context.Event()
        game = context.Process(target=_play_for_ever, args=(path, seed + number, playing))
        game.start()
        playing.wait(60)
        time.sleep(random.uniform(0.01, 0.2))
        if not game.is_alive():
            raise RuntimeError("the game ended before it was killed")
        game.kill()
        game.join()
        outcomes["a journal was left"] += Path(f"{path}-journal").exists()
        outcomes["in a save"] += _has_hot_journal(path)
        outcomes["in a backup"] += any(path.parent.glob("backups/*/newest.*"))

        bricks, ticks, stored_ticks = _count_bricks_and_ticks(path)
        outcomes["the world had gone on"] += ticks > last_ticks
        outcomes[FAULTS[0]] += bricks != BRICKS
        outcomes[FAULTS[1]] += ticks != stored_ticks or ticks < last_ticks
        outcomes[FAULTS[2]] += not all(map(_is_whole, [path, *(each.path for each in backups_of(path))]))
        last_ticks = ticks
    return outcomes


def _chest(site: int) -> Cell:
    return site, 64, 3


def _play_for_ever(path: Path, seed: int, playing: Event) -> None:
    """Move bricks between the inventory, the chests, the ground and a wall."""
    autosave.AUTOSAVE_INTERVAL_SECONDS = 0.002
    auto_backup.FIRST_BACKUP_SECONDS = auto_backup.BACKUP_INTERVAL_SECONDS = 0.05
    random = Random(seed)
    systems = [GravitySystem, CollisionSystem, PickupSystem, MergingSystem, StreamingSystem]
    with Sandbox(systems, mods=[setup], world=path) as box:
        [(player, _)] = esper.get_component(Player)
        inventory = box.inventory(player)
        assert box.saved
        backups = auto_backup.AutoBackup(box.saved.file)
        playing.set()
        while True:
            site = random.choice(SITES)
            teleport(player, (site + 0.5, 64, 0.5))
            for _ in range(random.randint(1, 12)):
                chest = box.inventory(_chest(site))
                cell = site + random.choice(WALL), 70, 0
                if box.blocks[cell] == "bricks":
                    box.blocks[cell] = "air"
                    box.drop("bricks", at=(site + random.uniform(-1, 1), 64.5, 0.5))
                elif inventory.take(random.randrange(2)):
                    box.blocks[cell] = "bricks"
                source, target = random.sample([inventory, chest], 2)
                if stack := source.take(random.randrange(3), random.randint(1, 30)):
                    target.add(stack)
                storages[-1]["ticks"] = box.world.clock.ticks + 1
                box.step()
                box.saved.autosave()
                backups.poll()


def _count_bricks_and_ticks(path: Path) -> tuple[int, int, int]:
    """The bricks in a world, its clock's ticks, and the ticks that the mod's storage has noted."""
    with Sandbox([], mods=[setup], world=path) as box:
        [(player, _)] = esper.get_component(Player)
        bricks = box.count(player, "bricks")
        for site in SITES:
            box.blocks.load((site >> 4, 0), 1)
            bricks += box.count(_chest(site), "bricks")
            bricks += sum(box.blocks[site + x, 70, 0] == "bricks" for x in WALL)
        bricks += sum(item.stack.count for _, item in esper.get_component(DroppedItem))
        return bricks, box.world.clock.ticks, storages.pop().get("ticks", 0)


def _has_hot_journal(path: Path) -> bool:
    """Whether a save is half written. Between saves the journal stays, but with its header blanked."""
    journal = Path(f"{path}-journal")
    return journal.exists() and any(journal.read_bytes()[:8])


def _is_whole(path: Path) -> bool:
    """Whether every row is right, and the file has never had to be repaired."""
    file = WorldFile(path)
    file.check()
    file.close()
    return not any(path.parent.glob("*(damaged*"))
